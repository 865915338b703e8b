"""Who is on site. It is worked out from arrivals and departures by their own times, and stored nowhere."""

import enum
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby

import sqlalchemy as sa

from larp.checkin.models import ActKind, DoorAct, Movement
from larp.database import session
from larp.events.models import Event
from larp.registration.models import Registration

_STANDS = DoorAct.movement.is_not(None) & ~DoorAct.undone
# Of an arrival and a departure at one moment the arrival is last, so that an evacuation looks for them.
_IN_ORDER = (
    DoorAct.happened_at,
    sa.func.coalesce(DoorAct.claimed_at, DoorAct.happened_at),
    DoorAct.movement == Movement.ARRIVED,
    DoorAct.id,
)


class Presence(enum.StrEnum):
    EXPECTED = "expected"
    IN = "in"
    # On site by a staff mark, with no scan of their ticket.
    AS_STAFF = "as-staff"
    OUT = "out"

    @property
    def on_site(self) -> bool:
        return self in (Presence.IN, Presence.AS_STAFF)


def is_on_site() -> sa.ColumnElement[bool]:
    """A condition on ``Registration`` for those who are on site now."""
    theirs = sa.select(DoorAct.movement).where(
        DoorAct.event_id == Registration.event_id, DoorAct.account_id == Registration.account_id, _STANDS
    )
    latest = theirs.order_by(*(each.desc() for each in _IN_ORDER)).limit(1).correlate(Registration).scalar_subquery()
    return latest.is_not_distinct_from(Movement.ARRIVED)


def whereabouts(event: Event, account_ids: Collection[int] | None = None) -> dict[int, Presence]:
    """Return who is in or out, by account id. Anyone who is missing from it is still expected."""
    query = sa.select(sa.type_coerce(DoorAct.account_id, sa.Integer), DoorAct.kind, DoorAct.movement).where(
        DoorAct.event_id == event.id, _STANDS
    )
    wanted = DoorAct.account_id.is_not(None) if account_ids is None else DoorAct.account_id.in_(account_ids)
    found: dict[int, Presence] = defaultdict(lambda: Presence.EXPECTED)
    scanned = set()
    for account, kind, movement in session.execute(query.where(wanted).order_by(*_IN_ORDER)):
        if movement is Movement.LEFT:
            found[account] = Presence.OUT if account in scanned else Presence.EXPECTED
        elif kind is ActKind.SCAN:
            scanned.add(account)
            found[account] = Presence.IN
        elif found[account] is not Presence.IN:
            found[account] = Presence.AS_STAFF
    return found


def where_is(registration: Registration) -> Presence:
    return whereabouts(registration.event, [registration.account_id])[registration.account_id]


def movements_of(event_id: int, account_id: int) -> list[DoorAct]:
    """One person's arrivals and departures that have not been undone, in order."""
    theirs = sa.select(DoorAct).filter_by(event_id=event_id, account_id=account_id).where(_STANDS)
    return list(session.scalars(theirs.order_by(*_IN_ORDER)))


def split_into_stays(movements: Sequence[DoorAct]) -> list[list[DoorAct]]:
    """Group one person's scans into stays, each of which ends at a departure."""
    runs = groupby(sorted(movements, key=_moment), lambda act: act.movement is Movement.LEFT)
    return [[act for act in run if act.kind is ActKind.SCAN] for left, run in runs if not left]


def stay_of(act: DoorAct, movements: Sequence[DoorAct]) -> list[DoorAct]:
    """Return the other scans of the same stay as this act, which need not be recorded yet."""
    stay = next(
        each for each in split_into_stays([*(other for other in movements if other is not act), act]) if act in each
    )
    return [each for each in stay if each is not act]


def _moment(act: DoorAct) -> tuple[datetime, datetime, bool]:
    return act.happened_at, act.claimed_at or act.happened_at, act.movement is not Movement.LEFT
