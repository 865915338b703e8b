"""Offering free places to those who wait, and letting offers lapse."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from larp import mail
from larp.accounts.models import HOST
from larp.consent import flags
from larp.database import has_rows, lock, session
from larp.events.models import Event
from larp.foundation import clock
from larp.mail.models import Mail
from larp.registration import mails, places
from larp.registration.history import log_act
from larp.registration.models import Registration, Status
from larp.registration.terms import is_upcoming, terms_of

# A mail that goes within this time leaves its offer's deadline as it was.
USUAL_DELAY = timedelta(minutes=5)


def move_waiting_list(event: Event) -> list[Registration]:
    """Offer every free place, first in line first, and give those who got an offer. Safe to call at any time."""
    if not is_upcoming(lock(event)):
        return []
    if has_rows(sa.select(Registration).filter_by(event_id=event.id, status=Status.OFFERED)):
        _keep_unsent_offers(event)
        _lapse_offers(event)
    if not has_rows(sa.select(Registration).filter_by(event_id=event.id, status=Status.WAITING)):
        return []
    free = places.vacancies(event)
    if free.in_all <= 0:
        return []
    # Someone whose own ticket type is full keeps their turn, and holds up nobody.
    full = [ticket for ticket in free.by_ticket if not free.left(ticket)]
    waiting = session.scalars(places.in_line(event).where(Registration.ticket_type_id.not_in(full))).all()
    offered = [each for each in waiting if each.old_enough is not False and free.take(each.ticket_type_id)]
    if offered:
        _offer(event, offered)
        flags.match_newcomers(event, offered)
    return offered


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


def _offer(event: Event, registrations: list[Registration]) -> None:
    expires_at = _deadline(event)
    for registration in registrations:
        registration.status, registration.offer_expires_at = Status.OFFERED, expires_at
        log_act("place.offered", HOST, registration)
        mails.mail_status(registration)


def _lapse_offers(event: Event) -> None:
    lapsed = places.in_line(event, Status.OFFERED).where(Registration.offer_expires_at <= clock.now())
    for registration in session.scalars(lapsed).all():
        registration.status, registration.removed = Status.CANCELLED, False
        log_act("place.offer-lapsed", HOST, registration)
        mails.mail_status(registration)
