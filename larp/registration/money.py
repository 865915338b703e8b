"""Amounts of money. They are stored as whole numbers of the currency's smallest unit."""

import re
from decimal import Decimal

from babel.numbers import format_currency, get_currency_precision
from flask_babel import get_locale

from larp.foundation.errors import Refused
from larp.foundation.i18n import _

# It fits a 32-bit column.
LARGEST_AMOUNT = 1_000_000_000


def shown(amount: int, currency: str) -> str:
    return format_currency(_decimal(amount, currency), currency, locale=get_locale() or "en")


def typed(amount: int, currency: str) -> str:
    """The amount as a form field or a spreadsheet holds it."""
    return f"{_decimal(amount, currency):f}"


def read(text: str, currency: str) -> int:
    """An amount with a decimal point or comma. One that could be read in two ways, such as 1,000, is refused."""
    digits = get_currency_precision(currency)
    match = re.fullmatch(r"(\d{1,12})(?:[.,](\d{1,4}))?", "".join(text.split()))
    if match is None or len(match[2] or "") > digits:
        example = typed(125 * 10**digits, currency)
        raise Refused(_("Write the amount like %(example)s, with no sign or thousands separator.", example=example))
    return checked(int(match[1] + (match[2] or "").ljust(digits, "0")), currency)


def checked(amount: int, currency: str, *, field: str | None = None) -> int:
    if not 0 <= amount <= LARGEST_AMOUNT:
        raise Refused(_("An amount is from 0 to %(most)s.", most=shown(LARGEST_AMOUNT, currency)), field=field)
    return amount


def _decimal(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-get_currency_precision(currency))
