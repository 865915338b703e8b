"""Creating an event, new or as a clone, with its form, ticket, agreement and roles."""

from larp.accounts.models import Actor
from larp.books.expenses import copy_budget
from larp.casting.copying import copy_roles
from larp.casting.roles import add_open_seats
from larp.characters.models import Closing
from larp.consent.agreements import add_default_agreement, copy_agreement
from larp.crew.shifts import copy_shifts
from larp.database import add, session
from larp.events.campaigns import EventDetails, add_event
from larp.events.models import Campaign, Event, Ingredient
from larp.events.own_words import copy_translations
from larp.foundation.i18n import _en
from larp.lodging.rooms import copy_rooms
from larp.props.inventory import copy_props
from larp.registration.copying import copy_form_and_tickets, copy_surveys
from larp.registration.models import SignupTerms, TicketType
from larp.story import recaps
from larp.story.copying import copy_story
from larp.ties.tie_writing import copy_ties
from larp.website.copying import copy_website


def create_event(actor: Actor, campaign: Campaign, details: EventDetails) -> Event:
    """Create a draft event that could open as it is: a free ticket, the default form and agreement.

    Where the game makes characters, it has open seats. Otherwise its roles are all the organiser's to add.
    """
    event = add_event(actor, campaign, details)
    add(TicketType(event_id=event.id, name=_en("Player")))
    add(SignupTerms(event_id=event.id))
    add_default_agreement(event)
    if campaign.genre.has_sheets:
        add_open_seats(event)
    return event


def clone_event(actor: Actor, source: Event, details: EventDetails) -> Event:
    """A draft of the event's next run. Nothing of its people comes along, its own staff included."""
    event = create_event(actor, source.campaign, details)
    event.health_days, event.calibration_days = source.health_days, source.calibration_days
    event.safety_words = source.safety_words
    event.features = source.features
    event.ingredients.clear()
    session.flush()
    columns = ("topic", "name", "summary", "strength", "avoidable")
    event.ingredients = [Ingredient(**{key: getattr(each, key) for key in columns}) for each in source.ingredients]
    for copy in (
        copy_translations,
        copy_form_and_tickets,
        copy_surveys,
        copy_agreement,
        copy_rooms,
        copy_website,
        copy_budget,
    ):
        copy(source, event)
    if recaps.is_condition(source):
        add(Closing(event_id=event.id, needs_recap=True))
    characters = copy_roles(source, event)
    pieces = copy_story(actor, source, event, characters)
    copy_props(source, event, characters, pieces)
    copy_shifts(source, event)
    copy_ties(actor, source, event, characters)
    return event
