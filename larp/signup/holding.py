"""Holding a place, or a turn on the waiting list, from the moment that someone opens the form."""

from datetime import timedelta

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.database import add, lock, session
from larp.events.models import Event
from larp.foundation import clock
from larp.registration import places
from larp.registration.models import Registration, SignupTerms, Status, TicketType
from larp.registration.place_models import PlaceHold
from larp.registration.terms import takes_sign_ups, terms_of
from larp.registration.tickets import tickets_of
from larp.runs.rankings import runs_to_rank
from larp.signup.waiting_list import move_waiting_list

# Those who have neither a place nor a turn, and may ask for one.
MAY_HOLD = (Status.DRAFT, Status.CANCELLED)


def hold_place(account: Account, event: Event, chosen: TicketType | None = None) -> PlaceHold | None:
    """Return the person's hold, begun now if they have none. Opening the form again never makes one last longer.

    Without a ``chosen`` ticket, it is on the first one for players that has room. A lottery holds nothing.
    The caller has checked that they may sign up.
    """
    if hold := places.hold_of(account.id, event):
        return hold
    if not _holds_places(event, terms := terms_of(event)):
        return None
    lock(event)
    # Another of their tabs may have had the lock first.
    if earlier := session.scalar(sa.select(PlaceHold).filter_by(event_id=event.id, account_id=account.id)):
        if earlier.expires_at > clock.now():
            return earlier
        places.end_holds(event, [account.id])
    if not (wanted := [chosen] if chosen and chosen.on_sale else places.player_tickets(tickets_of(event))):
        return None
    # Those who already wait come first.
    move_waiting_list(event)
    free = places.vacancies(event)
    ticket = next((each for each in wanted if free.left(each.id)), wanted[0])
    hold = PlaceHold(event_id=event.id, account_id=account.id, ticket_type_id=ticket.id)
    hold.has_place, hold.queue_number = free.take(ticket.id), places.ends_of_line(event)[1]
    hold.expires_at = min(clock.now() + timedelta(minutes=terms.hold_minutes), event.deadline or event.ends_at)
    return add(hold)


def could_hold(registration: Registration, terms: SignupTerms) -> bool:
    """Whether this event holds places, and this person is one for whom it would."""
    return registration.status in MAY_HOLD and _holds_places(registration.event, terms)


def follow_ticket(registration: Registration) -> None:
    """Move someone's hold to the ticket that they have chosen. If that is full, they keep only their turn."""
    event, chosen = registration.event, registration.ticket_type.id
    hold = places.hold_of(registration.account_id, event)
    if hold is None or hold.ticket_type_id == chosen:
        return
    move_waiting_list(event)
    hold.has_place = hold.has_place and places.vacancies(event).allows_move(hold.ticket_type_id, chosen)
    hold.ticket_type_id = chosen
    move_waiting_list(event)


def give_up_hold(account: Account, event: Event) -> None:
    places.end_holds(lock(event), [account.id])
    move_waiting_list(event)


def forget_lapsed_holds() -> None:
    session.execute(sa.delete(PlaceHold).where(PlaceHold.expires_at <= clock.now()))


def _holds_places(event: Event, terms: SignupTerms) -> bool:
    # Until someone has ranked the runs there is no place to hold, and losing one that was held would tell of a flag.
    return terms.hold_minutes > 0 and not terms.lottery and takes_sign_ups(event) and not runs_to_rank(event)
