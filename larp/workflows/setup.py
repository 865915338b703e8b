"""Setting an event up."""

from larp.accounts.models import Actor
from larp.casting.roles import add_open_seats
from larp.consent.agreements import add_default_agreement
from larp.events.campaigns import EventDetails, add_event
from larp.events.models import Campaign, Event
from larp.foundation.database import add
from larp.foundation.i18n import _
from larp.registration.models import Terms, TicketType


def create_event(actor: Actor, campaign: Campaign, details: EventDetails) -> Event:
    """A draft event that could open as it is: a free ticket, the default form and agreement, and open seats."""
    event = add_event(actor, campaign, details)
    add(TicketType(event_id=event.id, name=_("Player")))
    add(Terms(event_id=event.id))
    add_default_agreement(event)
    add_open_seats(event)

    return event
