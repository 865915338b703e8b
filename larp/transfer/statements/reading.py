"""A statement's bytes to its lines. The format is told by content, never by the file's name."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from larp.events.models import Event
from larp.foundation.i18n import _
from larp.transfer.sheets import Corrections, File
from larp.transfer.statements.camt import read_camt
from larp.transfer.statements.lines import BankLine, StatementReading
from larp.transfer.statements.ofx import read_ofx
from larp.transfer.statements.rows import read_rows
from larp.transfer.statements.sheet import BankSheet, open_sheet
from larp.transfer.statements.swift import read_mt940
from larp.transfer.tables import MAX_BYTES, UnreadableFile
from larp.transfer.tables.encoding import decode
from larp.transfer.tables.workbook import files_in_archive

Reader = Callable[[str], StatementReading]

_READERS: dict[bytes, Reader] = {
    rb"(?i)\A\W*(?:OFXHEADER|<OFX>)|\A\W*<\?(?s:.*)<OFX[ >]": read_ofx,
    rb"\A\W*<(?s:.*)(?:BkToCstmr|xsd:camt\.)": read_camt,
    rb"(?:\A\W*|[\r\n]|@@|\{4:):(?:20|25):[^\r\n]{0,80}(?:[\r\n]|@@)(?s:.*):(?:60[FM]?|61|34F):": read_mt940,
}
_START = 4000
_PACKED = re.compile(r"(.*/)?[^./~][^/]*\.(xml|sta|940|mt940|swi|ofx|qfx)", re.IGNORECASE)


def read_statement(event: Event, file: File, said: Corrections) -> tuple[StatementReading, BankSheet | None]:
    """The lines of a sheet, camt, MT940 or OFX file, and how a sheet was understood. Raises `UnreadableFile`."""
    data = file.content
    if len(data) > MAX_BYTES:
        raise UnreadableFile(_("The file is larger than %(most)s MB. Export a shorter period.", most=MAX_BYTES >> 20))
    if data.startswith(b"PK\x03\x04"):
        if packed := files_in_archive(data, _PACKED):
            return _read_archive(packed, said), None
    elif reader := _reader_for(data):
        return reader(decode(data, said.encoding)[0]), None
    sheet = open_sheet(event, file, said)
    return read_rows(sheet), sheet


def _reader_for(data: bytes) -> Reader | None:
    # Without its null bytes, UTF-16 shows the same tags.
    start = data[:_START].replace(b"\0", b"")
    return next((reader for pattern, reader in _READERS.items() if re.search(pattern, start)), None)


def _read_archive(packed: list[bytes], said: Corrections) -> StatementReading:
    """Many banks pack a file for each day. A payment that is in two of them counts once."""
    readings = [reader(decode(data, said.encoding)[0]) for data in packed if (reader := _reader_for(data))]
    if len(readings) != len(packed) or len({each.layout for each in readings}) > 1:
        raise UnreadableFile(_("The ZIP archive holds several kinds of file. Unpack it, and give the statement."))
    whole, seen = StatementReading(readings[0].layout), Counter[BankLine]()
    for reading in readings:
        here = Counter[BankLine]()
        for line in reading.lines:
            here[payment := replace(line, row=0)] += 1
            if here[payment] > seen[payment]:
                whole.add(line)
        seen |= here
        whole.problems += reading.problems
    return whole
