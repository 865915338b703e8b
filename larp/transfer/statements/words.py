"""The vocabulary of `words.yaml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

import yaml

from larp.transfer.signups.words import Phrases, fold
from larp.transfer.statements.amounts import is_currency, read_amount

_IN_OR_ON = re.compile(r"(?<=\w) (?:in|en|i)$")


@dataclass(frozen=True)
class BankWords:
    headers: dict[str, Phrases]
    other_amounts: Phrases
    cells: dict[str, Phrases]


@cache
def bank_words() -> BankWords:
    data = yaml.load(files(__package__).joinpath("words.yaml").read_text("utf-8"), yaml.BaseLoader)
    headers, cells = ({key: Phrases(listed) for key, listed in data[part].items()} for part in ("headers", "cells"))
    return BankWords(headers, Phrases(data["other_amounts"]), cells)


def currency_in_header(header: str) -> str:
    """As in "Amount (EUR)" or "Betrag in €"."""
    words = re.findall(r"[€£$]|\b[A-Z]{3}\b|(?<=\()[a-zA-Z]{2,3}(?=\))|(?i:\beuros?\b|\beur\b)", header)
    return next((word for word in words if is_currency(word)), "")


def currencies_in_titles(titles: Sequence[Sequence[str]]) -> set[str]:
    """The signs that stand beside or under the word for currency, or are written with a balance."""
    rows = [[cell.strip('="') for cell in row] for row in titles]
    pairs = [pair for row in rows for pair in pairwise(row)]
    pairs += [pair for above, below in pairwise(rows) for pair in zip(above, below, strict=False)]
    words, signs = bank_words().headers, set()
    for label, value in pairs:
        if words["currency"].equal(fold(label)) and is_currency(value):
            signs.add(value)
        elif words["balance"].within(fold(label)) and (amount := read_amount(value)):
            signs.add(amount.currency_sign)
    return signs - {""}


def bare_header(header: str) -> str:
    """The header folded, without its currency or time zone."""
    if sign := currency_in_header(header):
        bare = fold(header.replace(sign, " "))
        return bare if bank_words().headers["in"].equal(bare) else _IN_OR_ON.sub("", bare)
    return fold(header).removesuffix(" utc")


def is_bank_header(text: str) -> bool:
    """A balance and a currency do not count, since they also head the summary above the payments."""
    bare, headers = bare_header(text[:100]), bank_words().headers
    return any(phrases.equal(bare) for field, phrases in headers.items() if field not in ("balance", "currency"))


def tells_of_money_out(cell: str) -> bool:
    """As "Debit" or "Card withdrawal" does. A single letter or a short word proves nothing."""
    return any(len(word) > 3 and bank_words().cells["out"].equal(word) for word in fold(cell).split())


def direction_of(cell: str) -> str | None:
    """Either "in" or "out", for a cell that says so."""
    if sign := {"+": "in", "-": "out", "−": "out"}.get(cell):
        return sign
    return next((way for way in ("in", "out") if bank_words().cells[way].equal(fold(cell))), None)
