"""What an organiser does with places: the lottery, the waiting list, and one person's place or ticket."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import HOST, Actor
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.recasting.recast import vacate_role
from larp.registration import lottery, mails, places, prices, reminders, shared_caps, tickets
from larp.registration.history import log_act
from larp.registration.lookup import confirmed
from larp.registration.models import HOLDS_A_PLACE, Draw, Handover, Registration, Status, TicketType
from larp.registration.place_models import PlaceHold, SharedCap
from larp.registration.price_steps import today_at
from larp.registration.terms import is_upcoming, terms_of
from larp.runs.rankings import refuse_second_part
from larp.signup.giving_places import allocate_places, confirm_places
from larp.signup.holding import follow_ticket
from larp.signup.lapsing import warn_and_lapse
from larp.signup.placing_in_runs import allocate_in_runs
from larp.signup.waiting_list import make_offers, move_waiting_list

LONGEST_OFFER_HOURS = 30 * 24
LONGEST_HOLD_MINUTES = 24 * 60


def set_allocation(
    actor: Actor, event: Event, *, by_lottery: bool, offer_hours: int, handovers: bool, hold_minutes: int | None = None
) -> None:
    """Choose how places are given out. Calling a lottery off gives places in the order in which people came."""
    require(actor, event, Staff.ORGANISER)
    if not 0 < offer_hours <= LONGEST_OFFER_HOURS:
        raise Refused(_("An offer lasts from 1 to %(most)s hours.", most=LONGEST_OFFER_HOURS), field="offer_hours")
    if not 0 <= (hold_minutes or 0) <= LONGEST_HOLD_MINUTES:
        raise Refused(
            _("A place is held for at most %(most)s minutes.", most=LONGEST_HOLD_MINUTES), field="hold_minutes"
        )
    terms = terms_of(lock(event))
    if hold_minutes is not None:
        terms.hold_minutes = hold_minutes
    terms.lottery, terms.offer_hours, terms.handovers = by_lottery, offer_hours, handovers
    if by_lottery:
        session.execute(sa.delete(PlaceHold).filter_by(event_id=event.id))
    else:
        _seat_and_tell(actor, event, _entrants(event))
    audit.record("event.allocation", actor.id, event_id=event.id, lottery=by_lottery)


def draw_lottery(actor: Actor, event: Event) -> Draw:
    """Draw the lottery: places go in the order drawn, and the rest wait in that order."""
    require(actor, event, Staff.ORGANISER)
    entrants = {each.id: each for each in _entrants(lock(event))}
    if not entrants:
        raise Conflict(_("Nobody is in the lottery. It may have been drawn already."))
    seed = lottery.new_seed()
    draw = add(Draw(event_id=event.id, seed=seed, entries=lottery.drawn_order(seed, entrants)))
    terms_of(event).lottery = False
    _seat_and_tell(actor, event, [entrants[entry] for entry in draw.entries])
    draw.winners = sum(each.status is Status.CONFIRMED for each in entrants.values())
    audit.record("event.lottery-drawn", actor.id, event_id=event.id, seed=seed)
    return draw


def give_place_now(actor: Actor, registration: Registration, *, beyond_capacity: bool = False) -> None:
    """Confirm someone out of turn. An organiser can overrule a capacity, but never an age."""
    event = _enter(actor, registration)
    if registration.status is Status.CONFIRMED:
        return
    if registration.old_enough is False:
        raise Conflict(_("%(name)s is under %(age)s on the first day.", name=registration.name, age=event.minimum_age))
    if registration.status is not Status.OFFERED and not places.has_room_for(registration):
        if not beyond_capacity:
            raise Conflict(_("There is no free place for this ticket type."))
        log_act("place.beyond-capacity", actor, registration)
    confirm_places(actor, event, [registration])
    mails.mail_status(registration)


def put_in_line(actor: Actor, registration: Registration, *, first: bool) -> None:
    """Put someone who has no place at the front or the back of the waiting list."""
    event = _enter(actor, registration)
    if registration.status is Status.CONFIRMED or registration.old_enough is False:
        raise Conflict(_("Only someone who is old enough and has no place can wait for one."))
    was_waiting = registration.status is Status.WAITING
    places.join_line(event, [registration])
    if first:
        registration.queue_number = places.ends_of_line(event)[0]
    log_act("place.first-in-line" if first else "place.waiting", actor, registration)
    allocate_places(actor, event, [registration])
    if registration.status is Status.WAITING and not was_waiting:
        mails.mail_status(registration)


def renew_offer(actor: Actor, registration: Registration) -> None:
    event = _enter(actor, registration)
    if registration.status is not Status.OFFERED:
        raise Conflict(_("That offer has lapsed or been answered."))
    make_offers(actor, event, [registration])


def may_choose_ticket(registration: Registration) -> bool:
    """Whether people can still change their ticket type themselves."""
    return registration.status in (Status.DRAFT, Status.IN_LOTTERY, Status.WAITING, Status.CANCELLED)


def change_ticket(actor: Actor, registration: Registration, ticket: TicketType) -> None:
    """Give someone another ticket type, at its present price."""
    event = lock(registration.event)
    if lock(registration).ticket_type_id == ticket.id:
        return
    if not (actor.id == registration.account_id and ticket.on_sale and may_choose_ticket(registration)):
        require(actor, event, Staff.ORGANISER)
    else:
        refuse_second_part(registration, ticket)
    if registration.status in HOLDS_A_PLACE and not places.vacancies(event).allows_move(
        registration.ticket_type_id, ticket.id
    ):
        raise Conflict(_("“%(name)s” is full. Make room for it under Tickets first.", name=ticket.name), field="ticket")
    registration.ticket_type = ticket
    prices.use_listed_price(registration, today_at(event))
    # Whoever was to take the ticket over agreed to another one.
    session.execute(sa.delete(Handover).filter_by(giver_id=registration.id))
    follow_ticket(registration)
    if registration.status is not Status.DRAFT:
        log_act("registration.ticket-changed", actor, registration, ticket=ticket.name)
        _free_roles_of_crew([registration])
        move_waiting_list(event)


def edit_ticket(
    actor: Actor, event: Event, ticket: TicketType, details: tickets.TicketDetails, *, reprice: bool = False
) -> None:
    """Change a ticket type and move the waiting list. People keep the price that they saw, unless ``reprice``."""
    tickets.edit_ticket(actor, event, ticket, details, reprice=reprice)
    if not ticket.plays:
        _free_roles_of_crew(list(session.scalars(confirmed(event).filter_by(ticket_type_id=ticket.id))))
    move_waiting_list(event)


def save_cap(
    actor: Actor, event: Event, cap: SharedCap | None, *, name: str, capacity: int, ticket_type_ids: Collection[int]
) -> SharedCap:
    """Change or add a cap that ticket types share, and move the waiting list."""
    cap = shared_caps.save_cap(actor, event, cap, name=name, capacity=capacity, ticket_type_ids=ticket_type_ids)
    move_waiting_list(event)
    return cap


def remove_cap(actor: Actor, event: Event, cap: SharedCap) -> None:
    shared_caps.remove_cap(actor, event, cap)
    move_waiting_list(event)


def events_with_waiting_lists() -> list[int]:
    """The ids of the events where someone waits, or holds an offer."""
    waiting = Registration.status.in_([Status.WAITING, Status.OFFERED])
    has_turns = sa.exists().where(PlaceHold.event_id == Event.id, ~PlaceHold.has_place)
    # Someone who waits in one run may be waiting for any.
    has_line = sa.exists().where(Registration.event_id == Event.id, waiting) | has_turns | Event.series.is_not(None)
    return [event.id for event in _upcoming_events(has_line)]


def remind_overdue() -> None:
    """Send the warnings and reminders that are due, and let unpaid places lapse."""
    for event in _upcoming_events():
        warn_and_lapse(event)
        reminders.remind_overdue(HOST, event)


def _upcoming_events(*conditions: sa.ColumnElement[bool]) -> list[Event]:
    events = session.scalars(sa.select(Event).where(Event.ends_at > clock.now(), *conditions).order_by(Event.id))
    return [event for event in events if is_upcoming(event)]


def _free_roles_of_crew(registrations: list[Registration]) -> None:
    for registration in registrations:
        if not registration.ticket_type.plays:
            vacate_role(registration)


def _enter(actor: Actor, registration: Registration) -> Event:
    require(actor, registration.event, Staff.ORGANISER)
    event = lock(registration.event)
    lock(registration)
    return event


def _entrants(event: Event) -> list[Registration]:
    entrants = places.in_shared_line(event, Status.IN_LOTTERY)
    return list(session.scalars(entrants.options(joinedload(Registration.account))))


def _seat_and_tell(actor: Actor, event: Event, registrations: list[Registration]) -> None:
    allocate_in_runs(actor, event, registrations)
    for registration in registrations:
        mails.mail_status(registration)
