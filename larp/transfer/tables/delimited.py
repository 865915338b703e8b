"""CSV and TSV text to rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from larp.foundation.i18n import _
from larp.transfer.tables.formulas import unescape_formula
from larp.transfer.tables.table import UnreadableFile, column_letter

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000


def delimited_rows(text: str) -> Iterator[list[str]]:
    """Each record, empty ones too, with whichever separator the file uses."""
    text = text.rstrip("\x1a\0")
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text[:_SAMPLE_CHARACTERS], candidate))
    for number, record in enumerate(_records(text, separator), 1):
        if "\0" in "".join(record):
            raise _null_character(number, next(index for index, cell in enumerate(record) if "\0" in cell))
        yield [unescape_formula(cell) for cell in record]


def _null_character(row: int, index: int) -> UnreadableFile:
    return UnreadableFile(
        _(
            "Row %(row)s, column %(column)s holds a null character, which no text has. Type that cell again.",
            row=row,
            column=column_letter(index),
        )
    )


def _fit(sample: str, separator: str) -> int:
    """How many cells stand in rows of one width. The true separator gives the largest rectangle."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
        widths.update(len(record) for record in islice(reader, 100) if len(record) > 1)
    return max(((width - 1) * rows * rows for width, rows in widths.items()), default=0)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            yield next(reader)
        except csv.Error as error:
            yield _mended(lines[start : reader.line_num], separator, number, error)


def _mended(lines: list[str], separator: str, number: int, error: csv.Error) -> list[str]:
    """A line typed with loose quotation marks. One that would swallow the lines after it is refused."""
    if "field limit" in str(error):
        raise UnreadableFile(
            _("Row %(row)s has a cell too long for a spreadsheet, or a quotation mark left open.", row=number)
        )
    if len(lines) > 1 or lines[0].count('"') % 2:
        raise UnreadableFile(
            _("Row %(row)s opens a quotation mark and does not close it. Close or remove it.", row=number)
        )
    if separator == "\t":
        return lines[0].rstrip("\r\n").split("\t")
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
