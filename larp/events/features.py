"""Turning an event's optional features on and off."""

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import require
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _


def turn_feature(actor: Actor, event: Event, feature: EventFeature, *, on: bool = True) -> None:
    """Turning one off hides it from everyone and deletes nothing."""
    require(actor, lock(event), Staff.ORGANISER)
    if event.uses(feature) != on:
        event.features = sorted({*event.features} ^ {feature.value})
        audit.record("event.feature", actor.id, event_id=event.id, feature=feature.value, on=on)


def require_turned_on(event: Event, feature: EventFeature) -> None:
    if not event.uses(feature):
        raise NotFound(
            _("“%(feature)s” is turned off for this event. An organiser can turn it on.", feature=feature.label)
        )
