"""What a spreadsheet is once read, and how big one may be."""

from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

from larp.foundation.errors import Refused
from larp.foundation.i18n import _

MAX_BYTES = 10 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 500
# A sheet is held as a full rectangle, so one stray cell far from the rest can cost gigabytes.
MAX_CELLS = 4_000_000
# How many rows of titles and notes may stand above the headers.
MAX_TITLE_ROWS = 30


class UnreadableFile(Refused):
    """The file as a whole is refused. The message names the place, the cause and what to do."""

    def __init__(self, message: str) -> None:
        super().__init__(message, field="file")


def too_many_rows() -> UnreadableFile:
    return UnreadableFile(_("The file has more than %(most)s rows. Split it.", most=f"{MAX_ROWS:,}"))


def too_many_columns() -> UnreadableFile:
    return UnreadableFile(_("The file has more than %(most)s columns. Delete those not needed.", most=MAX_COLUMNS))


def too_many_cells() -> UnreadableFile:
    return UnreadableFile(
        _("The file spreads over more than %(most)s cells. Copy the table into a new file.", most=f"{MAX_CELLS:,}")
    )


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet program counts: from 1, with title rows and empty rows."""
    cells: tuple[str, ...]
    spills: bool = False
    """It had more cells than the header row, so its values may stand under the wrong headers."""


@dataclass(frozen=True)
class Table:
    """Trimmed text, with dates in ISO form. No row is empty, and each is as wide as `headers`."""

    headers: tuple[str, ...]
    rows: tuple[Row, ...]
    header_row: int = 1
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What had to be guessed or passed over, to be shown to whoever gave the file."""
    encoding: str = ""
    """Of a text file."""
    title_rows: tuple[Row, ...] = ()
    """Those above the headers."""

    @cached_property
    def filled_columns(self) -> frozenset[int]:
        return frozenset(index for index in range(len(self.headers)) if any(row.cells[index] for row in self.rows))

    def without_spills(self) -> "Table":
        """For judging a column by its cells."""
        return replace(self, rows=tuple(row for row in self.rows if not row.spills))

    def samples(self, index: int) -> list[str]:
        """The column's first two different texts."""
        return list(dict.fromkeys(filter(None, self.column(index))))[:2]

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.rows]

    def title(self, index: int) -> str:
        """The column's header, or its letter where it has none."""
        return self.headers[index] or column_letter(index)


def column_letter(index: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + ascii_uppercase[last]
