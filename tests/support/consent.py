"""Shorthands for limits, flags and the safety desk."""

import sqlalchemy as sa

from larp.consent import cases
from larp.consent.models import Case, FlagKind
from larp.consent.report_readers import Readers
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events.models import Staff
from larp.events.rights import accounts_with_role
from larp.mail.models import Mail
from larp.recasting import consent_changes


def calibrate(registration, **answers):
    consent_changes.calibrate(registration.account, registration, answers)


def team_of(event, but=()):
    """The whole safety team as readers, and whoever is appointed later."""
    return Readers([each.id for each in accounts_with_role(event, Staff.SAFETY) if each not in but], later=True)


def flag(author, name, kind="keep-apart", text="", readers=None):
    """The last of the line's flags."""
    if FlagKind(kind).opens_case:
        readers = readers or team_of(author.event, but=[author.account])
    return consent_changes.raise_flags(author.account, author, kind, name, text, readers)[-1]


def report(reporter, event, text, readers=None, **options):
    return cases.report_incident(reporter, event, text, readers or team_of(event), **options)


def pair(one, other):
    return min(one.id, other.id), max(one.id, other.id)


def cases_for(member, event):
    return session.scalars(sa.select(Case).where(desk_view_for(member, event).cases()).order_by(Case.id)).all()


def mail_to(account):
    return session.scalars(sa.select(Mail).filter_by(account_id=account.id).order_by(Mail.id)).all()
