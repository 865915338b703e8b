"""The rows of a bank's spreadsheet as payments, without its totals, balances and pending rows."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise

from larp.foundation.i18n import _
from larp.transfer.sheets import ImportProblem
from larp.transfer.signups.dates import unambiguous_date
from larp.transfer.signups.words import fold
from larp.transfer.statements.amounts import currency_code, is_currency, read_amount
from larp.transfer.statements.columns import FIELDS, dates_in
from larp.transfer.statements.lines import BankLine, StatementReading, join_text
from larp.transfer.statements.references import mentions_reference
from larp.transfer.statements.sheet import BankSheet, layout_of
from larp.transfer.statements.words import bank_words
from larp.transfer.tables import Row


class _BadCell(Exception):
    def __init__(self, column: int | None, message: str) -> None:
        self.column, self.message = column, message


def read_rows(sheet: BankSheet) -> StatementReading:
    reading = StatementReading(
        f"{layout_of(sheet.table)} {sheet.columns.all('payer', 'text')}", problems=[*sheet.lacks]
    )
    if not sheet.lacks:
        _RowReader(sheet, reading).read()
    return reading


class _RowReader:
    def __init__(self, sheet: BankSheet, reading: StatementReading) -> None:
        self.sheet, self.reading = sheet, reading
        self.columns = {field: sheet.columns.all(field) for field in FIELDS}
        self.last_dated = max((row.number for row in sheet.table.rows if self._date(row, "date")), default=0)
        # The last row that belongs to the latest payment, and the parts under it if it is a batch.
        self.last_read, self.parts = -1, list[BankLine]()
        self.balances: list[tuple[BankLine, Decimal]] = []

    def read(self) -> None:
        for row in self.sheet.table.rows:
            try:
                self._read_row(row)
            except _BadCell as bad:
                title = "" if bad.column is None else self.sheet.table.title(bad.column)
                self.reading.refuse_row(row.number, bad.message, title)
        self._close_batch()
        self._check_signs()

    def _read_row(self, row: Row) -> None:
        if any(bank_words().cells["unbooked"].equal(fold(self._cell(row, field))) for field in ("status", "date")):
            self.reading.note_unbooked(row.number)
            return
        day = self._date(row, "date") or (None if self._cell(row, "date") else self._date(row, "value-date"))
        if self._is_summary(row, is_dated=bool(day)):
            return
        if not any(self._cell(row, field).strip("-") for field in ("amount", "in", "out")):
            self._read_row_without_amount(row, is_dated=bool(day))
            return
        if day is None:
            if row.number > self.last_dated > 0 and not self._looks_like_payment(row):
                return
            message = _("“%(text)s” is not a date.", text=self._cell(row, "date")[:50])
            raise _BadCell(self.columns["date"][0], message if self._cell(row, "date") else _("The date is missing."))
        self._check_spill(row)
        amount, currency = self._amount(row)
        self._close_batch()
        payer, text, valued = join_text(self._cell(row, "payer")), self._text(row), self._date(row, "value-date")
        self.reading.add(
            line := BankLine(row.number, day, amount, currency, payer, text, valued, self._cell(row, "id"))
        )
        self.last_read = row.number
        if balance := read_amount(self._cell(row, "balance")):
            self.balances.append((line, balance.value(self.sheet.decimal_mark)))

    def _read_row_without_amount(self, row: Row, *, is_dated: bool) -> None:
        follows = row.number == self.last_read + 1
        filled = {index for index, cell in enumerate(row.cells) if cell}
        if follows and (part := read_amount(self._cell(row, "part"))):
            whole = self.reading.lines[-1]
            amount = abs(part.value(self.sheet.decimal_mark)).copy_sign(whole.amount)
            payer = join_text(self._cell(row, "payer"))
            self.parts.append(replace(whole, row=row.number, amount=amount, payer=payer, text=self._text(row)))
        elif follows and filled <= set(self.columns["text"]):
            # The text of the payment above runs on.
            lines = self.parts or self.reading.lines
            lines[-1] = replace(lines[-1], text=join_text(lines[-1].text, self._text(row)))
        elif mentions_reference(self._text(row)):
            raise _BadCell(None, _("This row has a reference, and no amount."))
        else:
            if is_dated and not self._cell(row, "balance"):
                self.reading.note(row.number, _("This row has no amount, so it is left out."))
            return
        self.last_read = row.number

    def _close_batch(self) -> None:
        if self.parts:
            total = self.reading.lines.pop().amount
            is_lump = sum(part.amount for part in self.parts) != total
            for part in self.parts:
                self.reading.add(replace(part, is_lump=is_lump))
            self.parts = []

    def _is_summary(self, row: Row, *, is_dated: bool) -> bool:
        words = bank_words().cells
        if is_dated:
            labels = (re.sub(r"(?: as of| am| vom| al)?[ \d]*$", "", fold(cell[:60])) for cell in row.cells)
            is_labelled = any(words["balance"].equal(label) for label in labels)
        else:
            is_labelled = any(words[kind].within(fold(cell)) for cell in row.cells for kind in ("total", "balance"))
        return is_labelled and not mentions_reference(" ".join(row.cells))

    def _looks_like_payment(self, row: Row) -> bool:
        return mentions_reference(" ".join(row.cells)) or bool(re.match(r"\d+[-./]\d", self._cell(row, "date")))

    def _check_spill(self, row: Row) -> None:
        """A separator in the last column's text does no harm. One in an amount, or before it, does."""
        if row.spills:
            last = max(index for index, header in enumerate(self.sheet.table.headers) if header)
            after = (row.cells[index + 1] for index in self.sheet.columns.all("amount", "in", "out"))
            if last not in self.columns["text"] or any(re.match(r"\d{2,3}\b", cell) for cell in after):
                raise _BadCell(None, _("This row has more cells than there are headers, so its amount is not sure."))

    def _amount(self, row: Row) -> tuple[Decimal, str]:
        values, sign = dict[str, Decimal](), self._cell(row, "currency")
        for field in ("amount",) if self.columns["amount"] else ("in", "out"):
            if (cell := self._cell(row, field)).strip("-"):
                if not (written := read_amount(cell)):
                    raise _BadCell(self.columns[field][0], _("“%(text)s” is not an amount.", text=cell[:50]))
                values[field], sign = written.value(self.sheet.decimal_mark), written.currency_sign or sign
        if sign and not is_currency(sign):
            raise _BadCell(self.columns["currency"][0], _("“%(text)s” is not a currency.", text=sign[:50]))
        # Some banks give money out a minus in its own column, and some do not.
        amount = values.get("amount", values.get("in", Decimal(0)) - abs(values.get("out", Decimal(0))))
        if direction := self._cell(row, "direction"):
            if direction not in self.sheet.directions:
                message = _("“%(text)s” does not say whether the money came in or went out.", text=direction[:50])
                raise _BadCell(self.columns["direction"][0], message)
            amount = -abs(amount) if self.sheet.directions[direction] == "out" else amount
        named = self._cell(row, "currency").upper() or self.sheet.currency
        return amount, currency_code(sign, named or self.sheet.event_currency) or self.sheet.currency

    def _check_signs(self) -> None:
        """Stop where no amount has a minus, and yet the balance shows that some went out."""
        if len(self.balances) < 2 or any(line.amount < 0 for line in self.reading.lines):
            return
        orders = [
            [(line, after - before) for (_line, before), (line, after) in pairwise(order)]
            for order in (self.balances, self.balances[::-1])
        ]
        fitting = [steps for steps in orders if all(abs(step) == line.amount for line, step in steps)]
        if fitting and all(any(step < 0 for _line, step in steps) for steps in fitting):
            message = _("The balance shows that some of these amounts went out, but no column is known to say which.")
            title, option = self.sheet.table.title(self.columns["balance"][0]), "--column 'HEADER=direction'"
            self.reading.problems.append(ImportProblem(0, title, message, blocks=True, option=option))

    def _cell(self, row: Row, field: str) -> str:
        return row.cells[self.columns[field][0]] if self.columns[field] else ""

    def _text(self, row: Row) -> str:
        spilt = row.cells[max(self.columns["text"], default=0) + 1 :] if row.spills else ()
        return join_text(*(row.cells[index] for index in self.columns["text"]), *spilt)

    def _date(self, row: Row, field: str) -> date | None:
        return unambiguous_date(dates_in(self._cell(row, field)), self.sheet.order)
