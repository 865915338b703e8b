"""When what is owed falls due: a deposit, instalments, and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import BOOKKEEPERS, require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration.history import log_act
from larp.registration.models import Registration, SignupTerms
from larp.registration.money_models import LapseWarning
from larp.registration.price_steps import PriceStep, check_steps, read_steps, store_steps, today_at
from larp.registration.terms import terms_of

MOST_DAYS = 365


class Instalment(NamedTuple):
    amount: int
    # What is still to pay of it. Payments go to the earliest first.
    left: int
    # It is due from this day, or with None from getting a place.
    due_on: date | None
    # The last day to pay it, which is later for someone who has only just got a place. None if no day was given.
    pay_by: date | None


class NextPayment(NamedTuple):
    amount: int
    pay_by: date | None
    is_due: bool
    is_late: bool


@dataclass(frozen=True)
class PaymentPlan:
    """An event's plan as it stands today. Without ``rest_due_on``, everything is due on getting a place."""

    event: Event
    today: date
    steps: list[PriceStep]
    rest_due_on: date | None
    days_to_pay: int

    def due_by(self, due: int, day: date) -> int:
        """Return how much of a whole amount has fallen due by this day."""
        return self._share_by(day).of(due)

    def due_now_of(
        self, due: sa.ColumnElement[int], pay_by: sa.SQLColumnExpression[date | None]
    ) -> sa.ColumnElement[int]:
        """``due_by`` today in SQL, and 0 for someone whose ``pay_by`` gives them more time."""
        share = self._share_by(self.today)
        part = share.amount + sa.cast(due, sa.BigInteger) * share.percent // 100
        parts = [] if share.percent >= 100 else [(part < due, part)]
        return sa.case((pay_by > self.today, 0), *parts, else_=due)

    def instalments(self, registration: Registration | None, due: int, paid: int = 0) -> list[Instalment]:
        """Split an amount by the plan, for this person or for one who gets a place today."""
        since = registration and registration.confirmed_at
        earliest = self.event.local(since).date() if since else self.today
        earliest = max(earliest, min(earliest + timedelta(days=self.days_to_pay), self.event.first_day))
        more_time = (registration and registration.pay_by) or date.min
        days = [*dict.fromkeys([*(each.day for each in self.steps), self.rest_due_on])]
        found, before = [], 0
        for day in days:
            if (so_far := self.due_by(due, day or date.min)) > before:
                has_day = day or self.days_to_pay or more_time > date.min
                pay_by = max(day or earliest, earliest, more_time) if has_day else None
                found.append(Instalment(so_far - before, max(0, so_far - max(before, paid)), day, pay_by))
                before = so_far
        return found

    def next_payment(self, registration: Registration, due: int, paid: int) -> NextPayment | None:
        """Return all that is due and unpaid, or else the next instalment. None when nothing is left to pay."""
        unpaid = [each for each in self.instalments(registration, due, paid) if each.left]
        if not unpaid:
            return None
        has_more_time = (registration.pay_by or self.today) > self.today
        pay_by, due_now = unpaid[0].pay_by, 0 if has_more_time else self.due_by(due, self.today) - paid
        together = sum(each.left for each in unpaid if each.pay_by == pay_by)
        return NextPayment(max(due_now, together), pay_by, due_now > 0, pay_by is not None and pay_by < self.today)

    def _share_by(self, day: date) -> PriceStep:
        if self.rest_due_on is None or self.rest_due_on <= day:
            return PriceStep(percent=100)
        passed = [each for each in self.steps if (each.day or day) <= day]
        return PriceStep(None, sum(each.amount for each in passed), sum(each.percent for each in passed))


def plan_of(event: Event, terms: SignupTerms | None = None) -> PaymentPlan:
    terms = terms or terms_of(event)
    return PaymentPlan(event, today_at(event), read_steps(terms.instalments), terms.rest_due_on, terms.days_to_pay)


def set_plan(
    actor: Actor, event: Event, steps: Sequence[PriceStep], *, rest_due_on: date | None, days_to_pay: int
) -> None:
    """Set when everyone's money falls due. A step with no day is the deposit."""
    require(actor, event, *BOOKKEEPERS)
    terms = terms_of(lock(event))
    check_steps(steps, terms.currency)
    if steps and rest_due_on is None:
        raise Refused(_("Say when the rest is due."), field="rest_due_on")
    if rest_due_on and any(each.day and each.day >= rest_due_on for each in steps):
        raise Refused(_("The rest is due after the last instalment."), field="rest_due_on")
    if sum(each.percent for each in steps) > 100:
        raise Refused(_("The parts add up to more than the whole price."))
    if not (least := int(terms.lapse_after_days > 0)) <= days_to_pay <= MOST_DAYS:
        raise Refused(_("Give from %(least)s to %(most)s days.", least=least, most=MOST_DAYS), field="days_to_pay")
    terms.instalments, terms.rest_due_on, terms.days_to_pay = store_steps(steps), rest_due_on, days_to_pay
    audit.record("event.instalments", actor.id, event_id=event.id)


def give_time(actor: Actor, registration: Registration, until: date | None) -> None:
    """Let one person pay by this day whatever falls due before it. Any warning to them is withdrawn."""
    require(actor, registration.event, *BOOKKEEPERS)
    lock(registration.event)
    if lock(registration).pay_by != until:
        if until and until < today_at(registration.event):
            raise Refused(_("That day has passed."), field="pay_by")
        registration.pay_by = until
        session.execute(sa.delete(LapseWarning).filter_by(registration_id=registration.id))
        log_act("payment.time-given", actor, registration)
