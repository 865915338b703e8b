"""Amounts that depend on a date: a ticket's later prices, instalments and cancellation fees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from larp.database import Json
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration import money

MOST_STEPS = 12


@dataclass(frozen=True)
class PriceStep:
    """An amount, or a percentage of a price. Without a day it holds from the start."""

    day: date | None = None
    amount: int = 0
    percent: int = 0

    def of(self, price: int) -> int:
        """Return its part of a price, rounded down and never more than the whole."""
        return min(price, self.amount + price * self.percent // 100)


def read_steps(stored: Sequence[Json] | None) -> list[PriceStep]:
    return [
        PriceStep(each["day"] and date.fromisoformat(each["day"]), each["amount"], each["percent"])
        for each in stored or ()
    ]


def store_steps(steps: Iterable[PriceStep]) -> list[Json]:
    """Return them for a JSON column, earliest first."""
    return [
        {"day": each.day and each.day.isoformat(), "amount": each.amount, "percent": each.percent}
        for each in sorted(steps, key=lambda each: each.day or date.min)
    ]


def check_steps(steps: Sequence[PriceStep], currency: money.Currency) -> None:
    if sum(each.day is not None for each in steps) > MOST_STEPS:
        raise Refused(_("There can be at most %(most)s dates.", most=MOST_STEPS))
    if len({each.day for each in steps}) < len(steps):
        raise Refused(_("Two rows have the same date. Keep one of them."))
    for each in steps:
        money.check_range(each.amount, currency)
        if not 0 <= each.percent <= 100:
            raise Refused(_("A percentage is from 0 to 100."))


def shift_steps(stored: Sequence[Json], by: timedelta) -> list[Json]:
    return store_steps(replace(each, day=each.day and each.day + by) for each in read_steps(stored))


def step_on(steps: Sequence[PriceStep], day: date) -> PriceStep | None:
    """Return the latest step that has begun by this day."""
    return next((each for each in reversed(steps) if (each.day or day) <= day), None)


def today_at(event: Event) -> date:
    return event.local(clock.now()).date()
