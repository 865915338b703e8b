"""Each request of a sign-up, by people who have accounts, at an event that has its players already."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Figure
from benchmarks.meters import SAMPLES, as_page, sampled
from benchmarks.stage import EVENT, SLUG, Browser, Stage
from larp.events.campaigns import event_named
from larp.events.models import Event
from larp.foundation.database import Json
from larp.registration.tickets import tickets_of

BUDGET = 20


def answers_at(event: Event) -> dict[str, Json]:
    """What is sent at each step of the default form, by the end of its path."""
    return {
        "": {"accepted": "y", "version": 1},
        "/about": {"name": "Livia", "born": "1990-05-17", "diet": "No figs", "ticket": tickets_of(event)[0].id},
        "/wishes": {"wished_archetypes": [each.id for each in event.genre.archetypes[:3]]},
        "/limits": {f"topic-{each.topic}": "fine" for each in event.ingredients},
        "/people": {},
        "/review": {},
    }


def measure(stage: Stage) -> Iterator[Figure]:
    with stage.backstage():
        event = event_named(SLUG)
        event.capacity += SAMPLES
        steps = answers_at(event)
    people = [stage.browser(f"newcomer-{number}") for number in range(SAMPLES)]
    for step, answers in steps.items():
        name, path = step.lstrip("/").capitalize() or "Agreement", f"{EVENT}/sign-up{step}"
        for verb, request in (
            ("shown", partial(Browser.get, path=path)),
            ("sent", partial(Browser.post, path=path, data=answers)),
        ):
            yield as_page(sampled(f"{name}, {verb}", request, people), stage.players, BUDGET)
