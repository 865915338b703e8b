"""What every act at the door shares: who may do it, when it happened, and that it is done once."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from larp.accounts.models import Actor
from larp.checkin.models import Act, ActKind
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.database import keep_others_off
from larp.foundation.lookups import find

AT_THE_DOOR = (Staff.DOOR, Staff.ORGANISER)
LONGEST_NONCE = 200
LONGEST_OFFLINE = timedelta(days=30)


@dataclass(frozen=True)
class Stamp:
    """Where an act came from. ``offline`` means that the phone has already acted on its own judgement."""

    nonce: str
    at: datetime | None = None
    phone: str = ""
    offline: bool = False


def take_turn(actor: Actor, event: Event) -> None:
    """Check the right, and wait for whoever else is changing who is in or who has a place."""
    require(actor, event, *AT_THE_DOOR)
    keep_others_off(event)


def earlier(event: Event, nonce: str) -> Act | None:
    return find(Act, event_id=event.id, nonce=nonce)


def new_act(actor: Actor, event: Event, kind: ActKind, stamp: Stamp) -> Act:
    """The caller adds it to the session once it is filled in."""
    return Act(
        event_id=event.id,
        nonce=stamp.nonce,
        kind=kind,
        by_id=actor.id,
        phone=stamp.phone,
        happened_at=_believable(stamp.at),
        offline=stamp.offline,
        reasons=[],
        reprint=False,
    )


def _believable(claimed: datetime | None) -> datetime:
    """A wrong clock costs an act its time, and never the act."""
    now = clock.now()
    if claimed is None:
        return now
    claimed = claimed if claimed.tzinfo else claimed.replace(tzinfo=UTC)
    return claimed if now - LONGEST_OFFLINE <= claimed <= now else now
