"""The pages that staff and players open most, and those that could grow with the event."""

from collections.abc import Iterator

import sqlalchemy as sa

from benchmarks.figures import Figure
from benchmarks.meters import as_page, sampled
from benchmarks.stage import EVENT, SLUG, Browser, Stage
from larp.casting.models import Draft, Placement
from larp.events.campaigns import event_named
from larp.foundation.database import session

ROSTER_BUDGET = 40
FEW = range(14)


def measure(stage: Stage) -> Iterator[Figure]:
    stage.record_packets()
    with stage.backstage():
        own = {"event_id": event_named(SLUG).id}
        board = f"{EVENT}/casting/drafts/{session.scalar(sa.select(Draft.id).filter_by(**own))}"
        person = session.scalar(sa.select(Placement.registration_id).filter_by(**own).limit(1))
    organiser, caster, player = map(stage.browser, ("organiser", "caster", "player"))

    def page(name: str, browser: Browser, path: str, budget: float | None = None) -> Figure:
        return as_page(sampled(name, lambda _: browser.get(path), range(20) if budget else FEW), stage.players, budget)

    def whole_event(name: str, browser: Browser, path: str) -> Iterator[Figure]:
        def afresh(_number: int) -> None:
            stage.app.extensions.pop("recall", None)
            browser.get(path)

        yield page(name, browser, path)
        yield as_page(sampled(f"{name}, after a change", afresh, range(6)), stage.players)

    yield sampled("`/healthz`, for scale", lambda _: player.get("/healthz"))
    yield page("Roster", organiser, f"{EVENT}/roster", ROSTER_BUDGET)
    yield page("Roster, searched", organiser, f"{EVENT}/roster?q=ar", ROSTER_BUDGET)
    yield page("One person", organiser, f"{EVENT}/roster/{person}")
    yield from whole_event("Dashboard", organiser, f"{EVENT}/dashboard")
    yield page("Places", organiser, f"{EVENT}/places")
    yield from whole_event("Payments", organiser, f"{EVENT}/payments")
    yield page("Rooms", organiser, f"{EVENT}/rooms")
    yield page("Characters", organiser, f"{EVENT}/characters")
    yield from whole_event("Print desk", organiser, f"{EVENT}/printing")
    yield page("Who is on site", organiser, f"{EVENT}/door")
    yield from whole_event("Published cast", caster, f"{EVENT}/casting/published")
    yield from whole_event("Casting board", caster, board)
    yield page("Casting board, one player", caster, f"{board}/players/{person}")
    yield from whole_event("Demand for roles", caster, f"{EVENT}/casting/demand")
    yield page("An event's public page", player, EVENT)
    yield page("A player's own page", player, f"{EVENT}/me")
