"""How a game's runs are filling up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.database import session
from larp.events.models import Event
from larp.events.rights import GENERAL_STAFF, require
from larp.events.runs import in_any_run, runs_of
from larp.registration.models import HOLDS_A_PLACE, SIGNED_UP, Registration
from larp.registration.places import PublicPlaces, public_places
from larp.registration.run_models import RunRanking
from larp.registration.tickets import tickets_of


@dataclass(frozen=True)
class RunTotals:
    run: Event
    with_place: int
    # Those in the lottery or on the waiting list who can attend it.
    hoping: int
    ranked_first: int
    cast: int


def totals_by_run(actor: Actor, event: Event) -> list[RunTotals]:
    require(actor, event, *GENERAL_STAFF)
    with_place, hoping, ranked_first = Counter[int](), Counter[int](), Counter[int]()
    people = sa.select(Registration.event_id, Registration.status, RunRanking.run_ids).outerjoin(RunRanking)
    for run_id, status, ranked in session.execute(
        people.where(in_any_run(Registration.event_id, event), Registration.status.in_(SIGNED_UP))
    ):
        ranked_first[(ranked or [run_id])[0]] += 1
        if status in HOLDS_A_PLACE:
            with_place[run_id] += 1
        else:
            hoping.update(ranked or [run_id])
    placed = sa.select(Placement.event_id, sa.func.count()).where(in_any_run(Placement.event_id, event))
    cast = dict(session.execute(placed.group_by(Placement.event_id)).all())
    return [
        RunTotals(run, with_place[run.id], hoping[run.id], ranked_first[run.id], cast.get(run.id, 0))
        for run in runs_of(event)
    ]


def places_in_runs(runs: Sequence[Event]) -> PublicPlaces:
    """Count the places of several runs together. Counts run by run would tell someone that a flag had moved them."""
    each_run = [public_places(run, tickets_of(run)) for run in runs]
    in_all, left = sum(each.in_all for each in each_run), sum(each.left for each in each_run)
    return PublicPlaces(in_all, left, any(each.any_held for each in each_run))
