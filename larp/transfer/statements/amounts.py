"""Amounts as banks write them: 1.234,56 and 1'234.56, (12.00) and 12,00-, with a currency or a direction."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from babel.numbers import list_currencies

_AMOUNT = re.compile(
    r"(?P<before>[^\d]{0,12}?)(?P<digits>[.,]?\d(?:[\d.,' ]{0,24}\d)?)(?:[.,]-{1,2}|[.,])?(?P<after>\D{0,12})"
)
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}([.,' ])(?:\d{2,3}\1)*\d{3}")
_UNCLEAR = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "‑": "-", "‐": "-", "’": "'", "‘": "'", "`": "'", "\u200e": "", "\u200f": ""}
)
_OUT, _IN = {"-", "(", "D", "DR", "DB", "S", "AF"}, {"+", ")", "C", "CR", "H", "BIJ"}
# Each sign stands for any of these currencies: the event's if it is among them, else the first.
_SIGNS = {
    "€": "EUR",
    "EURO": "EUR",
    "EUROS": "EUR",
    "£": "GBP",
    "$": "USD CAD AUD NZD SGD HKD MXN ARS CLP COP",
    "US$": "USD",
    "CA$": "CAD",
    "C$": "CAD",
    "A$": "AUD",
    "NZ$": "NZD",
    "R$": "BRL",
    "KR": "SEK NOK DKK ISK",
    "FR": "CHF",
    "SFR": "CHF",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "FT": "HUF",
    "¥": "JPY CNY",
    "₹": "INR",
    "₪": "ILS",
    "₴": "UAH",
    "₺": "TRY",
}


@dataclass(frozen=True, slots=True)
class WrittenAmount:
    digits: str
    """With their separators."""
    decimal_mark: str | None
    """Empty for a whole number. None where it cannot be told from a thousands separator, as in 1.234."""
    is_negative: bool
    currency_sign: str

    def value(self, decimal_mark: str = "") -> Decimal:
        """The signed amount. `decimal_mark` settles one that is unclear."""
        mark = decimal_mark if self.decimal_mark is None else self.decimal_mark
        whole, _mark, fraction = self.digits.partition(mark or "|")
        number = Decimal(re.sub(r"\D", "", whole).zfill(1) + "." + fraction)
        return -number if self.is_negative else number


def read_amount(cell: str) -> WrittenAmount | None:
    """None for text that is no amount."""
    if len(cell) > 50:
        return None
    text = unicodedata.normalize("NFKC", cell).translate(_PLAIN).upper().strip().lstrip("'")
    # The point of "kr. 50" or "Fr.50" is no decimal mark.
    if not (match := _AMOUNT.fullmatch(re.sub(r"(?<=[A-Z])\.", " ", text))):
        return None
    around = re.findall(r"[-+()]|[^-+()\s]+", f"{match['before']} {match['after']}")
    signs = [each for each in around if each not in _OUT | _IN]
    if len(signs) > 1 or (signs and not is_currency(signs[0])):
        return None
    digits = match["digits"]
    mark: str | None = None
    if not _UNCLEAR.fullmatch(digits):
        parts = re.fullmatch(r"(.*)([.,])\d+", digits)
        if parts and parts[2] not in parts[1] and _GROUPED.fullmatch(parts[1]):
            mark = parts[2]
        elif _GROUPED.fullmatch(digits):
            mark = ""
        else:
            return None
    return WrittenAmount(digits, mark, not _OUT.isdisjoint(around), "".join(signs))


def read_plain_amount(text: str) -> Decimal | None:
    """An amount from a format that has no thousands separators."""
    amount = read_amount(text)
    return amount.value("," if "," in text else ".") if amount else None


def evident_decimal_mark(amounts: Iterable[WrittenAmount]) -> str | None:
    marks = {each.decimal_mark for each in amounts if each.decimal_mark}
    return marks.pop() if len(marks) == 1 else None


def is_currency(text: str) -> bool:
    return text.upper() in _SIGNS or text.upper() in _codes()


def currency_code(sign: str, usual: str) -> str:
    """The ISO code for a code or a sign such as €. Any other text is given back."""
    codes = _SIGNS.get(sign.upper(), sign.upper()).split() or [""]
    return usual if usual in codes else codes[0]


@cache
def _codes() -> set[str]:
    return list_currencies()
