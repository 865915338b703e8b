"""Dates as people and programs spell them. Day and month are told apart for a whole column, never cell by cell."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from enum import StrEnum
from functools import cache

from babel.dates import get_month_names

from larp.foundation.languages import offered_languages
from larp.transfer.signups.words import fold

_LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs sk hu ro tr ru uk el"
_TIME = re.compile(
    r"[T\s,]*(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?\s*(?:(?P<half>[ap])\.?\s?m\b\.?)?"
    r"\s*(?P<utc>GMT|UTC|Z)?(?:(?P<sign>[+-])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?)?.*",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(\d{5})(?:[.,](\d+))?")
_EXCEL_EPOCH = date(1899, 12, 30)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Readings = dict[DateOrder, date]


def possible_dates(cell: str, latest_year: int) -> Readings:
    """The date under each order in which the cell is one. A year of two digits is the last up to `latest_year`."""
    text = _TIME.sub("", cell).strip().lstrip("'")
    if serial := _SERIAL.fullmatch(text):
        return dict.fromkeys(DateOrder, _EXCEL_EPOCH + timedelta(int(serial[1])))
    found: Readings = {}
    for order, (year, month, day) in _arrangements(text).items():
        with suppress(ValueError, OverflowError):
            if len(year) == 2 or (len(year) == 4 and 1000 < int(year) < 9000):
                full = int(year) if len(year) == 4 else latest_year - (latest_year - int(year)) % 100
                found[order] = date(full, int(month), int(day))
    return found


def _arrangements(text: str) -> dict[DateOrder, tuple[str, str, str]]:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 1 and len(text) == 8:
        numbers = [text[:4], text[4:6], text[6:]]
    if len(numbers) == 2 and (month := _month_in(text)):
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return dict.fromkeys(DateOrder, (year, str(month), day))
    if len(numbers) != 3:
        return {}
    first, second, third = numbers
    if len(first) == 4:
        return dict.fromkeys(DateOrder, (first, second, third))
    return {DateOrder.DAY_FIRST: (third, second, first), DateOrder.MONTH_FIRST: (third, first, second)}


def _month_in(text: str) -> int | None:
    # The last one, since a weekday comes first and may be spelled like a month ("mar." is Tuesday in French).
    words = reversed(re.findall(r"[^\W\d]{3,}", fold(text)))
    return next((_months()[word] for word in words if word in _months()), None)


@cache
def _months() -> dict[str, int]:
    months = {"sept": 9, "mrz": 3}
    for language in dict.fromkeys([*_LANGUAGES.split(), *offered_languages()]):
        for names in (
            get_month_names("wide", locale=language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", locale=language),
        ):
            for number, name in names.items():
                months.setdefault(fold(name), number)
    return months


def evident_order(column: Iterable[Readings]) -> DateOrder | None:
    """The order that the column's own dates prove: some allow only it, and none allows only the other."""
    proven = {order for cell in column if len(cell) == 1 for order in cell}
    return proven.pop() if len(proven) == 1 else None


def unambiguous_date(cell: Readings, order: DateOrder | None) -> date | None:
    """The date, unless it depends on an order that is not known."""
    if len(set(cell.values())) == 1:
        return next(iter(cell.values()))
    return cell.get(order) if order else None


def time_in_cell(cell: str, day: date, zone: tzinfo) -> datetime:
    """The cell's time on that day, in `zone` unless it names its own."""
    time = _TIME.search(cell)
    midnight = datetime(day.year, day.month, day.day, tzinfo=UTC if time and (time["utc"] or time["sign"]) else zone)
    if not time:
        return midnight
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + 12 * (time["half"].lower() == "p")
    offset = timedelta(hours=int(time["zone_hours"] or 0), minutes=int(time["zone_minutes"] or 0))
    local = midnight + timedelta(hours=hour, minutes=int(time["minute"]), seconds=int(time["second"] or 0))
    return local + offset if time["sign"] == "-" else local - offset
