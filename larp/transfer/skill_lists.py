"""A skill list in from a spreadsheet, and out again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath

from larp.database import Json
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.transfer.sheets import Corrections, File, ImportProblem, chosen_columns
from larp.transfer.tables import Table, read_table
from rules.games import spreadsheet_game

IGNORE = "ignore"
FIELDS = {
    "name": _l("Name"),
    "category": _l("Category"),
    "cost": _l("Cost"),
    "ranks": _l("Ranks"),
    "requires": _l("Requires"),
    "excludes": _l("Excludes"),
    "class_costs": _l("The cost for the class in its header"),
    "approval": _l("Needs approval"),
    "summary": _l("Description"),
    IGNORE: _l("Do not import"),
}


@dataclass(frozen=True)
class ReadList:
    table: Table
    fields: list[str]
    """What each column holds."""
    content: Json
    """A pack, unless a problem blocks."""
    problems: list[ImportProblem]

    @property
    def blocked(self) -> bool:
        return any(each.blocks for each in self.problems)


def read_list_table(file: File, said: Corrections) -> Table:
    field_of = spreadsheet_game()[1].field_of
    return read_table(
        file.content, recognises=lambda text: bool(field_of(text)), sheet=said.tab, encoding=said.encoding
    )


def fields_in(table: Table, said: Corrections, remembered: Mapping[int, str] | None = None) -> list[str]:
    """What each column holds. Of two that seem to hold one thing, the one with the usual header is read."""
    chosen = {**(remembered or {}), **chosen_columns(table, said)}
    if unknown := [each for each in chosen.values() if each not in FIELDS]:
        raise Refused(
            _("A column cannot hold “%(field)s”. Choose from %(all)s.", field=unknown[0], all=", ".join(FIELDS))
        )
    spreadsheet = spreadsheet_game()[1]
    usual = {spreadsheet.field_of(each): each.casefold() for each in spreadsheet.write({spreadsheet.path: []})[0]}
    present = {each.casefold() for each in table.headers}

    def guess(header: str) -> str:
        field = spreadsheet.field_of(header)
        outdone = field in chosen.values() or (usual.get(field) in present and usual[field] != header.casefold())
        return IGNORE if not field or (outdone and field != "class_costs") else field

    return [chosen.get(index) or guess(header) for index, header in enumerate(table.headers)]


def blank_list(file_name: str) -> Json:
    """An empty list, named after its file."""
    stem = PurePath(file_name).stem or "skills"
    name = " ".join(stem.replace("_", " ").replace("-", " ").split())[:100] or stem[:100]
    return spreadsheet_game()[0].blank() | {"id": stem, "name": name[0].upper() + name[1:]}


def read_list(table: Table, fields: list[str], base: Json, renamed: Mapping[str, str] | None = None) -> ReadList:
    """``base`` with the table's skills and classes in place of its own, and every mistake in the table."""
    rows = [(row.number, row.cells) for row in table.rows]
    read = ["" if each == IGNORE else each for each in fields]
    content, notes = spreadsheet_game()[1].read(base, (table.header_row, table.headers), read, rows, renamed)
    spill = _("This row has more cells than there are headers. Put a cell that holds commas in quotation marks.")
    spilt = {row.number for row in table.rows if row.spills}
    problems = [ImportProblem(number, "", spill, blocks=True) for number in spilt]
    problems += [
        ImportProblem(note.row, "" if note.column is None else table.title(note.column), note.message, note.blocks)
        for note in notes
        if note.row not in spilt
    ]
    return ReadList(table, fields, content, sorted(problems, key=lambda each: each.row))


def list_table(content: Json) -> tuple[list[str], list[list[str | int]]]:
    """The headers and rows that read back as the same list."""
    return spreadsheet_game()[1].write(content)
