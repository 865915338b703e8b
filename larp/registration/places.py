"""Counting places. Whoever acts on a count locks the event first."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.database import count_rows, session
from larp.events.models import Event
from larp.registration.models import HOLDS_A_PLACE, Registration, Status, TicketType


@dataclass
class Vacancies:
    """The free places of an event, whose capacity counts crew too, and of each ticket type that has a limit."""

    in_all: int
    by_ticket: dict[int, int]

    def left(self, ticket_type_id: int) -> int:
        return max(0, min(self.in_all, self.by_ticket.get(ticket_type_id, self.in_all)))

    def take(self, ticket_type_id: int) -> bool:
        """Count a place as taken, if there is one."""
        if not self.left(ticket_type_id):
            return False
        self.in_all -= 1
        if ticket_type_id in self.by_ticket:
            self.by_ticket[ticket_type_id] -= 1
        return True


def places_taken(event: Event) -> dict[int, int]:
    """Count the places taken, open offers included, by ticket type."""
    return {ticket: taken for ticket, _capacity, taken in _tickets_and_holders(event) if taken}


def vacancies(event: Event) -> Vacancies:
    tickets = _tickets_and_holders(event)
    return Vacancies(
        event.capacity - sum(taken for _ticket, _capacity, taken in tickets),
        {ticket: capacity - taken for ticket, capacity, taken in tickets if capacity is not None},
    )


def places_left(event: Event) -> int:
    """How many more people could have a place, on any ticket."""
    free = vacancies(event)
    return max(0, min(free.in_all, sum(free.left(ticket) for ticket, *_counts in _tickets_and_holders(event))))


@dataclass(frozen=True)
class PublicPlaces:
    """What the event's page says. Places for crew, and on tickets that only an organiser gives, are not counted."""

    in_all: int
    left: int
    # A newcomer may still get one while ``left`` is 0, out of those that crew have not taken.
    any_free: bool


def public_places(event: Event, tickets: Sequence[TicketType]) -> PublicPlaces:
    on_sale = [each for each in tickets if each.on_sale]
    public = [each for each in on_sale if each.plays] or on_sale
    taken, free = places_taken(event), vacancies(event)
    others = [each for each in tickets if each not in public]
    set_aside = sum(max(each.capacity or 0, taken.get(each.id, 0)) for each in others)
    if set_aside >= event.capacity:
        # Limits as large as the event set nothing aside.
        set_aside = sum(taken.get(each.id, 0) for each in others)
    in_all = max(0, min(event.capacity - set_aside, sum(each.capacity or event.capacity for each in public)))
    to_be_had = min(free.in_all, sum(free.left(each.id) for each in public))
    left = min(to_be_had, in_all - sum(taken.get(each.id, 0) for each in public))
    return PublicPlaces(in_all, max(0, left), to_be_had > 0)


def count_by_status(event: Event) -> dict[Status, int]:
    counts = sa.select(Registration.status, sa.func.count()).filter_by(event_id=event.id).group_by(Registration.status)
    return dict.fromkeys(Status, 0) | dict(iter(session.execute(counts)))


def in_line(event: Event, status: Status = Status.WAITING) -> sa.Select[Registration]:
    """Those with this status, first in line first."""
    return (
        sa.select(Registration)
        .filter_by(event_id=event.id, status=status)
        .order_by(Registration.queue_number, Registration.id)
        .execution_options(populate_existing=True)
    )


def join_line(event: Event, registrations: Sequence[Registration], status: Status = Status.WAITING) -> None:
    if not registrations:
        return
    last = session.scalar(sa.select(sa.func.max(Registration.queue_number)).filter_by(event_id=event.id)) or 0
    for number, registration in enumerate(registrations, last + 1):
        registration.status, registration.queue_number, registration.offer_expires_at = status, number, None


def place_in_line(registration: Registration) -> int:
    ahead = sa.tuple_(Registration.queue_number, Registration.id) < (registration.queue_number, registration.id)
    return count_rows(in_line(registration.event).where(ahead)) + 1


def _tickets_and_holders(event: Event) -> Sequence[tuple[int, int | None, int]]:
    holders = sa.select(sa.func.count()).where(
        Registration.ticket_type_id == TicketType.id, Registration.status.in_(HOLDS_A_PLACE)
    )
    tickets = sa.select(TicketType.id, TicketType.capacity, holders.scalar_subquery())
    return session.execute(tickets.where(TicketType.event_id == event.id)).all()
