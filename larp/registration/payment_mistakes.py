"""Asking about a payment that looks wrong, and correcting or undoing one that was."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import Json, add, has_rows, insert, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration import money, payments
from larp.registration.models import ErasedPayer, Payment, PaymentMethod, Registration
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
    require(actor, event, *BOOKKEEPERS, *([Staff.DOOR] if is_own else []))
    lock(event)
    if lock(payment).reverses_id:
        raise Conflict(_("This entry undoes another. Record the payment again instead."))
    is_handover = payment.method is PaymentMethod.HANDOVER
    sides = Payment.key == payment.key if is_handover and payment.key else Payment.id == payment.id
    entries = session.scalars(_standing(event).where(sides)).all()
    if is_handover and len(entries) == 1:
        raise Conflict(_("The other person in this handover has erased their account. Record a refund instead."))
    if not all(_is_covered(each) for each in entries):
        raise Conflict(_("This money has since been refunded or passed on with the ticket. Undo that first."))
    for each in entries:
        add(Payment(**_opposite(actor, each)))
        payments.log_payment("payment.undone", actor, payer_of(each), each.amount)


def undo_payments(actor: Actor, event: Event, mistakes: Sequence[Payment], *, free_keys: bool = False) -> list[Payment]:
    """Undo many entries in a few queries. Gives those that stay, because the money has since been paid out.

    With ``free_keys``, the same ``outside_key`` can be recorded again, as when a statement is uploaded anew.
    """
    require(actor, event, *BOOKKEEPERS)
    standing = session.scalars(_standing(lock(event)).where(Payment.id.in_([each.id for each in mistakes]))).all()
    theirs = Registration.id.in_({each.registration_id for each in standing})
    people = sa.select(Registration.id, Registration.account_id).where(theirs).order_by(Registration.id)
    accounts: dict[int | None, int] = dict(session.execute(people.with_for_update(key_share=True)).all())
    payer = Payment.registration_id, Payment.erased_payer_id
    sums = sa.select(*payer, sa.func.sum(Payment.amount)).filter_by(event_id=event.id).group_by(*payer)
    paid = {(person, erased): amount for person, erased, amount in session.execute(sums)}
    undone, staying, subjects = [], [], defaultdict(list)
    for each in sorted(standing, key=lambda each: each.amount):
        if paid[each.registration_id, each.erased_payer_id] < each.amount:
            staying.append(each)
            continue
        paid[each.registration_id, each.erased_payer_id] -= each.amount
        undone.append(each)
        if each.registration_id:
            subjects[each.amount].append(accounts[each.registration_id])
        else:
            audit.record("payment.undone", actor.id, event_id=event.id, amount=each.amount)
    insert(Payment, [_opposite(actor, each) for each in undone])
    for amount, account_ids in subjects.items():
        audit.record_for_each("payment.undone", actor.id, account_ids, event_id=event.id, amount=amount)
    if free_keys:
        freed = {each.id for each in mistakes} - {each.id for each in staying}
        session.execute(sa.update(Payment).where(Payment.id.in_(freed)).values(outside_key=None))
    return staying


def undo_by_key(actor: Actor, event: Event, key: str, registration_ids: Collection[int]) -> None:
    """Undo these people's payments that were recorded under one key. Money that has since been paid out stays."""
    theirs = _standing(event).filter_by(key=key).where(Payment.registration_id.in_(registration_ids))
    undo_payments(actor, event, session.scalars(theirs).all())


def correct_payment(actor: Actor, event: Event, payment: Payment, right: payments.NewPayment) -> Payment:
    """Replace an entry by its opposite and the right one, which may be another person's and takes its outside key."""
    require(actor, event, *BOOKKEEPERS)
    require_correctable(lock(event), payment)
    columns = right.columns(actor) | {"outside_key": lock(payment).outside_key}
    if all(getattr(payment, column) == value for column, value in columns.items() if column != "recorded_by_id"):
        return payment
    wrong_payer = payer_of(payment)
    paid = {
        each: sum(entry.amount for entry in payments.payments_of(lock(each))) for each in (wrong_payer, right.payer)
    }
    paid[wrong_payer] -= payment.amount
    payments.check_amount(right.amount, paid[right.payer], terms_of(event).currency)
    paid[right.payer] += right.amount
    if paid[wrong_payer] < 0:
        raise Conflict(_("This money has since been refunded or passed on with the ticket. Undo that first."))
    payment.outside_key = None
    session.flush()
    corrected = Payment(**columns)
    session.add_all([Payment(**_opposite(actor, payment)), corrected])
    session.flush()
    payments.log_payment("payment.undone", actor, wrong_payer, payment.amount)
    payments.log_payment("payment.corrected", actor, right.payer, right.amount)
    return corrected


def require_correctable(event: Event, payment: Payment) -> None:
    if payment.method is PaymentMethod.HANDOVER:
        raise Conflict(_("This money went with a ticket. It can be undone, but not corrected."))
    if not has_rows(_standing(event).filter_by(id=payment.id)):
        raise Conflict(_("This entry has already been corrected or undone."))


def _standing(event: Event) -> sa.Select[Payment]:
    return sa.select(Payment).filter_by(event_id=event.id).where(payments.is_not_undone()).order_by(Payment.id)


def payer_of(payment: Payment) -> payments.Payer:
    if payment.registration_id:
        return session.get_one(Registration, payment.registration_id)
    return session.get_one(ErasedPayer, payment.erased_payer_id)


def _is_covered(payment: Payment) -> bool:
    """Whether the payer would still have paid 0 or more without it."""
    return sum(each.amount for each in payments.payments_of(lock(payer_of(payment)))) >= payment.amount


def _opposite(actor: Actor, payment: Payment) -> Json:
    same = ("event_id", "registration_id", "erased_payer_id", "paid_on", "method")
    undoing = {"amount": -payment.amount, "reverses_id": payment.id, "recorded_by_id": actor.id}
    return {column: getattr(payment, column) for column in same} | undoing
