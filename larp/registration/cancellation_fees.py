"""What is kept of someone's money when they give up a place."""

from collections.abc import Sequence

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.registration import money, payments
from larp.registration.models import SIGNED_UP, Registration, SignupTerms, Status
from larp.registration.price_steps import PriceStep, check_steps, read_steps, step_on, store_steps, today_at
from larp.registration.terms import terms_of


def set_policy(actor: Actor, event: Event, steps: Sequence[PriceStep], *, for_everyone: bool = False) -> None:
    """Set the fees by date. Whoever has signed up pays no more than the fees that they saw, unless ``for_everyone``."""
    require(actor, event, *BOOKKEEPERS)
    terms = terms_of(lock(event))
    check_steps(steps, terms.currency)
    people, fees = sa.update(Registration).filter_by(event_id=event.id), store_steps(steps)
    if for_everyone:
        session.execute(people.where(Registration.agreed_fees.is_not(None)).values(agreed_fees=None))
    elif fees != terms.cancellation_fees:
        saw_the_old = Registration.status.in_(SIGNED_UP), Registration.agreed_fees.is_(None)
        session.execute(people.where(*saw_the_old).values(agreed_fees=terms.cancellation_fees))
    terms.cancellation_fees = fees
    audit.record("event.cancellation-fees", actor.id, event_id=event.id)


def fee_today(registration: Registration) -> int:
    """Return the most that is kept if they cancel today. What they give to sponsor others is never part of it."""
    if registration.status is not Status.CONFIRMED or not (terms := terms_of(registration.event)).cancellation_fees:
        return 0
    ahead = fees_ahead(registration, terms, payments.balance_of(registration).due)
    return ahead[0].amount if ahead and ahead[0].day is None else 0


def fees_ahead(registration: Registration, terms: SignupTerms, total: int) -> list[PriceStep]:
    """Return this person's fee today, which has no day, and each later change of it. No fee at all gives none."""
    policies, today = [read_steps(terms.cancellation_fees)], today_at(registration.event)
    if registration.agreed_fees is not None and registration.status in SIGNED_UP:
        policies.append(read_steps(registration.agreed_fees))
    days = sorted({step.day for steps in policies for step in steps if step.day and step.day > today})
    found, before, price = [], 0, total - registration.sponsorship
    for day in (None, *days):
        if (fee := min((step_on(steps, day or today) or PriceStep()).of(price) for steps in policies)) != before:
            found.append(PriceStep(day, before := fee))
    return found


def set_fee(actor: Actor, payer: payments.Payer, fee: int) -> None:
    """Change or waive what is kept from someone who has no place."""
    event = session.get_one(Event, payer.event_id)
    require(actor, event, *BOOKKEEPERS)
    money.check_range(fee, terms_of(lock(event)).currency, field="fee")
    if lock(payer).cancellation_fee != fee:
        payer.cancellation_fee = fee
        payments.log_payment("payment.fee-set", actor, payer, fee)
