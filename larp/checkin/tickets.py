"""Getting people their tickets. The mail that confirms a place has one too."""

from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Account, Actor
from larp.database import count_rows, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l
from larp.registration import codes, mails
from larp.registration.history import log_act
from larp.registration.lookup import confirmed, own_registration
from larp.registration.models import CheckinCode, CodeKind, Registration, Status

BETWEEN_MAILS = timedelta(minutes=10)


def ticket_of(registration: Registration) -> CheckinCode | None:
    if registration.status is not Status.CONFIRMED:
        return None
    return codes.live_codes([registration.id], CodeKind.TICKET)[registration.id]


def mail_own(account: Account, event: Event) -> None:
    registration = lock(own_registration(account, event))
    code = _require_ticket(registration)
    if code.mailed_at and clock.now() - code.mailed_at < BETWEEN_MAILS:
        raise Conflict(_("Your ticket was mailed in the last ten minutes. Look in your spam folder too."))
    mails.mail_ticket(registration, code, _l("Your ticket"))


def replace_own(account: Account, event: Event) -> None:
    """Give someone a new ticket code, for one that was lost or shared. The old one stops working."""
    registration = lock(own_registration(account, lock(event)))
    _require_ticket(registration)
    codes.revoke([registration.id], CodeKind.TICKET)
    ticket_of(registration)
    log_act("ticket.replaced", account, registration)


def count_unmailed(event: Event) -> int:
    return count_rows(_unmailed(event))


def mail_unmailed(actor: Actor, event: Event) -> int:
    """Mail everyone with a place whose ticket has not gone out, such as imported people. Gives how many."""
    require(actor, event, Staff.ORGANISER)
    people = session.scalars(_unmailed(lock(event)).options(joinedload(Registration.account))).all()
    tickets = codes.live_codes([each.id for each in people], CodeKind.TICKET)
    for registration in people:
        mails.mail_ticket(registration, tickets[registration.id], _l("Your ticket"))
    return len(people)


def _unmailed(event: Event) -> sa.Select[Registration]:
    mailed = sa.select(CheckinCode.registration_id).where(
        CheckinCode.mailed_at.is_not(None), CheckinCode.revoked_at.is_(None)
    )
    return confirmed(event).where(Registration.id.not_in(mailed))


def _require_ticket(registration: Registration) -> CheckinCode:
    if (code := ticket_of(registration)) is None:
        raise Conflict(_("You have no place, so you have no ticket."))
    return code
