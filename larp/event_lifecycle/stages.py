"""How far an event has come, worked out from its dates and its cast."""

import enum
from datetime import timedelta

import sqlalchemy as sa

from larp.casting.models import Draft, Placement
from larp.database import session
from larp.events.models import Event, EventState
from larp.foundation import clock
from larp.foundation.i18n import _l

# From this long before its start, an event is getting ready for the door, with a cast or without.
LAST_DAYS = timedelta(days=7)
# People begin to arrive this long before it.
ARRIVALS = timedelta(days=1)


class Stage(enum.StrEnum):
    SET_UP = "set-up"
    SIGN_UP = "sign-up"
    CASTING = "casting"
    PREPARING = "preparing"
    PLAY = "play"
    AFTER = "after"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Stage.SET_UP: _l("Before sign-up"),
    Stage.SIGN_UP: _l("During sign-up"),
    Stage.CASTING: _l("Casting"),
    Stage.PREPARING: _l("Get ready"),
    Stage.PLAY: _l("At the event"),
    Stage.AFTER: _l("Afterwards"),
}
_CASTING_SO_FAR = sa.select(
    sa.exists().where(Placement.event_id == sa.bindparam("event")),
    sa.exists().where(Draft.event_id == sa.bindparam("event")),
)


def stage_of(event: Event) -> Stage:
    now = clock.now()
    if event.state is EventState.DRAFT:
        return Stage.SET_UP
    if event.state is not EventState.OPEN or now > event.ends_at:
        return Stage.AFTER
    if now >= event.starts_at - LAST_DAYS:
        return Stage.PLAY if now >= event.starts_at - ARRIVALS else Stage.PREPARING
    is_published, has_begun = session.execute(_CASTING_SO_FAR, {"event": event.id}).one()
    if is_published:
        return Stage.PREPARING
    return Stage.CASTING if has_begun or (event.deadline and now > event.deadline) else Stage.SIGN_UP
