"""Rows to a file that Excel opens as it is, and in which no text can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from larp.transfer.tables.formulas import escape_formula
from larp.transfer.tables.table import column_letter

Cell = str | int | float | Decimal | date | None

# XML cannot hold control characters. Excel spells them _x000B_, so text that looks like that is spelled out too.
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_A_SHEET_NAME = re.compile(r"[\\/*?:\[\]'\0-\x1f]")


def write_csv(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would be a formula gets an apostrophe, which reading removes."""
    out = io.StringIO()
    writer = csv.writer(out)
    for row in (headers, *rows):
        writer.writerow(escape_formula(cell) if isinstance(cell, str) else _without_zone(cell) for cell in row)
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(
    headers: Sequence[str], rows: Iterable[Sequence[Cell]], *, title: str = "Sheet", withheld: Sequence[str] = ()
) -> bytes:
    """One sheet with a frozen header row and filters. Text is stored as text, and dates as dates.

    A second sheet lists the columns that were `withheld`, if any.
    """
    body = list(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet(_NOT_IN_A_SHEET_NAME.sub(" ", title).strip()[:31] or "Sheet")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{column_letter(len(headers) - 1)}{len(body) + 1}"
    for index, header in enumerate(headers):
        longest = max([len(header), *(len(str(row[index] or "")) for row in body[:200])])
        sheet.column_dimensions[column_letter(index)].width = min(longest + 4, 45)

    def stored(value: Cell, font: Font | None = None) -> object:
        if not isinstance(value, str):
            return _without_zone(value)
        cell = WriteOnlyCell(sheet, _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
        cell.data_type = "s"
        if value.startswith(("=", "+", "-", "@", "0")):
            cell.number_format = "@"  # so that it stays text when someone edits the cell
        if font:
            cell.font = font
        return cell

    sheet.append([stored(header, Font(bold=True)) for header in headers])
    for row in body:
        sheet.append([None if value == "" else stored(value) for value in row])
    if withheld:
        notes = book.create_sheet("Withheld columns")
        notes.column_dimensions["A"].width = 60
        for line in ("These columns were withheld from this file:", *withheld):
            notes.append([stored(line)])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _without_zone(value: Cell) -> Cell:
    """Spreadsheets know no time zones, so a moment is written as its own clock shows it."""
    return value.replace(tzinfo=None, microsecond=0) if isinstance(value, datetime) else value
