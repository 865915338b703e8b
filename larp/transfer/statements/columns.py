"""What each column of a bank's sheet holds, judged by its header and its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.transfer.signups.dates import Readings, possible_dates
from larp.transfer.signups.words import fold
from larp.transfer.statements.amounts import is_currency, read_amount
from larp.transfer.statements.references import mentions_reference
from larp.transfer.statements.words import bank_words, bare_header, direction_of, tells_of_money_out
from larp.transfer.tables import Table

FIELDS = {
    "date": _l("Date"),
    "value-date": _l("Value date"),
    "amount": _l("Amount"),
    "in": _l("Paid in"),
    "out": _l("Paid out"),
    "direction": _l("Whether it is in or out"),
    "part": _l("Amount of a part of a batch"),
    "currency": _l("Currency"),
    "payer": _l("Payer"),
    "text": _l("Text or reference"),
    "status": _l("Whether it is booked"),
    "id": _l("The bank's number for the payment"),
    "balance": _l("Balance"),
    "ignore": _l("Not needed"),
}
MOST_DIRECTIONS = 20
_REPEATABLE = ("text", "ignore")
_MONEY = ("amount", "in", "out")
_CELLS_JUDGED = 200


def dates_in(cell: str) -> Readings:
    return _dates_in(cell, clock.now().year + 10) if len(cell) < 50 else {}


_dates_in = lru_cache(maxsize=2048)(possible_dates)


def is_payment_row(cells: Sequence[str]) -> bool:
    return any(map(_is_written_date, cells)) and any(read_amount(cell) and not _is_written_date(cell) for cell in cells)


def _is_written_date(cell: str) -> bool:
    """Not a spreadsheet's serial number, which only a header tells from an amount."""
    return bool(dates_in(cell)) and (not read_amount(cell) or bool(re.fullmatch(r"20\d{6}", cell)))


@dataclass(frozen=True)
class Columns:
    fields: Mapping[int, str]
    """Of each column that is read."""
    unsettled: Sequence[int]
    """Those that could be the amount, where none is known to be."""

    def first(self, field: str) -> int | None:
        return next(iter(self.all(field)), None)

    def all(self, *fields: str) -> list[int]:
        return sorted(index for index, field in self.fields.items() if field in fields)

    @property
    def has_amount(self) -> bool:
        return bool(self.all("amount", "in")) and not self.unsettled


def place_columns(table: Table, said: Mapping[int, str]) -> Columns:
    """The columns that were named, and a guess at each of the others."""
    guess = _Guess(table)
    for index, field in said.items():
        if field not in FIELDS:
            raise Refused(_("“%(field)s” is not a field. Choose from %(all)s.", field=field, all=", ".join(FIELDS)))
        if field not in _REPEATABLE:
            guess.fields = {other: "ignore" if held == field else held for other, held in guess.fields.items()}
        guess.fields[index] = field
    guess.place_by_headers()
    unsettled = guess.place_by_cells()
    return Columns({index: field for index, field in guess.fields.items() if field != "ignore"}, unsettled)


class _Guess:
    def __init__(self, table: Table) -> None:
        self.table, self.fields = table, dict[int, str]()
        # Titles, totals and pending payments would blur what a column holds.
        self.rows = [row for row in table.rows[:_CELLS_JUDGED] if is_payment_row(row.cells)] or table.rows[
            :_CELLS_JUDGED
        ]
        self.headers = [bare_header(header) if table.header_row else "" for header in table.headers]

    def free(self) -> list[int]:
        return [index for index in range(len(self.headers)) if index not in self.fields]

    def has(self, *fields: str) -> bool:
        return not set(fields).isdisjoint(self.fields.values())

    def cells(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows if row.cells[index].strip("-")]

    def mostly(self, index: int, test: Callable[[str], object]) -> bool:
        cells = self.cells(index)
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def place_by_headers(self) -> None:
        self._place("date", dates_in)
        self._place("value-date", dates_in)
        self._place("currency", is_currency)
        for index in self.free():
            if bank_words().headers["balance"].within(self.headers[index]) and self.mostly(index, read_amount):
                self.fields[index] = "ignore" if self.has("balance") else "balance"
        if not self.has("amount"):
            self._place("in", read_amount)
            self._place("out", read_amount)
        if not (self.has("in") and self.has("out")):
            self._place_amount()
        self._place("part", read_amount)
        self._place("payer", lambda cell: re.search(r"[^\W\d]{3}|[^\x00-\xff]", cell))
        self._place("status")
        self._place("id")
        if self.has("amount"):
            self._place("direction", lambda cell: not read_amount(cell))
        for index in self.free():
            if bank_words().headers["text"].within(self.headers[index]) and not self._is_direction(index):
                self.fields[index] = "text"

    def _place(self, field: str, fits: Callable[[str], object] = bool) -> None:
        """Give the field to the column with the best header for it, among those whose cells do not say otherwise."""
        ranked = [
            (not self.cells(index), rank, index)
            for index in self.free()
            if (rank := bank_words().headers[field].position(self.headers[index])) is not None
            and (self.mostly(index, fits) or not self.cells(index))
        ]
        if ranked and not self.has(field):
            self.fields[min(ranked)[2]] = field

    def _place_amount(self) -> None:
        if self.has("in"):
            return
        self._place("amount", read_amount)
        if self.has("amount"):
            self.fields = {index: field for index, field in self.fields.items() if field != "out"}

    def place_by_cells(self) -> list[int]:
        """Place what the headers left open. Gives the columns that could be the amount, if that stays open."""
        if not self.has("date"):
            dated = [index for index in self.free() if self.mostly(index, _is_written_date)]
            dated += [index for index, field in self.fields.items() if field == "value-date"]
            self.fields |= dict(zip(dated, ("date", "value-date")[: 1 if self.has("value-date") else 2], strict=False))
        unsettled = [] if self.has("amount", "in") else self._place_amount_by_cells()
        if self.has("amount") and not self.has("direction"):
            self._place_first("direction", self._is_direction)
        if self.has("amount") and not self.has("direction") and not self._is_signed():
            # Otherwise a refund, which has the player's reference too, would be recorded as a payment.
            self._place_first("direction", self._is_kind_of_payment)
        if not self.has("currency"):
            self._place_first("currency", self._is_currency)
        needs_text = not self.has("text")
        for index in self.free():
            is_prose = self.mostly(index, lambda cell: re.search(r"[^\W\d]{3}", cell) and not _is_account(cell))
            if (needs_text and is_prose) or any(map(mentions_reference, self.table.column(index))):
                self.fields[index] = "text"
        return unsettled

    def _place_first(self, field: str, fits: Callable[[int], bool]) -> None:
        if (index := next(filter(fits, self.free()), None)) is not None:
            self.fields[index] = field

    def _is_direction(self, index: int) -> bool:
        cells = {row.cells[index] for row in self.rows} - {""}
        return bool(cells) and cells != {"-"} and all(map(direction_of, cells))

    def _is_signed(self) -> bool:
        cells = (cell for index, field in self.fields.items() if field == "amount" for cell in self.table.column(index))
        return any((amount := read_amount(cell)) and amount.is_negative for cell in cells)

    def _is_kind_of_payment(self, index: int) -> bool:
        """A few words that recur, of which some tell of money going out."""
        kinds = set(self.table.column(index))
        is_list = self.table.header_row and len(kinds) <= MOST_DIRECTIONS and not any(map(mentions_reference, kinds))
        return bool(is_list) and any(map(tells_of_money_out, kinds))

    def _is_currency(self, index: int) -> bool:
        cells = [row.cells[index] for row in self.rows]
        is_other = bank_words().other_amounts.within(self.headers[index])
        return bool(cells) and not is_other and all(cell.isupper() and is_currency(cell) for cell in cells)

    def _place_amount_by_cells(self) -> list[int]:
        numbers = [
            index
            for index in self.free()
            if self.mostly(index, lambda cell: read_amount(cell) and not _is_written_date(cell))
            and not bank_words().other_amounts.within(self.headers[index])
        ]
        # Account and serial numbers have no cents.
        money = [index for index in numbers if any(re.search(r"[.,]\d\d?\b", cell) for cell in self.cells(index))]
        running = [(one, other) for one in numbers for other in money if one != other and self._adds_up(one, other)]
        if len(running) == 1:
            self.fields |= dict(zip(running[0], ("amount", "balance"), strict=True))
            return []
        if len(money) == 1 and not self.has(*_MONEY) and self._is_amount_beyond_doubt(money[0]):
            self.fields[money[0]] = "amount"
            return []
        return money or numbers

    def _is_amount_beyond_doubt(self, index: int) -> bool:
        """A lone column of money could be only the payments out, unless it has both signs or the name for it."""
        words = bank_words().headers
        if words["out"].within(self.headers[index]) and not words["in"].within(self.headers[index]):
            return False
        is_named = words["amount"].within(self.headers[index]) or not self.table.header_row
        is_signed = any((amount := read_amount(cell)) and amount.is_negative for cell in self.cells(index))
        return len(self.cells(index)) == len(self.rows) and (is_named or is_signed)

    def _adds_up(self, amount: int, balance: int) -> bool:
        """Whether the one column is the running total of the other, upwards or downwards."""
        pairs = [(read_amount(row.cells[amount]), read_amount(row.cells[balance])) for row in self.rows]
        values = [(one.value(), other.value()) for one, other in pairs if one and other]
        return len(pairs) == len(values) > 1 and any(
            all(before + step == after for (_step, before), (step, after) in pairwise(order))
            for order in (values, values[::-1])
        )


def _is_account(cell: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2}\d\d[a-z\d]{11,30}", fold(cell).replace(" ", "")))
