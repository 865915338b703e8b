"""Whether a statement's 03/04/2027 has the day or the month first."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from larp.foundation import clock
from larp.transfer.signups.dates import DateOrder, evident_order
from larp.transfer.statements.columns import dates_in

_DOTTED = re.compile(r"\d\d?\. ?\d\d?\.")
_ENGLISH = re.compile(r"\b(?:amount|description|balance|gross|details|memo|name|reference)\b", re.IGNORECASE)
_BRITISH = re.compile(r"\b(?:paid|money) in\b|\bsort code\b", re.IGNORECASE)
# Banks that keep these write the month first, or differ among themselves.
_MONTH_FIRST, _EITHER = ("USD", "PHP"), ("CAD",)


def proven_order(cells: Sequence[str]) -> DateOrder | None:
    """The order that a date such as 25/03 proves. No bank writes the month first with points."""
    dotted = DateOrder.DAY_FIRST if any(map(_DOTTED.match, cells)) else None
    return evident_order(map(dates_in, cells)) or dotted


def implied_order(cells: Sequence[str], headers: str, currency: str, *, has_decimal_comma: bool) -> DateOrder | None:
    """The order that the rest of the file leaves no real doubt about."""
    readings = [each for each in map(dates_in, cells) if len(each) == len(DateOrder)]
    if not readings:
        return None
    days = {order: [each[order] for each in readings] for order in DateOrder}
    tomorrow = clock.now().date() + timedelta(days=1)
    if len(past := [order for order in DateOrder if max(days[order]) <= tomorrow]) == 1:
        return past[0]
    if _BRITISH.search(headers) or currency == "GBP" or (has_decimal_comma and not _ENGLISH.search(headers)):
        return DateOrder.DAY_FIRST
    usual, other = reversed(DateOrder) if currency in _MONTH_FIRST else DateOrder
    # Read the wrong way round, the days of one month lie months apart.
    return usual if currency not in _EITHER and _span(days[usual]) < _span(days[other]) else None


def _span(days: list[date]) -> timedelta:
    return max(days) - min(days)
