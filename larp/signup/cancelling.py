"""Giving up a place, or a turn for one."""

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin.models import Admission
from larp.crew.duties import leave_shifts
from larp.database import has_rows, lock, session
from larp.events.models import Staff
from larp.events.rights import require, roles_of
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.lodging.beds import leave_bed
from larp.recasting.recast import vacate_role
from larp.registration import cancellation_fees, codes, mails, places
from larp.registration.history import log_act
from larp.registration.models import CodeKind, Handover, Registration, Status
from larp.registration.terms import is_upcoming
from larp.signup.waiting_list import move_waiting_list


def cancel(actor: Actor, registration: Registration, *, tell: bool = True, keep_fee: bool = True) -> None:
    """Cancel a registration, for its owner or an organiser. Answers and payments stay; the waiting list moves.

    The event's cancellation fee is kept, unless an organiser says not to ``keep_fee``.
    """
    event = lock(registration.event)
    lock(registration)
    if actor.id != registration.account_id or not may_withdraw(registration) or not keep_fee:
        _require_organiser(actor, registration)
    if registration.status is Status.CANCELLED:
        return
    was_only_a_draft = registration.status is Status.DRAFT
    fee = cancellation_fees.fee_today(registration) if keep_fee else 0
    release_place(registration, Status.CANCELLED)
    registration.cancellation_fee = fee or registration.cancellation_fee
    registration.removed = actor.id != registration.account_id
    log_act("place.cancelled", actor, registration)
    if tell and not was_only_a_draft:
        mails.mail_status(registration)
    move_waiting_list(event)


def may_withdraw(registration: Registration) -> bool:
    """Whether the person can still give up their place themselves."""
    return is_upcoming(registration.event) and not has_rows(
        sa.select(Admission).filter_by(registration_id=registration.id)
    )


def release_place(registration: Registration, status: Status) -> None:
    """Take away all that comes with a place. The caller has locked the event, and sees to the place itself."""
    registration.status, registration.offer_expires_at, registration.removed = status, None, False
    places.end_holds(registration.event, [registration.account_id])
    vacate_role(registration)
    leave_bed(registration)
    leave_shifts(registration)
    for kind in CodeKind:
        codes.revoke([registration.id], kind)
    session.execute(sa.delete(Handover).filter_by(giver_id=registration.id))
    session.execute(sa.update(Handover).filter_by(taker_id=registration.id).values(taker_id=None))


def _require_organiser(actor: Actor, registration: Registration) -> None:
    if actor.id == registration.account_id and Staff.ORGANISER not in roles_of(actor, registration.event):
        raise Conflict(_("You have checked in, or the event is over, so only an organiser can cancel your place."))
    require(actor, registration.event, Staff.ORGANISER)
