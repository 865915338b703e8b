"""Spreadsheets as tables of text, whatever they hold: `read_table` in, `write_csv` and `write_xlsx` out."""

from larp.transfer.tables.reading import read_table
from larp.transfer.tables.table import MAX_BYTES, MAX_COLUMNS, Row, Table, UnreadableFile, column_letter
from larp.transfer.tables.writing import Cell, write_csv, write_xlsx

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "Cell",
    "Row",
    "Table",
    "UnreadableFile",
    "column_letter",
    "read_table",
    "write_csv",
    "write_xlsx",
]
