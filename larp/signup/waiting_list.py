"""Offering free places to those who wait. Only this module sets or judges the deadline of an offer."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from larp import mail
from larp.accounts.models import HOST, Actor
from larp.consent import flags
from larp.database import lock, session
from larp.events.models import Event
from larp.foundation import clock
from larp.mail.models import Mail
from larp.registration import mails, places
from larp.registration.history import log_act
from larp.registration.models import Registration, Status
from larp.registration.place_models import PlaceHold
from larp.registration.terms import is_upcoming, terms_of
from larp.runs.choosing import RunChooser

# A mail that goes within this time leaves its offer's deadline as it was.
USUAL_DELAY = timedelta(minutes=5)
_HERE = Registration.event_id == sa.bindparam("event")
_WHO_IS_IN_LINE = sa.select(
    sa.exists().where(_HERE, Registration.status == Status.OFFERED),
    sa.exists().where(_HERE, Registration.status == Status.WAITING),
    sa.exists().where(PlaceHold.event_id == sa.bindparam("event"), ~PlaceHold.has_place),
)


def move_waiting_list(event: Event) -> list[Registration]:
    """Offer every free place, first in line first, and give those who got an offer. Safe to call at any time.

    Someone whose turn comes while they are still filling in the form has the place held for them instead.
    """
    if not is_upcoming(lock(event)):
        return []
    has_offers, has_waiting, has_turns = session.execute(_WHO_IS_IN_LINE, {"event": event.id}).one()
    if has_offers:
        _keep_unsent_offers(event)
        _lapse_offers(event)
    if not (has_waiting or has_turns or event.series):
        return []
    free = places.vacancies(event)
    if free.in_all <= 0:
        return []
    # Someone whose own ticket type is full keeps their turn, and holds up nobody.
    full = [ticket for ticket in free.taken if not free.left(ticket)]
    waiting = session.scalars(places.in_shared_line(event).where(Registration.ticket_type_id.not_in(full))).all()
    runs = RunChooser(event, waiting) if event.series and waiting else None
    turns = session.scalars(places.live_holds(event).where(~PlaceHold.has_place, PlaceHold.ticket_type_id.not_in(full)))
    line: list[Registration | PlaceHold] = [*(each for each in waiting if each.old_enough is not False), *turns]
    offered = []
    for each in sorted(line, key=lambda each: each.queue_number):
        if isinstance(each, PlaceHold):
            each.has_place = free.take(each.ticket_type_id)
        elif runs.take_place(each, event, free) if runs else free.take(each.ticket_type_id):
            offered.append(each)
    if offered:
        make_offers(HOST, event, offered)
        flags.match_newcomers(event, offered)
    return offered


def make_offers(actor: Actor, event: Event, registrations: list[Registration]) -> None:
    """Offer places that have been counted out, or start an offer's time again, and tell each person."""
    expires_at = _deadline(event)
    for registration in registrations:
        is_renewed = registration.status is Status.OFFERED
        registration.status, registration.offer_expires_at = Status.OFFERED, expires_at
        log_act("place.offer-renewed" if is_renewed else "place.offered", actor, registration)
        mails.mail_status(registration)


def has_open_offer(registration: Registration) -> bool:
    """Whether they can still accept a place. The caller has locked the event."""
    event = registration.event
    if registration.status is not Status.OFFERED or not is_upcoming(event):
        return False
    _keep_unsent_offers(event)
    return clock.now() < (registration.offer_expires_at or event.ends_at)


def keep_offer_of(message: Mail) -> None:
    """Restart an offer's time limit, just before its delayed mail is sent."""
    if message.offers_place and message.created_at + USUAL_DELAY < clock.now():
        _keep_unsent_offers(lock(session.get_one(Event, message.event_id)))


def _keep_unsent_offers(event: Event) -> None:
    """An offer's time runs from when its mail goes, so its deadline moves on for as long as that is unsent."""
    if not mail.is_set_up():
        return
    theirs = (Mail.account_id == Registration.account_id) & (Mail.event_id == event.id) & Mail.offers_place
    offers = places.in_line(event, Status.OFFERED).add_columns(Mail).join(Mail, theirs)
    latest: dict[Registration, Mail] = dict(session.execute(offers.order_by(Mail.id)).all())
    deadline = _deadline(event)
    for registration, message in latest.items():
        if message.state in mail.UNSENT and (registration.offer_expires_at or deadline) + USUAL_DELAY < deadline:
            registration.offer_expires_at = deadline
            mails.reword_offer(message, registration)


def _deadline(event: Event) -> datetime:
    return min(clock.now() + timedelta(hours=terms_of(event).offer_hours), event.ends_at)


def _lapse_offers(event: Event) -> None:
    lapsed = places.in_line(event, Status.OFFERED).where(Registration.offer_expires_at <= clock.now())
    for registration in session.scalars(lapsed).all():
        registration.status, registration.removed = Status.CANCELLED, False
        log_act("place.offer-lapsed", HOST, registration)
        mails.mail_status(registration)
