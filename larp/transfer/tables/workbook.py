"""XLSX and ODS bytes to rows, measured before they are loaded."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from larp.foundation.i18n import _
from larp.transfer.tables.table import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TITLE_ROWS,
    MAX_UNPACKED_BYTES,
    UnreadableFile,
    too_many_cells,
    too_many_columns,
    too_many_rows,
)

_REFERENCE = re.compile(r"([A-Z]+)(\d+)")
_WORKBOOK_PARTS = frozenset({"[Content_Types].xml", "xl/workbook.xml", "xl/sharedStrings.xml", "content.xml"})
# Not the hidden twin that macOS packs beside each file, nor Excel's lock file.
_SHEET_NAME = re.compile(r"(.*/)?[^./~][^/]*\.(csv|tsv|xlsx|ods|json)", re.IGNORECASE)
_ENCRYPTED = 1
_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError, ValueError)


def sheet_in_archive(data: bytes) -> bytes | None:
    """The one sheet in a ZIP archive, as Google Forms downloads it. None if the archive is itself a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                return None
            sheets = [part for part in archive.infolist() if _SHEET_NAME.fullmatch(part.filename)]
            if len(sheets) != 1:
                raise _not_one_sheet(len(sheets))
            if sheets[0].flag_bits & _ENCRYPTED:
                raise UnreadableFile(_("The ZIP archive has a password. Unpack it, and give the sheet itself."))
            with archive.open(sheets[0]) as opened:
                return opened.read(MAX_BYTES + 1)
    except _BROKEN_ARCHIVE:
        raise _damaged() from None


def files_in_archive(data: bytes, names: re.Pattern[str]) -> list[bytes]:
    """The files with such names in a ZIP archive, in the order of their names. A workbook has none."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                return []
            parts = [part for part in archive.infolist() if names.fullmatch(part.filename)]
            if any(part.flag_bits & _ENCRYPTED for part in parts):
                raise UnreadableFile(_("The ZIP archive has a password. Unpack it, and give the files themselves."))
            if sum(part.file_size for part in parts) > MAX_BYTES:
                raise UnreadableFile(
                    _("The ZIP archive unpacks to more than %(most)s MB. Split it.", most=MAX_BYTES >> 20)
                )
            return [archive.open(part).read(part.file_size) for part in sorted(parts, key=lambda part: part.filename)]
    except _BROKEN_ARCHIVE:
        raise _damaged() from None


def _not_one_sheet(count: int) -> UnreadableFile:
    if count:
        return UnreadableFile(_("The ZIP archive holds %(count)s sheets. Unpack it, and give one.", count=count))
    return UnreadableFile(_("The file is not an XLSX or ODS spreadsheet, nor a ZIP archive with a sheet in it."))


def workbook_sheets(data: bytes) -> dict[str, Iterator[list[str]]]:
    """The rows of each visible sheet, by its name."""
    try:
        _measure(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except (CalamineError, expat.ExpatError, *_BROKEN_ARCHIVE):
        raise _damaged() from None
    return {
        sheet.name: _rows(book, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    }


def _damaged() -> UnreadableFile:
    return UnreadableFile(_("The file is damaged, or is not an XLSX or ODS spreadsheet. Open it and save it again."))


def _rows(book: CalamineWorkbook, name: str) -> Iterator[list[str]]:
    try:
        values = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    except (CalamineError, ValueError, OverflowError):
        raise _damaged() from None
    for row in values:
        yield [value if isinstance(value, str) else _as_text(value) for value in row]


def _as_text(value: object) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            return f"{value:.15g}"
        case datetime():
            return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
        case date() | time():
            return value.isoformat()
    return str(value)


def _measure(data: bytes) -> None:
    """Refuse a workbook that is small as a file but huge once opened."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(
                _(
                    "The file unpacks to more than %(most)s MB. Copy the table into a new file.",
                    most=MAX_UNPACKED_BYTES >> 20,
                )
            )
        extent = _Extent()
        for part in parts:
            # Read even when not parsed: a part that is longer than it declares fails its checksum here.
            content = archive.read(part)
            if part.filename == "content.xml" or b"sheetData" in content[:100_000]:
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.element
                parser.Parse(content, True)


class _Extent:
    """Follows the XML of sheets in either format, and stops at the first value past a limit."""

    def __init__(self) -> None:
        self.cells_in_earlier_sheets = 0
        self.width = self.height = 0
        self._start_sheet()

    def _start_sheet(self) -> None:
        self.cells_in_earlier_sheets += self.width * self.height
        self.row = self.column = self.width = self.height = self.filled_rows = 0
        self.repeats = 1
        self.reference = ""

    def element(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "c":
                self.column += 1
                self.reference = attributes.get("r", "")
            case "v" | "is":
                self._follow_reference()
                self._fill()
            case "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    self._fill()
            case "row" | "table-row":
                self.repeats = int(attributes.get("table:number-rows-repeated", 1))
                self.row = int(attributes.get("r", self.row + self.repeats))
                self.column = 0
            case "sheetData" | "table":
                self._start_sheet()

    def _follow_reference(self) -> None:
        if reference := _REFERENCE.fullmatch(self.reference.upper()):
            self.row, self.column = int(reference[2]), 0
            for letter in reference[1]:
                self.column = self.column * 26 + ord(letter) - ord("@")

    def _fill(self) -> None:
        if self.row <= self.height and self.column <= self.width:
            return
        if self.row > self.height:
            self.filled_rows += self.repeats
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.filled_rows > MAX_ROWS + MAX_TITLE_ROWS + 1:
            raise too_many_rows()
        if self.width > MAX_COLUMNS:
            raise too_many_columns()
        if self.cells_in_earlier_sheets + self.width * self.height > MAX_CELLS:
            raise too_many_cells()
