"""Shorthands for shifts."""

from datetime import datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.crew import shifts
from larp.crew.models import Duty, ShiftKind
from larp.database import session
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from larp.mail.models import Mail
from tests.support import make


def event(first_day=(2099, 6, 5)):
    """With shifts turned on, from 18:00 on a Friday in Rome."""
    made = make.event(starts_at=datetime(*first_day, 18, tzinfo=ZoneInfo("Europe/Rome")))
    turn_feature(HOST, made, EventFeature.SHIFTS)
    return made


def shift(at, name="Kitchen", first=18, last=20, **details):
    """From one hour to another, counted from the first day's midnight."""
    hours = {"starts": int(first * 60), "ends": int(last * 60)}
    return shifts.add_shift(HOST, at, shifts.ShiftDetails(name=name, **hours | details))


def part(at, name="The torturer", *hours, **details):
    return shift(at, name, *hours, kind=ShiftKind.PART, **details)


def names_on(held):
    session.commit()
    return [
        each.registration.name
        for each in session.scalars(sa.select(Duty).filter_by(shift_id=held.id).order_by(Duty.id))
    ]


def mail_to(account):
    return session.scalars(sa.select(Mail.body).filter_by(account_id=account.id).order_by(Mail.id)).all()
