"""An event's totals, which count people who have erased their accounts too."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.registration import payments
from larp.registration.models import ErasedPayer, Payment, Registration
from larp.registration.payments import Balance
from larp.registration.terms import terms_of


def totals(event: Event) -> dict[str, int]:
    """What is ``due``, ``paid``, ``owed`` and ``overpaid``, over everyone."""
    figures = payments.amount_due().label("due"), payments.amount_paid().label("paid")
    due, paid = sa.select(*figures).where(Registration.event_id == event.id).subquery().c
    # People with the same figures are counted together, so few rows come back.
    groups = session.execute(sa.select(due, paid, sa.func.count()).group_by(due, paid))
    counted = [(Balance(row[0], row[1]), row[2]) for row in groups]
    counted += [(balance, 1) for _payer, balance in erased_payers(event)]
    names = ("due", "paid", "owed", "overpaid")
    return {name: sum(getattr(balance, name) * people for balance, people in counted) for name in names}


def keep_without_person(registration: Registration, *, still_due: bool) -> None:
    """Before an erasure, put a person's entries under their reference alone. A note may name them, so it goes."""
    theirs = payments.payments_of(registration)
    due = payments.balance_of(registration).due if still_due else 0
    if theirs or due:
        payer = add(
            ErasedPayer(event_id=registration.event_id, reference=payments.reference_of(registration.id), due=due)
        )
        for payment in theirs:
            payment.registration_id, payment.erased_payer_id, payment.note, payment.key = None, payer.id, "", None


def erased_payers(event: Event) -> Sequence[tuple[ErasedPayer, Balance]]:
    query = (
        sa.select(ErasedPayer, sa.func.coalesce(sa.func.sum(Payment.amount), 0))
        .where(ErasedPayer.event_id == event.id)
        .outerjoin(Payment, Payment.erased_payer_id == ErasedPayer.id)
        .group_by(ErasedPayer.id)
        .order_by(ErasedPayer.id)
    )
    return [(payer, Balance(payer.due, paid)) for payer, paid in session.execute(query)]


def statement_of_erased(event: Event, payer: ErasedPayer) -> payments.Statement:
    entries = session.scalars(sa.select(Payment).filter_by(erased_payer_id=payer.id).order_by(Payment.id)).all()
    balance = Balance(payer.due, sum(each.amount for each in entries))
    return payments.Statement(terms_of(event), payer.reference, balance, [(payer.reference, payer.due)], entries)


def record_for_erased(actor: Actor, event: Event, payer: ErasedPayer, amount: int) -> None:
    """Record a late payment, or when negative a refund, under an erased person's reference."""
    require(actor, event, Staff.ORGANISER)
    statement = statement_of_erased(event, lock(payer))
    payments.check_amount(amount, statement.balance, statement.terms.currency)
    add(Payment(event_id=event.id, erased_payer_id=payer.id, amount=amount, recorded_by_id=actor.id))
    audit.record("payment.refunded" if amount < 0 else "payment.recorded", actor.id, event_id=event.id, amount=amount)
