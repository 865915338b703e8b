"""When what is owed falls due: a deposit, instalments, and the rest."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from larp.events.models import Event
from larp.registration.models import Registration, SignupTerms
from larp.registration.price_steps import PriceStep, read_steps, today_at
from larp.registration.terms import terms_of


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

    def due_now_of(self, due: sa.ColumnElement[int]) -> sa.ColumnElement[int]:
        """``due_by`` today, in SQL."""
        share = self._share_by(self.today)
        if share.percent >= 100:
            return due
        part = share.amount + sa.cast(due, sa.BigInteger) * share.percent // 100
        return sa.case((part < due, part), else_=due)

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
        pay_by, due_now = unpaid[0].pay_by, self.due_by(due, self.today) - paid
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
