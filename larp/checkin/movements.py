"""Who is on site. It is worked out from arrivals and departures by their own times, and stored nowhere."""

import enum
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby

import sqlalchemy as sa

from larp.checkin.models import Act, ActKind, Movement
from larp.database import session
from larp.events.models import Event
from larp.registration.models import Registration

_STANDS = Act.movement.is_not(None) & ~Act.undone
# Of an arrival and a departure at one moment the arrival is last, so that an evacuation looks for them.
_IN_ORDER = (
    Act.happened_at,
    sa.func.coalesce(Act.claimed_at, Act.happened_at),
    Act.movement == Movement.ARRIVED,
    Act.id,
)


class Where(enum.StrEnum):
    EXPECTED = "expected"
    IN = "in"
    # On site by a staff mark, with no scan of their ticket.
    AS_STAFF = "as-staff"
    OUT = "out"

    @property
    def on_site(self) -> bool:
        return self in (Where.IN, Where.AS_STAFF)


def is_on_site() -> sa.ColumnElement[bool]:
    """For a query on ``Registration``."""
    theirs = sa.select(Act.movement).where(
        Act.event_id == Registration.event_id, Act.account_id == Registration.account_id, _STANDS
    )
    latest = theirs.order_by(*(each.desc() for each in _IN_ORDER)).limit(1).correlate(Registration).scalar_subquery()
    return latest.is_not_distinct_from(Movement.ARRIVED)


def whereabouts(event: Event, account_ids: Collection[int] | None = None) -> dict[int, Where]:
    """By account, so that a person counts once with however many roles. Anyone else is expected."""
    query = sa.select(sa.type_coerce(Act.account_id, sa.Integer), Act.kind, Act.movement).where(
        Act.event_id == event.id, _STANDS
    )
    wanted = Act.account_id.is_not(None) if account_ids is None else Act.account_id.in_(account_ids)
    found: dict[int, Where] = defaultdict(lambda: Where.EXPECTED)
    scanned = set()
    for account, kind, movement in session.execute(query.where(wanted).order_by(*_IN_ORDER)):
        if movement is Movement.LEFT:
            found[account] = Where.OUT if account in scanned else Where.EXPECTED
        elif kind is ActKind.SCAN:
            scanned.add(account)
            found[account] = Where.IN
        elif found[account] is not Where.IN:
            found[account] = Where.AS_STAFF
    return found


def where_is(registration: Registration) -> Where:
    return whereabouts(registration.event, [registration.account_id])[registration.account_id]


def movements_of(event_id: int, account_id: int) -> list[Act]:
    """One person's arrivals and departures that have not been undone, in order."""
    theirs = sa.select(Act).filter_by(event_id=event_id, account_id=account_id).where(_STANDS)
    return list(session.scalars(theirs.order_by(*_IN_ORDER)))


def stays(movements: Sequence[Act]) -> list[list[Act]]:
    """The scans between each departure and the next."""
    runs = groupby(sorted(movements, key=_moment), lambda act: act.movement is Movement.LEFT)
    return [[act for act in run if act.kind is ActKind.SCAN] for left, run in runs if not left]


def stay_of(act: Act, movements: Sequence[Act]) -> list[Act]:
    """The other scans that no departure parts from this one, which need not be recorded yet."""
    stay = next(each for each in stays([*(other for other in movements if other is not act), act]) if act in each)
    return [each for each in stay if each is not act]


def _moment(act: Act) -> tuple[datetime, datetime, bool]:
    return act.happened_at, act.claimed_at or act.happened_at, act.movement is not Movement.LEFT
