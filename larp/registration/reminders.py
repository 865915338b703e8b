"""Reminding people to pay, at a bookkeeper's word or by the dates."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation import clock
from larp.registration import payment_mails, payments
from larp.registration.books_models import Checkout, CheckoutState
from larp.registration.history import log_act
from larp.registration.instalments import NextPayment, PaymentPlan, plan_of
from larp.registration.models import Registration
from larp.registration.terms import is_upcoming, terms_of

BETWEEN_REMINDERS = timedelta(days=1)
AUTOMATIC_NOTICE = timedelta(days=7)
LONGEST_NOTICE = timedelta(days=30)


class Debtor(NamedTuple):
    registration: Registration
    balance: payments.Balance
    upcoming: NextPayment


def debtors(plan: PaymentPlan, *conditions: sa.ColumnElement[bool]) -> list[Debtor]:
    """Return everyone with something left to pay, due yet or not, unless a slow payment of theirs is on its way."""
    slow = sa.exists().where(Checkout.registration_id == Registration.id, Checkout.state == CheckoutState.PROCESSING)
    owing = (
        sa.select(Registration, payments.amount_due(), payments.amount_paid())
        .where(Registration.event_id == plan.event.id, payments.owes_money(), ~slow, *conditions)
        .options(joinedload(Registration.account))
        .order_by(Registration.id)
        .execution_options(populate_existing=True)
    )
    return [
        Debtor(registration, payments.Balance(due, paid), upcoming)
        for registration, due, paid in session.execute(owing).all()
        if (upcoming := plan.next_payment(registration, due, paid))
    ]


def remind(actor: Actor, event: Event, *conditions: sa.ColumnElement[bool]) -> int:
    """Mail those with something due now or soon, at most once a day each. Gives how many were written to."""
    require(actor, event, *BOOKKEEPERS)
    plan = plan_of(lock(event))
    soon = plan.today + LONGEST_NOTICE
    owing = debtors(plan, _is_rested(), *conditions)
    owing = [each for each in owing if each.upcoming.is_due or (each.upcoming.pay_by or soon) <= soon]
    return _send(actor, event, owing)


def remind_overdue(actor: Actor, event: Event) -> None:
    """Send the automatic reminders whose day has come, if the event has them on."""
    require(actor, event, *BOOKKEEPERS)
    if is_upcoming(event) and (days := terms_of(event).remind_after_days):
        plan = plan_of(lock(event))
        _send(actor, event, [each for each in debtors(plan, _is_rested()) if _has_a_reminder_due(plan, each, days)])


def _has_a_reminder_due(plan: PaymentPlan, debtor: Debtor, days: int) -> bool:
    """A payment with a last day has one before that and one after. Any other has one, ``days`` from getting a place."""
    registration, balance, upcoming = debtor
    since = registration.confirmed_at or registration.created_at
    if upcoming.pay_by is None:
        return registration.reminded_at is None and since + timedelta(days=days) < clock.now()
    last_news = plan.event.local(registration.reminded_at or since).date()
    last_days: list[date] = [
        each.pay_by for each in plan.instalments(registration, balance.due, balance.paid) if each.left and each.pay_by
    ]
    gaps = -AUTOMATIC_NOTICE, timedelta(days=1)
    return any(last_news < day + gap <= plan.today for day in last_days for gap in gaps)


def _is_rested() -> sa.ColumnElement[bool]:
    return Registration.reminded_at.is_(None) | (Registration.reminded_at < clock.now() - BETWEEN_REMINDERS)


def _send(actor: Actor, event: Event, owing: Sequence[Debtor]) -> int:
    terms = terms_of(event)
    for registration, _balance, upcoming in owing:
        registration.reminded_at = clock.now()
        payment_mails.payment_reminder(registration, terms, upcoming, payments.reference_of(registration.id))
        log_act("payment.reminded", actor, registration)
    return len(owing)
