"""Amounts of money. They are stored as whole numbers of the currency's smallest unit."""

import re
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import format_currency

from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.languages import (
    current_locale,
)

# It fits a 32-bit column.
LARGEST_AMOUNT = 1_000_000_000


@dataclass(frozen=True)
class Currency:
    code: str
    # Its decimal places. They are stored with the event, because libraries change their minds about them.
    exponent: int

    def __str__(self) -> str:
        return self.code


def format_amount(amount: int, currency: Currency) -> str:
    locale = current_locale()
    pattern = locale.currency_formats["standard"].pattern.replace("0.00", f"{0:.{currency.exponent}f}")
    return format_currency(as_decimal(amount, currency), currency.code, pattern, locale, currency_digits=False)


def format_for_input(amount: int, currency: Currency) -> str:
    """The amount as a form field or a spreadsheet holds it."""
    return f"{as_decimal(amount, currency):f}"


def parse_amount(text: str, currency: Currency) -> int:
    """An amount with a decimal point or comma. One that could be read in two ways, such as 1,000, is refused."""
    digits = currency.exponent
    match = re.fullmatch(r"(\d{1,12})(?:[.,](\d{1,4}))?", "".join(text.split()))
    if match is None or len(match[2] or "") > digits:
        example = format_for_input(125 * 10**digits, currency)
        raise Refused(_("Write the amount like %(example)s, with no sign or thousands separator.", example=example))
    return check_range(int(match[1] + (match[2] or "").ljust(digits, "0")), currency)


def check_range(amount: int, currency: Currency, *, field: str | None = None) -> int:
    if not 0 <= amount <= LARGEST_AMOUNT:
        raise Refused(_("An amount is from 0 to %(most)s.", most=format_amount(LARGEST_AMOUNT, currency)), field=field)
    return amount


def as_decimal(amount: int, currency: Currency) -> Decimal:
    return Decimal(amount).scaleb(-currency.exponent)
