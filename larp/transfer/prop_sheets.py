"""A list of props in from a spreadsheet, and out again. A name that is already here updates that prop."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from larp.accounts.models import Actor
from larp.characters.access import DIRECTING
from larp.database import session
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.props import inventory
from larp.props.inventory import PropDetails
from larp.props.models import Prop
from larp.story.participants import list_characters
from larp.transfer.sheets import Corrections, File, ImportProblem, chosen_columns, remember_columns, remembered_columns
from larp.transfer.signups.words import fold
from larp.transfer.tables import Row, Table, read_table

KIND, IGNORE, NOBODY = "props", "ignore", "nobody"
FIELDS = {
    "name": _l("Prop"),
    "quantity": _l("How many"),
    "bringer_id": _l("Who brings it"),
    "place": _l("Where it is"),
    "needed_by": _l("Needed by"),
    "notes": _l("Notes"),
    IGNORE: _l("Do not import"),
}
_HEADERS = {
    "name": "prop|props|prop name|name|item|items|item name|thing|what|object|requisit|requisite|gegenstand|objet",
    "quantity": "how many|quantity|qty|count|amount|number needed|pieces|pcs|anzahl|menge|quantité|cantidad|antal",
    "bringer_id": "who brings it|who brings|brought by|bringer|who|owner|responsible|provided by|wer|qui",
    "place": "where it is|where|location|place|box|storage|stored|stored in|kept in|wo|ort|lieu",
    "needed_by": "needed by|needed for|needed in|for|used in|used by|role|roles|character|characters|scene|scenes",
    "notes": "notes|note|comment|comments|description|details|remarks|notizen|beschreibung",
}
_FIELD_OF = {fold(header): name for name, headers in _HEADERS.items() for header in headers.split("|")}
# Several columns may hold these.
_REPEATABLE = ("needed_by", "notes", IGNORE)
_MOST_SUGGESTED = 20


class BringerQuestion(NamedTuple):
    # Names by account id, as text.
    options: dict[str, str]
    chosen: str


@dataclass
class PropImportPlan:
    event: Event
    table: Table
    columns: list[str]
    corrected: Mapping[int, str]
    # Each with the prop that it updates, if any.
    changes: list[tuple[PropDetails, Prop | None]] = field(default_factory=list)
    unchanged: int = 0
    problems: list[ImportProblem] = field(default_factory=list)
    # By the name in the sheet.
    questions: dict[str, BringerQuestion] = field(default_factory=dict)

    @property
    def blocked(self) -> bool:
        return any(each.blocks for each in self.problems)


def plan_import(actor: Actor, event: Event, file: File, said: Corrections) -> PropImportPlan:
    """Work out what the sheet would change. A blank cell changes nothing, and no prop is removed."""
    require(actor, event, *DIRECTING)
    table = read_table(file.content, recognises=lambda text: bool(_guess(text)), sheet=said.tab, encoding=said.encoding)
    corrected = chosen_columns(table, said)
    plan = PropImportPlan(event, table, _columns(table, remembered_columns(event, KIND, table) | corrected), corrected)
    if "name" not in plan.columns:
        message = _("Say which column holds the names of the props.")
        plan.problems.append(ImportProblem(table.header_row, "", message, blocks=True))
        return plan
    reader, stored = _RowReader(plan, said.answers), inventory.props_of(event)
    # Rows of one name are paired with the props of that name, in order.
    waiting = defaultdict(list)
    for prop in stored:
        waiting[_key(prop.name)].append(prop)
    for row in table.rows:
        name = row.cells[plan.columns.index("name")]
        if row.spills or not name:
            why = _("It has more cells than there are headers.") if row.spills else _("It names no prop.")
            plan.problems.append(ImportProblem(row.number, "", _("This row is left out. %(why)s", why=why)))
            continue
        known = waiting[_key(name)].pop(0) if waiting[_key(name)] else None
        before = inventory.details_of(known) if known else PropDetails(name)
        try:
            details = inventory.tidied(reader.read(row, before))
        except Refused as refusal:
            plan.problems.append(ImportProblem(row.number, str(FIELDS[refusal.field or "name"]), refusal.message, True))
            continue
        if known and details == before:
            plan.unchanged += 1
        else:
            plan.changes.append((details, known))
    inventory.require_room(len(stored) + sum(known is None for _details, known in plan.changes))
    return plan


def import_props(actor: Actor, plan: PropImportPlan) -> None:
    """Save a plan that was made with the event locked."""
    inventory.begin_change(actor, plan.event)
    if plan.blocked:
        raise Refused(next(str(each) for each in plan.problems if each.blocks))
    number = inventory.next_number(plan.event)
    for details, prop in plan.changes:
        if prop is None:
            session.add(Prop(event_id=plan.event.id, number=number, **asdict(details)))
            number += 1
        else:
            inventory.save_prop(actor, plan.event, details, prop)
    remember_columns(plan.event, KIND, plan.table, plan.corrected)


def prop_table(actor: Actor, event: Event) -> tuple[list[str], list[list[Any]]]:
    """Return the headers and rows of a sheet that can be imported again."""
    rows = [
        [prop.name, prop.quantity, each.bringer, prop.place, "\n".join([*each.characters, *each.scenes]), prop.notes]
        for each in inventory.list_props(actor, event)
        for prop in [each.prop]
    ]
    return [str(label) for name, label in FIELDS.items() if name != IGNORE], rows


class _RowReader:
    def __init__(self, plan: PropImportPlan, answers: Mapping[str, str]) -> None:
        self._plan, self._answers = plan, answers
        self._people = {key: (name, _key(name)) for key, name in inventory.possible_bringers(plan.event).items()}
        self._needs: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for figure in list_characters(plan.event).values():
            self._needs[_key(figure.name)].append(("character_ids", figure.id))
        for key, title in inventory.scene_titles(plan.event).items():
            self._needs[_key(title)].append(("scene_ids", key))

    def read(self, row: Row, before: PropDetails) -> PropDetails:
        """Return the prop as this row leaves it. What cannot be placed is kept in its notes."""
        cells: dict[str, list[str]] = defaultdict(list)
        for name, cell in zip(self._plan.columns, row.cells, strict=True):
            cells[name] += [cell] if cell else []
        values: dict[str, Any] = {"place": cells["place"][0]} if cells["place"] else {}
        unplaced = []
        for cell in cells["quantity"]:
            if match := re.fullmatch(r"[x×]?\s*([1-9][0-9]{0,3})(?:[.,]0)?\s*(?:[x×]|pcs\.?)?", cell, re.IGNORECASE):
                values["quantity"] = int(match[1])
            else:
                unplaced.append(
                    self._keep(row, "quantity", cell, _("“%(text)s” is not a whole number.", text=cell[:80]))
                )
        for cell in cells["bringer_id"]:
            if bringer := self._bringer(cell, before.bringer_id):
                values["bringer_id"] = bringer
            elif cell not in self._plan.questions:
                why = _("Nobody on the staff or with a place is called “%(text)s”.", text=cell[:80])
                unplaced.append(self._keep(row, "bringer_id", cell, why))
        for part in (part for cell in cells["needed_by"] for part in self._parts(cell)):
            if len(found := self._needs.get(_key(part), [])) == 1:
                [(name, key)] = found
                values[name] = [*values.get(name, getattr(before, name)), key]
            elif not any(key in getattr(before, name) for name, key in found):
                why = _("“%(text)s” is not the name of exactly one role or scene.", text=part[:80])
                unplaced.append(self._keep(row, "needed_by", part, why))
        notes = "\n".join(cells["notes"]) or before.notes
        notes = "\n".join(filter(None, [notes, *(line for line in unplaced if line not in notes)]))
        return replace(before, notes=notes, **values)

    def _parts(self, cell: str) -> list[str]:
        """A name may itself hold a comma."""
        lines = [line.strip() for line in cell.splitlines()]
        split = ([line] if _key(line) in self._needs else re.split(r"[,;]", line) for line in lines)
        return [part.strip() for parts in split for part in parts if part.strip()]

    def _keep(self, row: Row, name: str, text: str, why: str) -> str:
        message = _("%(why)s It is kept in the prop's notes.", why=why)
        self._plan.problems.append(ImportProblem(row.number, str(FIELDS[name]), message))
        return f"{self._plan.table.title(self._plan.columns.index(name))}: {text}"

    def _bringer(self, text: str, present: int | None) -> int | None:
        """Only a whole name that one person has is taken without asking: its bringer reads a prop's name."""
        wanted = _key(text)
        exact = [key for key, (_name, folded) in self._people.items() if folded == wanted]
        if len(exact) == 1 or present in exact:
            return present if present in exact else exact[0]
        if text not in self._plan.questions:
            words = set(wanted.split())
            like = exact or [key for key, (_name, folded) in self._people.items() if words & set(folded.split())]
            if not like:
                return None
            options = {str(key): self._people[key][0] for key in like[:_MOST_SUGGESTED]} | {NOBODY: _("Nobody yet")}
            chosen = self._answers.get(text, "")
            self._plan.questions[text] = BringerQuestion(options, chosen if chosen in options else NOBODY)
        chosen = self._plan.questions[text].chosen
        return None if chosen == NOBODY else int(chosen)


def _key(name: str) -> str:
    return fold(name) or name


def _guess(header: str) -> str:
    return (_FIELD_OF | {fold(str(label)): name for name, label in FIELDS.items()}).get(fold(header), "")


def _columns(table: Table, chosen: Mapping[int, str]) -> list[str]:
    """What each column holds. Of two that hold one thing, the one last chosen is read, or else the first."""
    if unknown := [each for each in chosen.values() if each not in FIELDS]:
        raise Refused(_("A column cannot hold “%(name)s”.", name=unknown[0]))
    columns = [IGNORE] * len(table.headers)
    guessed = [(index, _guess(header)) for index, header in enumerate(table.headers) if index not in chosen]
    for index, name in (*reversed(list(chosen.items())), *guessed):
        if name and (name in _REPEATABLE or name not in columns):
            columns[index] = name
    return columns
