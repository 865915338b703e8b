"""What every act at the door shares: who may do it, when it happened, and that it is done once."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin.models import ActKind, DoorAct, ScanResult
from larp.database import lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock

AT_THE_DOOR = (Staff.DOOR, Staff.ORGANISER)
LONGEST_NONCE = 200
# A clock that has lost its battery says a time before the first. None says one after the second.
BELIEVED_FROM, BELIEVED_UNTIL = datetime(2020, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
# Two scanners' clocks may differ by this much and both be meant.
CLOCKS_DIFFER = timedelta(minutes=15)
# A request takes no longer than this to arrive.
LONGEST_JOURNEY = timedelta(minutes=1)
MOMENT = timedelta(microseconds=1)


@dataclass(frozen=True)
class ActOrigin:
    """Where an act came from, and when. With neither time, it is happening now."""

    nonce: str
    # By the server's clock, worked out from how long ago a phone says it was.
    at: datetime | None = None
    phone: str = ""
    offline: bool = False
    # By a scanner's own clock.
    claimed_at: datetime | None = None
    # What the phone told the volunteer, if it judged a scan by itself.
    said: ScanResult | None = None


def plausible_time(claimed: datetime | None) -> datetime | None:
    """Return the time that a phone claims for an act, or None if it cannot be right. The act counts either way."""
    if claimed is None:
        return None
    claimed = claimed if claimed.tzinfo else claimed.replace(tzinfo=UTC)
    return claimed if BELIEVED_FROM <= claimed < BELIEVED_UNTIL else None


def lock_door(actor: Actor, event: Event) -> None:
    """Refuse an actor who may not work the door, and lock the event against other changes of who is in."""
    require(actor, event, *AT_THE_DOOR)
    lock(event)


def find_act(event: Event, nonce: str) -> DoorAct | None:
    """Return the act that was already recorded with this nonce, if any."""
    return session.scalar(sa.select(DoorAct).filter_by(event_id=event.id, nonce=nonce))


def new_act(actor: Actor, event: Event, kind: ActKind, stamp: ActOrigin, account_id: int | None = None) -> DoorAct:
    """An act on the person with this account. The caller adds it to the session once it is filled in."""
    return DoorAct(
        event_id=event.id,
        nonce=stamp.nonce,
        kind=kind,
        account_id=account_id,
        by_id=actor.id,
        phone=stamp.phone,
        happened_at=_time_of(stamp, event, account_id),
        claimed_at=stamp.claimed_at,
        offline=stamp.offline,
        reasons=[],
        reprint=False,
        brought_in=False,
    )


def _time_of(stamp: ActOrigin, event: Event, account_id: int | None) -> datetime:
    """Never after now, so that a fast clock cannot outrank what really happens next."""
    now = clock.now()
    theirs = (DoorAct.event_id == event.id) & (DoorAct.account_id == account_id)
    if account_id and (claimed := stamp.claimed_at):
        # It stays before the acts that claimed a later time and were brought back to the present.
        horizon = BELIEVED_UNTIL if claimed > now else claimed + CLOCKS_DIFFER
        later = sa.select(sa.func.min(DoorAct.happened_at)).where(theirs, DoorAct.claimed_at.between(claimed, horizon))
        return min(claimed, now, session.scalar(later) or now)
    if account_id and stamp.at:
        # A slow request makes its acts seem later than they were, which must not reorder one phone's own.
        just_after = DoorAct.happened_at.between(stamp.at, stamp.at + LONGEST_JOURNEY) & (DoorAct.phone == stamp.phone)
        last = session.scalar(sa.select(sa.func.max(DoorAct.happened_at)).where(theirs, just_after))
        return last + MOMENT if last else stamp.at
    return min(stamp.at or stamp.claimed_at or now, now)
