"""Amounts that depend on a date: a ticket's later prices, instalments and cancellation fees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from larp.database import Json
from larp.events.models import Event
from larp.foundation import clock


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


def step_on(steps: Sequence[PriceStep], day: date) -> PriceStep | None:
    """Return the latest step that has begun by this day."""
    return next((each for each in reversed(steps) if (each.day or day) <= day), None)


def today_at(event: Event) -> date:
    return event.local(clock.now()).date()
