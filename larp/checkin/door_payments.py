"""Money taken at the door. Door staff are never told what someone owes, only what they took themselves."""

from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.checkin.acts import AT_THE_DOOR
from larp.checkin.models import DoorAct, DoorTrouble
from larp.database import session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _en
from larp.registration import money, payments
from larp.registration.form_models import Question, QuestionOption
from larp.registration.instalments import plan_of
from larp.registration.models import Payment, PaymentMethod, Registration, TicketType
from larp.registration.payment_mistakes import doubt_about, undo_payment
from larp.registration.price_steps import read_steps
from larp.registration.terms import terms_of


class DoubtfulPayment(Conflict):
    """The payment is recorded only if the volunteer says that it is right."""


@dataclass(frozen=True)
class DoorPayment:
    person: int | None
    # Of the act, by which it can be undone.
    nonce: str
    amount: str


def take_payment(actor: Actor, act: DoorAct, registration: Registration, typed: str, *, sure: bool) -> None:
    """Record money taken at the door. A doubtful sum that was taken offline is kept, and the organiser is told."""
    amount = money.parse_amount(typed, terms_of(registration.event).currency)
    if doubt := doubt_about(registration, amount):
        if act.offline:
            act.trouble, act.refusal = DoorTrouble.PAID_TWICE, doubt
        elif not sure:
            raise DoubtfulPayment(doubt)
    day, key = registration.event.local(act.happened_at).date(), payments.DOOR_KEY + act.nonce
    payments.record_payment(
        actor, registration, amount, paid_on=day, method=PaymentMethod.CASH, note=_en("At the door"), key=key
    )


def undo_door_payment(actor: Actor, event: Event, taken: DoorAct) -> None:
    theirs = sa.select(Payment).filter_by(registration_id=taken.registration_id, key=payments.DOOR_KEY + taken.nonce)
    if payment := session.scalar(theirs):
        undo_payment(actor, event, payment)
    taken.undone, taken.trouble = True, None


def price_range(event: Event) -> dict[str, int]:
    """The least that is ever due and the most, by the listed prices. A phone with no signal goes by these."""
    listed = session.execute(sa.select(TicketType.price, TicketType.later_prices).filter_by(event_id=event.id))
    tickets = [each for price, later in listed for each in (price, *(step.amount for step in read_steps(later)))]
    options = session.scalars(sa.select(QuestionOption.price).join(Question).where(Question.event_id == event.id)).all()
    smallest = [*tickets, *options] if 0 in tickets else tickets
    plan = plan_of(event)
    return {
        "cheapest": plan.due_by(min(filter(None, smallest), default=0), plan.today),
        "dearest": max(tickets) + sum(options),
    }


def taken_by(actor: Actor, event: Event) -> list[DoorPayment]:
    require(actor, event, *AT_THE_DOOR)
    own = sa.select(Payment.registration_id, Payment.key, Payment.amount).filter_by(
        event_id=event.id, recorded_by_id=actor.id
    )
    found = session.execute(
        own.where(Payment.key.startswith(payments.DOOR_KEY), payments.is_not_undone()).order_by(Payment.id)
    )
    currency = terms_of(event).currency
    return [
        DoorPayment(person, (key or "").removeprefix(payments.DOOR_KEY), money.format_for_input(amount, currency))
        for person, key, amount in found
    ]
