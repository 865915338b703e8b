"""Asking about a payment that looks wrong, and undoing one that was."""

from collections.abc import Collection
from datetime import timedelta

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import money, payments
from larp.registration.history import log_act
from larp.registration.models import Payment, Registration
from larp.registration.terms import terms_of

# A like amount within this time may be the same money, recorded by two people.
REPEATED_WITHIN = timedelta(days=1)


def doubt_about(registration: Registration, amount: int) -> str | None:
    """Why to ask before recording this amount, if at all. The door reads it, so it never says what is owed."""
    shown = money.format_amount(abs(amount), terms_of(lock(registration).event).currency)
    alike = (
        sa.select(Payment.id).filter_by(registration_id=registration.id, amount=amount).where(payments.is_not_undone())
    )
    if session.scalar(alike.where(Payment.created_at > clock.now() - REPEATED_WITHIN).limit(1)):
        return _("%(amount)s was already recorded for them in the last 24 hours.", amount=shown)
    if amount > payments.balance_of(registration).owed:
        return _("%(amount)s is more than they owe.", amount=shown)
    return None


def undo_payment(actor: Actor, event: Event, payment: Payment) -> None:
    """Add the opposite entry, once. The door undoes only what it took itself. A handover's two sides go together."""
    is_own = payment.recorded_by_id == actor.id and (payment.key or "").startswith(payments.DOOR_KEY)
    require(actor, event, Staff.ORGANISER, *([Staff.DOOR] if is_own else []))
    lock(event)
    if payment.reverses_id:
        raise Conflict(_("This entry undoes another. Record the payment again instead."))
    is_handover = (payment.key or "").startswith(payments.HANDOVER_KEY)
    sides = Payment.key == payment.key if is_handover else Payment.id == payment.id
    entries = session.scalars(_standing(event).where(sides)).all()
    if is_handover and len(entries) == 1:
        raise Conflict(_("The other person in this handover has erased their account. Record a refund instead."))
    if not all(_is_covered(each) for each in entries):
        raise Conflict(_("This money has since been refunded or passed on with the ticket. Undo that first."))
    for each in entries:
        _reverse(actor, each)


def undo_by_key(actor: Actor, event: Event, key: str, registration_ids: Collection[int]) -> None:
    """Undo these people's payments that were recorded under one key. Money that has since been paid out stays."""
    require(actor, event, Staff.ORGANISER)
    theirs = _standing(lock(event)).filter_by(key=key).where(Payment.registration_id.in_(registration_ids))
    for payment in session.scalars(theirs).all():
        if _is_covered(payment):
            _reverse(actor, payment)


def _standing(event: Event) -> sa.Select[Payment]:
    return sa.select(Payment).filter_by(event_id=event.id).where(payments.is_not_undone()).order_by(Payment.id)


def _is_covered(payment: Payment) -> bool:
    """Whether the payer would still have paid 0 or more without it."""
    if payment.registration_id:
        lock(session.get_one(Registration, payment.registration_id))
    same_payer = {"registration_id": payment.registration_id, "erased_payer_id": payment.erased_payer_id}
    paid = sa.select(sa.func.sum(Payment.amount)).filter_by(event_id=payment.event_id, **same_payer)
    return session.scalars(paid).one() >= payment.amount


def _reverse(actor: Actor, payment: Payment) -> None:
    payer = {column: getattr(payment, column) for column in ("event_id", "registration_id", "erased_payer_id")}
    add(Payment(**payer, amount=-payment.amount, reverses_id=payment.id, recorded_by_id=actor.id))
    if payment.registration_id:
        log_act("payment.undone", actor, session.get_one(Registration, payment.registration_id), amount=payment.amount)
    else:
        audit.record("payment.undone", actor.id, event_id=payment.event_id, amount=payment.amount)
