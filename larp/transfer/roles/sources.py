"""Sheets and documents, one or many, as a single table of roles."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from larp.events.models import Event
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import one_line
from larp.transfer.roles.documents import RoleDocument
from larp.transfer.roles.headers import Headers
from larp.transfer.roles.questions import Questions
from larp.transfer.roles.word_files import markdown_of
from larp.transfer.sheets import Corrections, File, ImportProblem, header_keys
from larp.transfer.signups.words import fold
from larp.transfer.tables import MAX_BYTES, MAX_COLUMNS, Row, Table, UnreadableFile, read_table
from larp.transfer.tables.encoding import decode
from larp.transfer.tables.table import MAX_ROWS, too_many_columns, too_many_rows

MOST_FILES = 500
LONGEST_DOCUMENT = 2_000_000
MOST_LINES = 40_000
_UNREAD_DOCUMENTS = (".doc", ".odt", ".pdf", ".rtf", ".pages")


@dataclass(frozen=True)
class RoleEntry:
    """A row of a sheet, or a role in a document."""

    file: str
    # 0 in a document.
    row: int
    # By the index of the column. One that its sheet or its text lacks is left out, which is not the same as empty.
    cells: Mapping[int, str]
    spills: bool = False


@dataclass
class Sources:
    table: Table = field(default_factory=lambda: Table((), ()))
    entries: list[RoleEntry] = field(default_factory=list)
    problems: list[ImportProblem] = field(default_factory=list)


def read_sources(
    event: Event, headers: Headers, questions: Questions, files: Sequence[File], said: Corrections
) -> Sources:
    """Join the files into one table, by column title. Raise `UnreadableFile`, naming the file among several."""
    if len(files) > MOST_FILES:
        raise UnreadableFile(_("Import up to %(most)s files at a time.", most=MOST_FILES))
    reader = _Reader(event, headers, questions, said, alone=len(files) == 1)
    for file in files:
        try:
            reader.read(file)
        except UnreadableFile as refusal:
            raise refusal if reader.alone else UnreadableFile(f"{file.name}: {refusal.message}") from None
    return reader.finish()


class _Reader:
    def __init__(self, event: Event, headers: Headers, questions: Questions, said: Corrections, *, alone: bool) -> None:
        self._event, self._headers, self._questions, self._said, self.alone = event, headers, questions, said, alone
        self._sources = Sources()
        self._columns: dict[str, tuple[int, str]] = {}
        self._notes: list[str] = []

    def read(self, file: File) -> None:
        place, before = "" if self.alone else file.name, len(self._sources.entries)
        if (text := self._text_of(file, place)) is None:
            self._read_sheet(file, place)
        else:
            self._read_document(file, place, text)
        if len(self._sources.entries) == before:
            raise UnreadableFile(
                _("The file gives no role. A sheet has a row a role, and a document a heading a role.")
            )
        if len(self._sources.entries) > MAX_ROWS:
            raise too_many_rows()

    def finish(self) -> Sources:
        titles = tuple(title for _index, title in self._columns.values())
        rows = tuple(
            Row(entry.row, tuple(entry.cells.get(index, "") for index in range(len(titles))), entry.spills)
            for entry in self._sources.entries
        )
        self._sources.table = replace(self._sources.table, headers=titles, rows=rows, notes=tuple(self._notes))
        return self._sources

    def _text_of(self, file: File, place: str) -> str | None:
        """The Markdown of a document, or None for a sheet."""
        name = file.name.lower()
        if len(file.content) > MAX_BYTES:
            raise UnreadableFile(_("The file is larger than %(most)s MB. Remove its pictures.", most=MAX_BYTES >> 20))
        if file.content.startswith(b"PK\x03\x04") and b"word/document" in file.content:
            text, pictures = markdown_of(file.content)
            if pictures:
                self._note(place, ngettext("%(num)s picture is left out.", "%(num)s pictures are left out.", pictures))
            return text
        if name.endswith(_UNREAD_DOCUMENTS):
            raise UnreadableFile(_("This kind of document cannot be read. Save it as Word (.docx) or Markdown."))
        if name.endswith(".docx"):
            raise UnreadableFile(_("The Word document is damaged, or has a password. Save it again as .docx."))
        if name.endswith((".md", ".markdown")) or (name.endswith(".txt") and not self._is_sheet(file)):
            text, encoding = decode(file.content, self._said.encoding)
            self._sources.table = replace(self._sources.table, encoding=encoding)
            return text.replace("\0", "")
        return None

    def _is_sheet(self, file: File) -> bool:
        lines = decode(file.content, self._said.encoding)[0][:10_000].splitlines()[:10]
        return any(sum(self._recognises(cell) for cell in re.split("[\t,;]", line)) > 1 for line in lines)

    def _recognises(self, header: str) -> bool:
        return self._headers.meaning(header) is not None

    def _read_sheet(self, file: File, place: str) -> None:
        table = read_table(
            file.content, recognises=self._recognises, sheet=self._said.tab, encoding=self._said.encoding
        )
        keys = [key or f"#{index}" for index, key in enumerate(header_keys(table))]
        indices = [self._column(key, header) for key, header in zip(keys, table.headers, strict=True)]
        for row in table.rows:
            self._sources.entries.append(
                RoleEntry(place, row.number, dict(zip(indices, row.cells, strict=True)), row.spills)
            )
        for note in table.notes:
            self._note(place, note)
        if self.alone:
            self._sources.table = table

    def _read_document(self, file: File, place: str, text: str) -> None:
        if len(text) > LONGEST_DOCUMENT or text.count("\n") > MOST_LINES:
            raise UnreadableFile(_("The document is too long. Split it."))
        document = RoleDocument(self._event, self._headers, self._questions, file.name, alone=self.alone)
        document.read(text)
        for role in document.roles:
            cells: dict[int, str] = {}
            for title, cell in role.cells.items():
                index = self._column(fold(title) or title, one_line(title))
                cells[index] = f"{cells.get(index, '')}\n\n{cell}".strip()
            self._sources.entries.append(RoleEntry(place, 0, cells))
            for title in role.repeated[:1]:
                message = _(
                    "“%(name)s” has this twice, so two roles may have run together. Make each role's name a heading.",
                    name=next(iter(cells.values()))[:100],
                )
                self._sources.problems.append(ImportProblem(0, title, message, blocks=True, file=place))
        for title in document.passed_over:
            message = _("The text under this heading belongs to no one role, and is not imported.")
            self._sources.problems.append(ImportProblem(0, title, message, file=place))

    def _column(self, key: str, title: str) -> int:
        if key not in self._columns and len(self._columns) == MAX_COLUMNS:
            raise too_many_columns()
        return self._columns.setdefault(key, (len(self._columns), title))[0]

    def _note(self, place: str, note: str) -> None:
        self._notes.append(f"{place}: {note}" if place else note)
