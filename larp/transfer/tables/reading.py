"""A file's bytes to a table: its format, its sheet and its header row."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from larp.foundation.i18n import _, _l
from larp.transfer.tables.delimited import delimited_rows
from larp.transfer.tables.encoding import decode
from larp.transfer.tables.json_records import is_json, json_rows
from larp.transfer.tables.table import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TITLE_ROWS,
    Row,
    Table,
    UnreadableFile,
    column_letter,
    too_many_cells,
    too_many_columns,
    too_many_rows,
)
from larp.transfer.tables.workbook import sheet_in_archive, workbook_sheets

Recognises = Callable[[str], bool]
IsData = Callable[[Sequence[str]], bool]

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": _l("an old Excel file (.xls), or has a password"),
    b"%PDF": _l("a PDF"),
    b"\x89PNG": _l("a picture"),
    b"\xff\xd8\xff": _l("a picture"),
    b"\x1f\x8b": _l("a compressed archive"),
    b"{\\rtf": _l("a text document"),
}
_ZIP = b"PK\x03\x04"
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)", re.IGNORECASE)
_EDGES = " \t\n\v\f\xa0\u2007\u202f\u3000\u200b\ufeff"


def read_table(
    data: bytes,
    *,
    recognises: Recognises = lambda _text: False,
    is_data: IsData = lambda _cells: False,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read CSV, TSV, XLSX, ODS or JSON, zipped or not, judged by content. Raises `UnreadableFile`.

    `recognises` says whether a text is a header that the caller expects. With it the header row is told from
    titles, and the right sheet from the others; without it, the first full row of the longest sheet is taken.
    `is_data` says that a row cannot be the headers. A table that begins with such a row gets letters for headers.
    """
    _check_kind(data)
    if data.startswith(_ZIP) and (packed := sheet_in_archive(data)) is not None:
        _check_kind(data := packed)
    if data.startswith(_ZIP):
        return _best_sheet(data, recognises, is_data, sheet)
    text, used = decode(data, encoding)
    rows = _filled(json_rows(text) if is_json(text) else delimited_rows(text))
    if not rows:
        raise UnreadableFile(_("The file is empty."))
    note = _("The file is not UTF-8, and was read as %(encoding)s. Check the accented letters.", encoding=used)
    is_sure = encoding or data.isascii() or used.lower().startswith("utf")
    return replace(_under_headers(rows, recognises, is_data), notes=() if is_sure else (note,), encoding=used)


def _check_kind(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise UnreadableFile(
            _("The file is larger than %(most)s MB. Remove pictures, or split it.", most=MAX_BYTES >> 20)
        )
    kind = next((kind for start, kind in _OTHER_FORMATS.items() if data.startswith(start)), None)
    if kind or _WEB_PAGE.match(data):
        raise UnreadableFile(
            _("The file is %(kind)s. Save the table as CSV, XLSX or ODS.", kind=kind or _("a web page or XML"))
        )


def _best_sheet(data: bytes, recognises: Recognises, is_data: IsData, wanted: str | None) -> Table:
    filled = {name: _filled(records) for name, records in workbook_sheets(data).items()}
    tables = {name: _under_headers(rows, recognises, is_data) for name, rows in filled.items() if rows}
    if not tables:
        raise UnreadableFile(_("The file is empty."))
    if wanted and wanted not in tables:
        raise UnreadableFile(
            _("No sheet “%(name)s” has anything in it. Choose from %(sheets)s.", name=wanted, sheets=_quoted(tables))
        )

    def promise(name: str) -> tuple[bool, int, int]:
        return bool(tables[name].rows), sum(map(recognises, tables[name].headers)), len(tables[name].rows)

    chosen = wanted or max(tables, key=promise)
    others = tuple(name for name in tables if name != chosen)
    note = _("The sheet “%(name)s” was read, and not %(others)s.", name=chosen, others=_quoted(others))
    return replace(tables[chosen], sheet=chosen, other_sheets=others, notes=(note,) if others else ())


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def _filled(records: Iterable[list[str]]) -> list[Row]:
    rows = []
    for number, record in enumerate(records, 1):
        if not any(record):
            continue
        if len(record) > MAX_COLUMNS and any(record[MAX_COLUMNS:]):
            raise too_many_columns()
        if any(cells := tuple(map(_tidy, record[:MAX_COLUMNS]))):
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS + MAX_TITLE_ROWS + 1:
            raise too_many_rows()
    return rows


def _tidy(cell: str) -> str:
    if "\r" in cell:
        cell = re.sub("\r+\n?", "\n", cell)
    return unicodedata.normalize("NFC", cell.replace("\0", "").strip(_EDGES))


def _under_headers(rows: list[Row], recognises: Recognises, is_data: IsData) -> Table:
    position = _header_position(rows[: MAX_TITLE_ROWS + 1], recognises, is_data)
    titles = rows[:position]
    if is_data(rows[position].cells):
        letters = tuple(map(column_letter, range(max(map(_used_width, rows)))))
        rows, position = [Row(0, letters), *rows[position:]], 0
    header = rows[position]
    # Sheets pasted one under another repeat their headers.
    body = [row for row in rows[position + 1 :] if row.cells != header.cells]
    if len(body) > MAX_ROWS:
        raise too_many_rows()
    width = max(_used_width(row) for row in (header, *body))
    if width * len(body) > MAX_CELLS:
        raise too_many_cells()

    def padded(row: Row) -> tuple[str, ...]:
        return row.cells[:width] + ("",) * (width - len(row.cells))

    return Table(
        headers=tuple(" ".join(cell.split()) for cell in padded(header)),
        rows=tuple(Row(row.number, padded(row), spills=any(row.cells[len(header.cells) :])) for row in body),
        header_row=header.number,
        title_rows=tuple(titles),
    )


def _used_width(row: Row) -> int:
    return next(width for width in range(len(row.cells), 0, -1) if row.cells[width - 1])


def _header_position(rows: list[Row], recognises: Recognises, is_data: IsData) -> int:
    known = [0 if is_data(row.cells) else sum(recognises(cell) for cell in set(row.cells) if cell) for row in rows]
    if max(known) >= 2:
        return known.index(max(known))
    widths = [len(set(row.cells) - {""}) for row in rows]
    return next(position for position, width in enumerate(widths) if width > max(widths) / 2)
