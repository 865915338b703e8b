"""Ticket types."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import fold
from larp.registration import money, prices
from larp.registration.models import SIGNED_UP, Registration, Status, TicketType
from larp.registration.places import places_taken
from larp.registration.shared_caps import leave_caps
from larp.registration.terms import terms_of

MOST_TICKET_TYPES = 30
_TICKETS = sa.select(TicketType).filter_by(event_id=sa.bindparam("event")).order_by(TicketType.id)


@dataclass(frozen=True, kw_only=True)
class TicketDetails:
    name: str
    description: str = ""
    price: int = 0
    capacity: int | None = None
    plays: bool = True
    listed: bool = True


def tickets_of(event: Event) -> Sequence[TicketType]:
    return session.scalars(_TICKETS, {"event": event.id}).all()


def add_ticket(actor: Actor, event: Event, details: TicketDetails) -> TicketType:
    require(actor, event, Staff.ORGANISER)
    others = tickets_of(lock(event))
    if len(others) >= MOST_TICKET_TYPES:
        raise Refused(_("An event has at most %(most)s ticket types.", most=MOST_TICKET_TYPES))
    _check(event, details, others)
    ticket = add(TicketType(event_id=event.id, **asdict(details)))
    audit.record("event.ticket-added", actor.id, event_id=event.id, ticket_type_id=ticket.id)
    return ticket


def edit_ticket(actor: Actor, event: Event, ticket: TicketType, details: TicketDetails, *, reprice: bool) -> None:
    """Store a ticket type's details. ``signup.managing_places.edit_ticket`` also moves the waiting list."""
    require(actor, event, Staff.ORGANISER)
    _check(event, details, [each for each in tickets_of(lock(event)) if each is not ticket])
    taken = places_taken(event).get(ticket.id, 0)
    if details.capacity is not None and details.capacity != ticket.capacity and details.capacity < taken:
        raise Conflict(
            ngettext(
                "%(num)s of these places is taken, held or on offer.",
                "%(num)s of these places are taken, held or on offer.",
                taken,
            ),
            field="capacity",
        )
    in_line = sa.select(Registration.id).filter_by(ticket_type_id=ticket.id).where(Registration.status.in_(SIGNED_UP))
    if details.capacity == 0 != ticket.capacity and session.scalar(in_line.limit(1)):
        message = _("People are waiting for this ticket. Give them another, or cancel them, before it has no places.")
        raise Conflict(message, field="capacity")
    if details.price != ticket.price and not reprice:
        prices.keep_prices(ticket)
    for name, value in asdict(details).items():
        setattr(ticket, name, value)
    if reprice:
        prices.reprice_holders(ticket)
    audit.record("event.ticket-edited", actor.id, event_id=event.id, ticket_type_id=ticket.id)


def remove_ticket(actor: Actor, event: Event, ticket: TicketType) -> None:
    require(actor, event, Staff.ORGANISER)
    others = [each for each in tickets_of(lock(event)) if each is not ticket]
    if not others:
        raise Conflict(_("An event needs at least one ticket type."))
    holders = sa.select(Registration).filter_by(ticket_type_id=ticket.id)
    if session.scalar(holders.where(Registration.status != Status.DRAFT).limit(1)):
        raise Conflict(_("People have signed up for “%(name)s”. Take it off the form instead.", name=ticket.name))
    for draft in session.scalars(holders).all():
        # They are asked to choose again.
        draft.ticket_type, draft.steps_done = others[0], [step for step in draft.steps_done if step != "about"]
    leave_caps(event, ticket)
    session.flush()
    session.delete(ticket)
    audit.record("event.ticket-removed", actor.id, event_id=event.id, ticket_type_id=ticket.id)


def _check(event: Event, details: TicketDetails, others: Sequence[TicketType]) -> None:
    if any(fold(each.name) == fold(details.name) for each in others):
        raise Refused(_("Another ticket type has that name."), field="name")
    money.check_range(details.price, terms_of(event).currency, field="price")
