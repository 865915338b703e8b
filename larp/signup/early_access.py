"""Keeping sign-up, until a set time, for those who were invited."""

from datetime import datetime

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account, Actor
from larp.database import has_rows, lock
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration.mails import format_moment
from larp.registration.models import SignupTerms
from larp.registration.place_models import InvitedPlayer
from larp.registration.terms import terms_of


def set_public_opening(actor: Actor, event: Event, moment: datetime | None) -> None:
    """Set when everyone may sign up. With None, they may as soon as the event is open."""
    require(actor, event, Staff.ORGANISER)
    if moment and moment >= (lock(event).deadline or event.ends_at):
        raise Refused(_("Sign-up has closed by then. Choose an earlier time."), field="public_from")
    terms_of(event).public_from = moment
    audit.record("event.early-access", actor.id, event_id=event.id)


def invited_only_until(terms: SignupTerms) -> datetime | None:
    """When everyone may sign up, if that is still to come."""
    return terms.public_from if terms.public_from and clock.now() < terms.public_from else None


def is_invited(account: Account, event: Event) -> bool:
    return has_rows(sa.select(InvitedPlayer).filter_by(event_id=event.id, account_id=account.id))


def require_access(account: Account, event: Event) -> None:
    if (until := invited_only_until(terms_of(event))) and not is_invited(account, event):
        message = _(
            "Sign-up opens to everyone on %(time)s. If you were invited, sign in with the address that the invitation "
            "came to.",
            time=format_moment(event, until),
        )
        raise Conflict(message)
