"""The vocabulary of `words.yaml`."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from larp.transfer.signups.words import Phrases, fold
from larp.transfer.statements.amounts import is_currency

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


def bare_header(header: str) -> str:
    """The header folded, without its currency or time zone."""
    if sign := currency_in_header(header):
        bare = fold(header.replace(sign, " "))
        return bare if bank_words().headers["in"].equal(bare) else _IN_OR_ON.sub("", bare)
    return fold(header).removesuffix(" utc")


def is_bank_header(text: str) -> bool:
    bare = bare_header(text[:100])
    return any(phrases.equal(bare) for phrases in bank_words().headers.values())


def direction_of(cell: str) -> str | None:
    """Either "in" or "out", for a cell that says so."""
    if sign := {"+": "in", "-": "out", "−": "out"}.get(cell):
        return sign
    return next((way for way in ("in", "out") if bank_words().cells[way].equal(fold(cell))), None)
