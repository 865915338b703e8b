"""What a statement is once read, whatever its format."""

import datetime
from dataclasses import dataclass, field
from decimal import Decimal

from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.transfer.sheets import ImportProblem
from larp.transfer.tables import UnreadableFile
from larp.transfer.tables.table import MAX_ROWS

# Banks pass on 140 characters, and add their own.
LONGEST_TEXT = 2000


@dataclass(frozen=True, slots=True)
class BankLine:
    """One payment, in or out."""

    row: int
    """Its row in a sheet. In other formats, its place among the entries."""
    date: datetime.date
    amount: Decimal
    """Negative for money out."""
    currency: str
    """Empty where the file names none."""
    payer: str
    text: str
    value_date: datetime.date | None = None
    bank_id: str = ""
    is_lump: bool = False
    """It belongs to a batch that the bank has not itemised fully, so the amount may not be one payer's."""


@dataclass
class StatementReading:
    layout: str
    """The format, and for a sheet its columns. Within one layout, a payment is always written in the same way."""
    lines: list[BankLine] = field(default_factory=list)
    problems: list[ImportProblem] = field(default_factory=list)

    def add(self, line: BankLine) -> None:
        if len(self.lines) >= MAX_ROWS:
            raise UnreadableFile(
                _("The file has more than %(most)s payments. Export a shorter period.", most=f"{MAX_ROWS:,}")
            )
        self.lines.append(line)

    def note(self, row: int, message: str, column: str = "") -> None:
        self.problems.append(ImportProblem(row, column, message))

    def note_unbooked(self, row: int) -> None:
        self.note(row, _("The bank has not booked this payment, so it is left out."))

    def refuse_row(self, row: int, message: str, column: str = "") -> None:
        self.problems.append(ImportProblem(row, column, message, blocks=True))


def join_text(*parts: str | None) -> str:
    """The parts as one line of text, each of them once."""
    text = " ".join(dict.fromkeys(filter(None, parts)))
    return one_line(text.replace("\0", ""))[:LONGEST_TEXT]
