"""What people owe and have paid. Payments are recorded here, never taken."""

import re
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import aliased, joinedload

from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.registration import mails, money
from larp.registration.form_models import Answer, PickedOption
from larp.registration.history import log_act
from larp.registration.lookup import name_matches
from larp.registration.models import Payment, Registration, SignupTerms, Status, TicketType
from larp.registration.terms import is_upcoming, terms_of

BETWEEN_REMINDERS = timedelta(days=1)
# How the keys of a door's payment and of a handover's two sides begin.
DOOR_KEY, HANDOVER_KEY = "door:", "handover:"


def whole_price() -> sa.ColumnElement[int]:
    """For a query on ``Registration``: what the ticket and extras cost, whether or not they have a place yet."""
    list_price = sa.select(TicketType.price).where(TicketType.id == Registration.ticket_type_id)
    extras = (
        sa.select(sa.func.coalesce(sa.func.sum(PickedOption.price), 0))
        .join(Answer, Answer.id == PickedOption.answer_id)
        .where(Answer.registration_id == Registration.id)
    )
    price = sa.func.coalesce(Registration.price, list_price.correlate(Registration).scalar_subquery())
    return price + extras.correlate(Registration).scalar_subquery()


def amount_due() -> sa.ColumnElement[int]:
    """For a query on ``Registration``: the ticket and extras of someone with a place, and 0 for anyone else."""
    return sa.case((Registration.status == Status.CONFIRMED, whole_price()), else_=0)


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


def ticket_price(registration: Registration) -> int:
    return registration.ticket_type.price if registration.price is None else registration.price


def charges(registration: Registration) -> list[tuple[str, int]]:
    """The ticket, then each extra that costs something."""
    picks = (
        sa.select(PickedOption.label, PickedOption.price)
        .join(Answer)
        .where(PickedOption.price > 0, Answer.registration_id == registration.id)
        .order_by(PickedOption.id)
    )
    extras = [(label, price) for label, price in session.execute(picks)]
    return [(registration.ticket_type.name, ticket_price(registration)), *extras]


def payments_of(registration: Registration) -> Sequence[Payment]:
    return session.scalars(sa.select(Payment).filter_by(registration_id=registration.id).order_by(Payment.id)).all()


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
    terms: SignupTerms
    reference: str
    balance: Balance
    charges: list[tuple[str, int]]
    payments: Sequence[Payment]


def statement_of(registration: Registration) -> Statement:
    return Statement(
        terms_of(registration.event),
        reference_of(registration.id),
        balance_of(registration),
        charges(registration),
        payments_of(registration),
    )


def record_payment(
    actor: Actor, registration: Registration, amount: int, *, note: str = "", key: str | None = None
) -> Payment:
    """Record money received, or given back when negative. The same ``key`` records it once. The door cannot refund."""
    require(actor, registration.event, *([Staff.ORGANISER] if amount < 0 else [Staff.ORGANISER, Staff.DOOR]))
    lock(registration)
    if key and (earlier := session.scalar(sa.select(Payment).filter_by(registration_id=registration.id, key=key))):
        if earlier.amount != amount:
            raise Conflict(_("This was already recorded with another amount. Reload the page to record a new one."))
        return earlier
    check_amount(amount, balance_of(registration), terms_of(registration.event).currency)
    log_act("payment.refunded" if amount < 0 else "payment.recorded", actor, registration, amount=amount)
    payer = {"event_id": registration.event_id, "registration_id": registration.id}
    return add(Payment(**payer, amount=amount, note=note, key=key or None, recorded_by_id=actor.id))


def check_amount(amount: int, balance: Balance, currency: money.Currency) -> None:
    if not money.check_range(abs(amount), currency, field="amount"):
        raise Refused(_("The amount must be more than 0."), field="amount")
    if amount < 0 and balance.paid < -amount:
        paid = money.format_amount(balance.paid, currency)
        raise Refused(_("A refund cannot be more than the %(paid)s paid.", paid=paid), field="amount")


def set_price(actor: Actor, registration: Registration, price: int | None) -> None:
    """Give one person's ticket a price of its own, or with None its type's."""
    require(actor, registration.event, Staff.ORGANISER)
    if price is not None:
        money.check_range(price, terms_of(registration.event).currency, field="price")
    if (lock(registration).price, registration.price_is_old) != (price, False):
        registration.price, registration.price_is_old = price, False
        log_act("payment.price-set", actor, registration, amount=ticket_price(registration))


def transfer_payments(giver: Registration, taker: Registration) -> None:
    """What was paid for a ticket goes with it. What was paid beyond its price stays with the giver, to be refunded."""
    if (amount := min(balance_of(giver).paid, ticket_price(giver))) > 0:
        both = {"event_id": giver.event_id, "key": HANDOVER_KEY + secrets.token_hex(8)}
        add(Payment(**both, registration_id=giver.id, amount=-amount, note=_("Passed on with the ticket")))
        add(Payment(**both, registration_id=taker.id, amount=amount, note=_("Came with the ticket")))


def remind(actor: Actor, event: Event, *conditions: sa.ColumnElement[bool]) -> int:
    """Mail those who owe money, at most once a day each. Gives how many were written to."""
    require(actor, event, Staff.ORGANISER)
    currency, now = terms_of(lock(event)).currency, clock.now()
    rested = Registration.reminded_at.is_(None) | (Registration.reminded_at < now - BETWEEN_REMINDERS)
    owing = sa.select(Registration, amount_due() - amount_paid()).options(joinedload(Registration.account))
    late = session.execute(owing.where(Registration.event_id == event.id, owes_money(), rested, *conditions)).all()
    for registration, owed in late:
        registration.reminded_at = now
        mails.payment_reminder(registration, money.format_amount(owed, currency))
        log_act("payment.reminded", actor, registration)
    return len(late)


def remind_overdue(actor: Actor, event: Event) -> None:
    """Send the one automatic reminder to those whose payment is overdue."""
    if is_upcoming(event) and (days := terms_of(event).remind_after_days):
        late = Registration.confirmed_at < clock.now() - timedelta(days=days)
        remind(actor, event, late, Registration.reminded_at.is_(None))
