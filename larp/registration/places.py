"""Counting places. Whoever acts on a count locks the event first."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from larp.database import count_rows, session
from larp.events.models import Event
from larp.events.runs import in_any_run
from larp.foundation import clock
from larp.registration.models import HOLDS_A_PLACE, Registration, Status, TicketType
from larp.registration.place_models import PlaceHold, SharedCap

_TAKEN = sa.select(sa.func.count()).where(
    Registration.ticket_type_id == TicketType.id, Registration.status.in_(HOLDS_A_PLACE)
)
_HELD = sa.select(sa.func.count()).where(
    PlaceHold.ticket_type_id == TicketType.id, PlaceHold.has_place, PlaceHold.expires_at > sa.bindparam("now")
)
_HAS_SHARED_CAPS = sa.exists().where(SharedCap.event_id == TicketType.event_id).label("has_shared_caps")
_TICKETS_IN_USE = (
    sa.select(TicketType, _TAKEN.scalar_subquery(), _HELD.scalar_subquery(), _HAS_SHARED_CAPS)
    .where(TicketType.event_id == sa.bindparam("event"))
    .order_by(TicketType.id)
    .execution_options(populate_existing=True)
)
_THEIR_HOLD = (
    sa.select(PlaceHold)
    .filter_by(event_id=sa.bindparam("event"), account_id=sa.bindparam("account"))
    .where(PlaceHold.expires_at > sa.bindparam("now"))
    .execution_options(populate_existing=True)
)


@dataclass
class Cap:
    """Ticket types, and how many more places they have between them."""

    tickets: frozenset[int]
    free: int


@dataclass
class Vacancies:
    """The free places of an event, whose capacity counts crew too, and under each narrower cap."""

    in_all: int
    caps: list[Cap]
    # By ticket type: the places that are confirmed, on offer or held; those that are only held; and the free ones
    # that no other type may take.
    taken: dict[int, int]
    held: dict[int, int]
    kept: dict[int, int]

    def left(self, ticket_type_id: int) -> int:
        return max(0, min([self.in_all, *(cap.free for cap in self.caps if ticket_type_id in cap.tickets)]))

    def left_among(self, ticket_type_ids: Iterable[int]) -> int:
        """How many more people could have a place on these tickets."""
        trial = replace(self, caps=[replace(cap) for cap in self.caps])
        for ticket_type_id in ticket_type_ids:
            trial.give_back(ticket_type_id, -trial.left(ticket_type_id))
        return self.in_all - trial.in_all

    def take(self, ticket_type_id: int) -> bool:
        """Count a place as taken, if there is one."""
        if not self.left(ticket_type_id):
            return False
        self.give_back(ticket_type_id, -1)
        return True

    def give_back(self, ticket_type_id: int, places: int = 1) -> None:
        self.in_all += places
        for cap in self.caps:
            if ticket_type_id in cap.tickets:
                cap.free += places

    def allows_move(self, from_ticket_id: int, to_ticket_id: int) -> bool:
        """Whether someone who has a place can change its type. A cap that counts both types is no obstacle."""
        return all(
            cap.free > 0 for cap in self.caps if to_ticket_id in cap.tickets and from_ticket_id not in cap.tickets
        )


def vacancies(event: Event) -> Vacancies:
    """Count the free places. Those that are set aside for crew, or for a ticket off the form, are theirs alone."""
    rows = session.execute(_TICKETS_IN_USE, {"event": event.id, "now": clock.now()}).all()
    tickets = [ticket for ticket, *_counts in rows]
    taken = {ticket.id: with_place + held for ticket, with_place, held, _shared in rows}
    sizes = [(frozenset([each.id]), each.capacity) for each in tickets if each.capacity is not None]
    if rows and rows[0].has_shared_caps:
        sizes += [(frozenset(each.ticket_type_ids), each.capacity) for each in shared_caps_of(event)]
    caps = [Cap(ids, size - sum(taken[each] for each in ids)) for ids, size in sizes]
    whole = Cap(frozenset(taken), event.capacity - sum(taken.values()))
    kept = _set_aside(event, tickets, taken, caps)
    for cap in [whole, *caps]:
        theirs = cap.tickets & kept.keys()
        unused = sum(kept[each] for each in theirs)
        # A cap that would leave the other types nothing keeps nothing back.
        if theirs and cap.free - unused + sum(taken[each] for each in cap.tickets - theirs) > 0:
            caps.append(Cap(cap.tickets - theirs, cap.free - unused))
    return Vacancies(whole.free, caps, taken, {ticket.id: held for ticket, _taken, held, _shared in rows}, kept)


def shared_caps_of(event: Event) -> Sequence[SharedCap]:
    caps = sa.select(SharedCap).filter_by(event_id=event.id).order_by(SharedCap.id)
    return session.scalars(caps.execution_options(populate_existing=True)).all()


def places_taken(event: Event) -> dict[int, int]:
    """Count the places that are confirmed, on offer or held, by ticket type."""
    return {ticket: taken for ticket, taken in vacancies(event).taken.items() if taken}


def places_left(event: Event) -> int:
    """How many more people could have a place, on any ticket."""
    free = vacancies(event)
    return free.left_among(free.taken)


def has_room_for(registration: Registration) -> bool:
    """Whether a place on their ticket is free, or is held for them."""
    hold = hold_of(registration.account_id, registration.event)
    return is_place_for(hold, registration) or vacancies(registration.event).left(registration.ticket_type_id) > 0


@dataclass(frozen=True)
class PublicPlaces:
    """What the event's page says. Places for crew, and on tickets that only an organiser gives, are not counted."""

    in_all: int
    left: int
    # Some are only held by people who are filling in the form, and may come free again.
    any_held: bool


def public_places(event: Event, tickets: Sequence[TicketType]) -> PublicPlaces:
    public, free = [each.id for each in player_tickets(tickets)], vacancies(event)
    left = free.left_among(public)
    return PublicPlaces(left + sum(free.taken[each] for each in public), left, any(free.held[each] for each in public))


def player_tickets(tickets: Sequence[TicketType]) -> list[TicketType]:
    """Of these, the ones that a newcomer is taken to want: crew only where nothing else is on sale."""
    on_sale = [each for each in tickets if each.on_sale]
    return [each for each in on_sale if each.plays] or on_sale


def live_holds(event: Event) -> sa.Select[PlaceHold]:
    holds = sa.select(PlaceHold).where(PlaceHold.event_id == event.id, PlaceHold.expires_at > clock.now())
    return holds.execution_options(populate_existing=True)


def hold_of(account_id: int, event: Event) -> PlaceHold | None:
    return session.scalar(_THEIR_HOLD, {"event": event.id, "account": account_id, "now": clock.now()})


def is_place_for(hold: PlaceHold | None, registration: Registration) -> bool:
    return hold is not None and hold.has_place and hold.ticket_type_id == registration.ticket_type_id


def end_holds(event: Event, account_ids: Collection[int]) -> None:
    if account_ids:
        session.execute(
            sa.delete(PlaceHold).where(PlaceHold.event_id == event.id, PlaceHold.account_id.in_(account_ids))
        )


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


def in_shared_line(event: Event, status: Status = Status.WAITING) -> sa.Select[Registration]:
    """``in_line``, over all of a game's runs: they have one line between them."""
    return (
        sa.select(Registration)
        .where(in_any_run(Registration.event_id, event), Registration.status == status)
        .order_by(Registration.queue_number, Registration.id)
        .execution_options(populate_existing=True)
    )


def ends_of_line(event: Event) -> tuple[int, int]:
    """The queue numbers that come before and after everyone's, those who are filling in the form included."""
    numbers = sa.union_all(
        sa.select(Registration.queue_number).where(in_any_run(Registration.event_id, event)),
        sa.select(PlaceHold.queue_number).filter_by(event_id=event.id),
    ).subquery()
    first, last = session.execute(sa.select(sa.func.min(numbers.c[0]), sa.func.max(numbers.c[0]))).one()
    return (first or 0) - 1, (last or 0) + 1


def join_line(event: Event, registrations: Sequence[Registration], status: Status = Status.WAITING) -> None:
    """Put these people at the back of the line."""
    if not registrations:
        return
    for number, registration in enumerate(registrations, ends_of_line(event)[1]):
        registration.status, registration.queue_number, registration.offer_expires_at = status, number, None
    end_holds(event, [each.account_id for each in registrations])


def place_in_line(registration: Registration) -> int:
    """Their number on the waiting list. It counts those who came earlier and are still filling in the form."""
    event, number = registration.event, registration.queue_number
    ahead = sa.tuple_(Registration.queue_number, Registration.id) < (number, registration.id)
    slower = live_holds(event).where(~PlaceHold.has_place, PlaceHold.queue_number < number)
    return count_rows(in_shared_line(event).where(ahead)) + count_rows(slower) + 1


def _set_aside(event: Event, tickets: Sequence[TicketType], taken: dict[int, int], caps: list[Cap]) -> dict[int, int]:
    """The unused places of each type that is for crew or off the form, and has a cap that only such types share."""
    special = [each for each in tickets if not (each.plays and each.listed)]
    theirs = [replace(cap) for cap in caps if cap.tickets <= {each.id for each in special}]
    kept: dict[int, int] = {}
    room = event.capacity
    for ticket in sorted(special, key=lambda each: each.plays):
        own = [cap for cap in theirs if ticket.id in cap.tickets]
        unused = max(0, min((cap.free for cap in own), default=0))
        # A cap as large as the event sets nothing aside.
        if own and taken[ticket.id] + unused < room:
            kept[ticket.id] = unused
            room -= taken[ticket.id] + unused
            for cap in own:
                cap.free -= unused
    return kept
