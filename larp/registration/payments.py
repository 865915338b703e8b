"""What people owe and have paid. Every amount is a sum over the ledger's charges or its payments."""

import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeAlias

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp import audit
from larp.accounts.models import Actor
from larp.database import Json, add, insert, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from larp.registration import money
from larp.registration.charges import ChargeLine, charge_lines
from larp.registration.instalments import Instalment, NextPayment, plan_of
from larp.registration.lookup import name_matches
from larp.registration.models import ErasedPayer, Payment, PaymentMethod, Registration, SignupTerms, Status
from larp.registration.money_models import Charge
from larp.registration.price_steps import today_at
from larp.registration.prices import ticket_price
from larp.registration.terms import terms_of

# How the keys of a door's payment and of a handover's two sides begin.
DOOR_KEY, HANDOVER_KEY = "door:", "handover:"
Payer: TypeAlias = Registration | ErasedPayer


def amount_due() -> sa.ColumnElement[int]:
    """For a query on ``Registration``: the sum of the ledger's charges."""
    due = sa.select(sa.func.coalesce(sa.func.sum(Charge.amount), 0)).where(Charge.registration_id == Registration.id)
    return due.correlate(Registration).scalar_subquery()


def amount_due_now(event: Event) -> sa.ColumnElement[int]:
    """For a query on ``Registration``: as much of ``amount_due`` as has fallen due by today, paid or not."""
    return plan_of(event).due_now_of(amount_due(), Registration.pay_by)


def amount_paid() -> sa.ColumnElement[int]:
    """For a query on ``Registration``: payments less refunds."""
    paid = sa.select(sa.func.coalesce(sa.func.sum(Payment.amount), 0)).where(Payment.registration_id == Registration.id)
    return paid.correlate(Registration).scalar_subquery()


def is_not_undone() -> sa.ColumnElement[bool]:
    """For a query on ``Payment``: it is not undone, and undoes no other."""
    reversal = aliased(Payment)
    return Payment.reverses_id.is_(None) & ~sa.exists().where(reversal.reverses_id == Payment.id)


def owes_money() -> sa.ColumnElement[bool]:
    return amount_due() > amount_paid()


def has_overpaid() -> sa.ColumnElement[bool]:
    return amount_due() < amount_paid()


@dataclass(frozen=True)
class Balance:
    due: int
    paid: int

    @property
    def owed(self) -> int:
        return max(0, self.due - self.paid)

    @property
    def overpaid(self) -> int:
        return max(0, self.paid - self.due)


def balances(registration_ids: Collection[int]) -> dict[int, Balance]:
    query = sa.select(Registration.id, amount_due(), amount_paid()).where(Registration.id.in_(registration_ids))
    return {registration_id: Balance(due, paid) for registration_id, due, paid in session.execute(query)}


def balance_of(registration: Registration) -> Balance:
    balance = sa.select(amount_due(), amount_paid()).where(Registration.id == registration.id)
    return Balance(*session.execute(balance).one())


def amounts_owed(registration_ids: Collection[int]) -> dict[int, int]:
    """What each still has to pay, which is never below 0."""
    return {registration_id: balance.owed for registration_id, balance in balances(registration_ids).items()}


def payments_of(payer: Payer) -> Sequence[Payment]:
    return session.scalars(sa.select(Payment).filter_by(**payer_columns(payer)).order_by(Payment.id)).all()


def payer_columns(payer: Payer) -> dict[str, int | None]:
    """Return the columns by which an entry of the ledger belongs to this payer."""
    is_erased = isinstance(payer, ErasedPayer)
    return {
        "event_id": payer.event_id,
        "registration_id": None if is_erased else payer.id,
        "erased_payer_id": payer.id if is_erased else None,
    }


def reference_of(registration_id: int) -> str:
    """An ISO 11649 creditor reference, whose check digits catch a slip of the hand."""
    digits = f"{registration_id:04}"
    # The standard appends "RF00", with its letters written as numbers.
    return f"RF{98 - int(digits + '271500') % 97:02}{digits}"


def named_in(text: str) -> sa.ColumnElement[bool]:
    """Holds for those with this in their name, or whose reference is in it, as in a line of a bank statement."""
    # A bank may space a reference out, and run other digits on after it.
    runs = re.findall(r"RF([0-9]{6,11})", "".join(text.split()).upper())
    starts = (run[:length] for run in runs for length in range(6, len(run) + 1))
    ids = [int(start[2:]) for start in starts if reference_of(int(start[2:])) == f"RF{start}"]
    return Registration.id.in_(ids) | name_matches(text)


def payers(event: Event, condition: sa.ColumnElement[bool]) -> sa.Select[Registration]:
    query = sa.select(Registration).filter_by(event_id=event.id).where(condition)
    return query.order_by(Registration.folded_name, Registration.id)


@dataclass(frozen=True)
class Statement:
    """One person's money. ``next_payment`` is what to ask them for, and is None when they owe nothing."""

    terms: SignupTerms
    reference: str
    balance: Balance
    charges: list[ChargeLine]
    payments: Sequence[Payment]
    instalments: Sequence[Instalment] = ()
    next_payment: NextPayment | None = None


def statement_of(registration: Registration, *, names_options: bool = True) -> Statement:
    terms, entries = terms_of(registration.event), payments_of(registration)
    lines = charge_lines(registration, names_options=names_options)
    due, paid = sum(each.amount for each in lines), sum(each.amount for each in entries)
    plan, reference = plan_of(registration.event, terms), reference_of(registration.id)
    instalments = plan.instalments(registration, due, paid) if registration.status is Status.CONFIRMED else []
    upcoming = plan.next_payment(registration, due, paid)
    return Statement(terms, reference, Balance(due, paid), lines, entries, instalments, upcoming)


def record_payment(
    actor: Actor,
    payer: Payer,
    amount: int,
    *,
    paid_on: date | None = None,
    method: PaymentMethod = PaymentMethod.OTHER,
    note: str = "",
    key: str | None = None,
    outside_key: str | None = None,
) -> Payment:
    """Record money received, or given back when negative. The door cannot refund.

    The same ``key`` records it once for this person. The same ``outside_key`` records it once at the event, and gives
    the earlier entry even if that has since been corrected or undone.
    """
    event = session.get_one(Event, payer.event_id)
    require(actor, event, *BOOKKEEPERS, *([] if amount < 0 else [Staff.DOOR]))
    if outside_key and (earlier := find_by_outside_keys(lock(event), [outside_key]).get(outside_key)):
        return earlier
    entries = payments_of(lock(payer))
    if key and (earlier := next((each for each in entries if each.key == key), None)):
        if earlier.amount != amount:
            raise Conflict(_("This was already recorded with another amount. Reload the page to record a new one."))
        return earlier
    check_amount(amount, sum(each.amount for each in entries), terms_of(event).currency)
    log_payment("payment.refunded" if amount < 0 else "payment.recorded", actor, payer, amount)
    payment = NewPayment(payer, amount, paid_on or today_at(event), method, note, outside_key)
    return add(Payment(**payment.columns(actor), key=key or None))


@dataclass(frozen=True)
class NewPayment:
    payer: Payer
    amount: int
    paid_on: date
    method: PaymentMethod
    note: str = ""
    outside_key: str | None = None

    def columns(self, actor: Actor) -> Json:
        # A note may name the payer.
        note = "" if isinstance(self.payer, ErasedPayer) else self.note
        own = {key: getattr(self, key) for key in ("amount", "paid_on", "method", "outside_key")}
        return {**payer_columns(self.payer), **own, "note": note, "recorded_by_id": actor.id}


def record_payments(actor: Actor, event: Event, received: Sequence[NewPayment]) -> list[NewPayment]:
    """Record many payments in a few queries. Gives those that are new: a known ``outside_key`` is left out."""
    require(actor, event, *BOOKKEEPERS)
    currency = terms_of(lock(event)).currency
    known = set(find_by_outside_keys(event, [each.outside_key for each in received if each.outside_key]))
    new, subjects = [], defaultdict(list)
    for each in received:
        if each.outside_key not in known:
            check_amount(each.amount, 0, currency)
            known.update(filter(None, [each.outside_key]))
            new.append(each)
            if isinstance(each.payer, Registration):
                subjects[each.amount].append(each.payer.account_id)
            else:
                log_payment("payment.recorded", actor, each.payer, each.amount)
    insert(Payment, [each.columns(actor) for each in new])
    for amount, account_ids in subjects.items():
        audit.record_for_each("payment.recorded", actor.id, account_ids, event_id=event.id, amount=amount)
    return new


def find_by_outside_keys(event: Event, keys: Collection[str]) -> dict[str, Payment]:
    found = sa.select(Payment).filter_by(event_id=event.id).where(Payment.outside_key.in_(keys))
    return {each.outside_key or "": each for each in session.scalars(found)}


def log_payment(action: str, actor: Actor, payer: Payer, amount: int) -> None:
    subject_id = payer.account_id if isinstance(payer, Registration) else None
    audit.record(action, actor.id, subject_id=subject_id, event_id=payer.event_id, amount=amount)


def check_amount(amount: int, paid: int, currency: money.Currency) -> None:
    if not money.check_range(abs(amount), currency, field="amount"):
        raise Refused(_("The amount must be more than 0."), field="amount")
    if amount < 0 and paid < -amount:
        most = money.format_amount(paid, currency)
        raise Refused(_("A refund cannot be more than the %(paid)s paid.", paid=most), field="amount")


def transfer_payments(giver: Registration, taker: Registration) -> None:
    """What was paid for a ticket goes with it. What was paid beyond its price stays with the giver, to be refunded."""
    if (amount := min(balance_of(giver).paid, ticket_price(giver))) > 0:
        both = {"event_id": giver.event_id, "key": HANDOVER_KEY + secrets.token_hex(8)}
        both |= {"method": PaymentMethod.HANDOVER, "paid_on": today_at(giver.event)}
        add(Payment(**both, registration_id=giver.id, amount=-amount, note=_en("Passed on with the ticket")))
        add(Payment(**both, registration_id=taker.id, amount=amount, note=_en("Came with the ticket")))
