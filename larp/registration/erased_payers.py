"""The money of people who have erased their accounts, which stays in the books under their reference."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp.database import add, session
from larp.events.models import Event
from larp.registration import payments
from larp.registration.charges import charge_lines
from larp.registration.models import ErasedPayer, Payment, Registration
from larp.registration.money_models import Charge, ChargeKind
from larp.registration.payments import Balance
from larp.registration.terms import terms_of


def keep_without_person(registration: Registration) -> None:
    """Before an erasure, put a person's entries under their reference alone. A note or a code may name them."""
    theirs = payments.payments_of(registration)
    if theirs or payments.balance_of(registration).due:
        kept = {key: getattr(registration, key) for key in ("event_id", "ticket_type_id", "cancellation_fee")}
        payer = add(ErasedPayer(**kept, reference=payments.reference_of(registration.id)))
        for payment in theirs:
            payment.registration_id, payment.erased_payer_id, payment.note, payment.key = None, payer.id, "", None
        label = sa.case((Charge.kind == ChargeKind.DISCOUNT, ""), else_=Charge.label)
        charged = sa.update(Charge).filter_by(registration_id=registration.id)
        session.execute(charged.values(registration_id=None, erased_payer_id=payer.id, label=label))


def list_with_balances(event: Event) -> Sequence[tuple[ErasedPayer, Balance]]:
    due, paid = (
        sa.select(sa.func.coalesce(sa.func.sum(entry.amount), 0))
        .where(entry.erased_payer_id == ErasedPayer.id)
        .scalar_subquery()
        for entry in (Charge, Payment)
    )
    query = sa.select(ErasedPayer, due, paid).where(ErasedPayer.event_id == event.id).order_by(ErasedPayer.id)
    return [(payer, Balance(*amounts)) for payer, *amounts in session.execute(query)]


def statement_of_erased(event: Event, payer: ErasedPayer) -> payments.Statement:
    lines, entries = charge_lines(payer, names_options=False), payments.payments_of(payer)
    balance = Balance(sum(each.amount for each in lines), sum(each.amount for each in entries))
    return payments.Statement(terms_of(event), payer.reference, balance, lines, entries)
