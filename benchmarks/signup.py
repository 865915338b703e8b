"""CPU time of each request of a sign-up, on SQLite: ``python benchmarks/signup.py [PEOPLE ...]``."""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from flask import Flask

from larp.accounts.models import HOST, Account
from larp.app import create_app
from larp.events.campaigns import EventDetails, start_campaign
from larp.events.models import Event, EventState
from larp.foundation import clock
from larp.foundation.database import Json, session, transaction
from larp.foundation.schema import migrate
from larp.foundation.settings import Settings
from larp.registration.tickets import tickets_of
from larp.workflows.applying import Applicant, sign_up_many
from larp.workflows.setup import create_event

WARM_UP, TIMED = 3, 20
SIGN_UP = "/events/floralia/sign-up"


def accounts(label: str, count: int) -> list[Account]:
    made = [Account(email=f"{label}{n}@example.org", name=f"{label} {n}", proven_at=clock.now()) for n in range(count)]
    session.add_all(made)
    session.flush()
    return made


def event_of(people: int) -> Event:
    start = clock.now() + timedelta(days=30)
    details = EventDetails(
        slug="floralia",
        name="Floralia",
        time_zone="Europe/Rome",
        starts_at=start,
        ends_at=start + timedelta(days=2),
        capacity=2 * people,
        minimum_age=18,
        rating="R",
    )
    event = create_event(HOST, start_campaign(HOST, "rome", "Rome", "mystical-rome"), details)
    event.state = EventState.OPEN
    comfort = {each.topic: "fine" for each in event.ingredients}
    sign_up_many(HOST, event, [Applicant(each, {"born": date(1990, 5, 17)}, comfort) for each in accounts("a", people)])
    return event


def steps_at(event: Event) -> dict[str, Json]:
    return {
        "": {"accepted": "y", "version": 1},
        "/about": {"name": "Livia", "born": "1990-05-17", "diet": "No figs", "ticket": tickets_of(event)[0].id},
        "/wishes": {"wished_archetypes": [each.id for each in event.genre.archetypes[:3]]},
        "/limits": {f"topic-{each.topic}": "fine" for each in event.ingredients},
        "/people": {},
        "/review": {},
    }


def one_sign_up(app: Flask, cookie: str, steps: dict[str, Json]) -> Iterator[tuple[str, float]]:
    browser = app.test_client()
    with browser.session_transaction() as stored:
        stored["_user_id"] = cookie
    for path, data in steps.items():
        for method, sent, expected in (("GET", None, 200), ("POST", data, 303)):
            start = time.process_time()
            response = browser.open(SIGN_UP + path, method=method, data=sent)
            yield f"{method} {path or '/'}", (time.process_time() - start) * 1000
            assert response.status_code == expected, (method, path, response.status)


def measure(people: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings.from_environment({"LARP_DATA_DIR": folder}))
        app.config["WTF_CSRF_ENABLED"] = False
        with app.app_context():
            migrate()
            with transaction():
                start = time.process_time()
                steps = steps_at(event_of(people))
                print(f"{people} people signed up in bulk in {time.process_time() - start:.1f} s", file=sys.stderr)
                cookies = [f"{each.id}:{each.session_key}" for each in accounts("b", WARM_UP + TIMED)]
        times = defaultdict(list)
        for cookie in cookies:
            for name, milliseconds in one_sign_up(app, cookie, steps):
                times[name].append(milliseconds)
        return {name: statistics.median(each[WARM_UP:]) for name, each in times.items()}


if __name__ == "__main__":
    results = {people: measure(people) for people in [int(each) for each in sys.argv[1:]] or [300, 3000]}
    print(f"{'median ms, at':16}", *(f"{people:8}" for people in results))
    for request in next(iter(results.values())):
        print(f"{request:16}", *(f"{each[request]:8.1f}" for each in results.values()))
