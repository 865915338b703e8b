"""Shorthands for limits, flags and the safety desk."""

import sqlalchemy as sa

from larp.consent.models import Case
from larp.consent.sight import sight_of
from larp.foundation.database import session
from larp.foundation.models import Mail
from larp.workflows import consent


def calibrate(registration, **answers):
    consent.calibrate(registration.account, registration, answers)


def flag(author, name, kind="keep-apart", text="", keep_out=()):
    return consent.raise_flag(author.account, author, kind, name, text, keep_out)


def pair(one, other):
    return min(one.id, other.id), max(one.id, other.id)


def cases_for(member, event):
    return session.scalars(sa.select(Case).where(sight_of(member, event).cases()).order_by(Case.id)).all()


def mail_to(account):
    return session.scalars(sa.select(Mail).filter_by(account_id=account.id).order_by(Mail.id)).all()
