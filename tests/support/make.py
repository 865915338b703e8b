"""Invented people and events, made as directly as possible."""

import itertools
from datetime import date, timedelta

import sqlalchemy as sa
from werkzeug.security import generate_password_hash

from larp.accounts.models import HOST, Account
from larp.accounts.writing_to import writing_to
from larp.database import add, session
from larp.event_lifecycle.creating import create_event
from larp.events.campaigns import EventDetails, start_campaign
from larp.events.models import EventState, Staff, StaffGrant
from larp.foundation import clock
from larp.registration.models import Registration, Status, TicketType

PASSWORD = "seven hills of rome"
_HASH = generate_password_hash(PASSWORD, "pbkdf2:sha256:1")
_numbers = itertools.count(1)


def account(name=None, **columns):
    number = next(_numbers)
    defaults = {"email": f"person-{number}@example.org", "password_hash": _HASH, "proven_at": clock.now()}
    return add(Account(name=name or f"Person {number}", **defaults | columns))


def campaign(genre="mystical-rome"):
    return start_campaign(HOST, f"campaign-{next(_numbers)}", "The Eternal City", genre)


def event(in_campaign=None, *, state=EventState.OPEN, **details):
    """An event in a month's time, set up as a new one is."""
    start = details.get("starts_at") or clock.now() + timedelta(days=30)
    defaults = {
        "slug": f"event-{next(_numbers)}",
        "name": "Vestalia",
        "time_zone": "Europe/Rome",
        "starts_at": start,
        "ends_at": start + timedelta(days=2),
        "capacity": 100,
        "minimum_age": 18,
        "rating": "R",
    }
    made = create_event(HOST, in_campaign or campaign(), EventDetails(**defaults | details))
    made.state = state
    return made


def staff(at, *roles, whole_campaign=False, person=None):
    person = person or account()
    for role in roles:
        event_id = None if whole_campaign else at.id
        add(StaffGrant(account_id=person.id, campaign_id=at.campaign_id, event_id=event_id, role=Staff(role)))
    return person


def registration(at, name=None, *, person=None, **columns):
    """A confirmed adult on the event's first ticket type, who has answered and accepted nothing."""
    person = person or account(name)
    ticket_type = session.scalar(sa.select(TicketType).filter_by(event_id=at.id).order_by(TicketType.id))
    defaults = {"status": Status.CONFIRMED, "born": date(1990, 5, 17), "ticket_type": ticket_type}
    return add(Registration(event=at, account=person, name=name or person.name, **defaults | columns))


def mail(to, subject, body, event=None):
    with writing_to(to, event) as reader:
        return reader.send(subject, body)
