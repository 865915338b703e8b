"""Reading the rows of a spreadsheet of roles."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from larp.casting import content, quotas, roles
from larp.casting.content import Content
from larp.casting.roles import RoleDetails
from larp.events.models import STRENGTHS, Event
from larp.foundation import text
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.transfer.signups.words import Options, fold
from larp.transfer.tables import Row, UnreadableFile, read_table

# Each field's headers. The first is the one that an export writes.
HEADERS = {
    "kind": ("Kind", "Type"),
    "name": ("Name", "Role", "Character", "Role name", "Character name"),
    "faction": ("Faction",),
    "house": ("House",),
    "archetype": ("Archetype",),
    "seats": ("Seats", "Places"),
    "teaser": ("Teaser", "Description"),
    "backstory": ("Backstory", "Background"),
    "secrets": ("Secrets", "Secret"),
    "ties": ("Ties", "Tied to", "Relationships"),
}
STRENGTH_WORDS = {"absent": 0, "none": 0, "no": 0, "background": 1, "possible": 2, "negotiable": 2}
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?")

Identity = tuple[str, ...]
"""What makes a row the same role as one that the event has."""


def written_identity(name: str) -> Identity:
    return (text.fold(name),)


def identity(details: RoleDetails) -> Identity:
    name = written_identity(details.name)
    return name if details.written else (*name, details.faction, details.archetype, details.house)


class RoleSheet:
    """Each method that takes a row raises ``Refused`` for what it cannot read. Nothing about content is guessed."""

    def __init__(self, event: Event, data: bytes) -> None:
        self._event, self._topic_names = event, content.topic_names(event)
        self._topics = Options(self._topic_names)
        self._factions = Options({each.id: each.name for each in event.genre.factions})
        self._archetypes = Options({each.id: each.name for each in event.genre.archetypes})
        self._fields = {fold(header): name for name, headers in HEADERS.items() for header in headers}
        self.table = read_table(data, recognises=lambda header: self._meaning(header) is not None)
        self.notes = list(self.table.notes)
        self._columns: dict[tuple[str, str], int] = {}
        for index, header in enumerate(self.table.headers):
            if (meaning := self._meaning(header)) and self._columns.setdefault(meaning, index) != index:
                raise UnreadableFile(_("Two columns mean “%(header)s”. Delete or rename one.", header=header))
            if not meaning and any(self.table.column(index)):
                note = _("The column “%(name)s” was not read: it is no field or topic.", name=self.table.title(index))
                self.notes.append(note)
        if not self._columns.keys() & {("field", "name"), ("field", "faction")}:
            raise UnreadableFile(_("No column is headed Name or Faction. Download the roles to see the format."))

    def identity(self, row: Row) -> Identity:
        if row.spills:
            raise Refused(_("It has more cells than there are headers. Put quotes around text with a separator in it."))
        name = self._cell(row, "name") or ""
        if not self._is_written(row):
            return identity(replace(RoleDetails("", "", name=name), **self._groups(row, "")))
        if not text.fold(name):
            raise Refused(_("A written role needs one."), field="name")
        return written_identity(name)

    def details(self, row: Row, before: RoleDetails | None) -> RoleDetails:
        details = before or RoleDetails("", "", self._is_written(row))
        changes: dict[str, Any] = self._groups(row, details.faction)
        for name in ("name", "teaser", *(("backstory", "secrets") if details.written else ())):
            if (cell := self._cell(row, name)) is not None:
                changes[name] = cell
        if not details.written and (seats := self._cell(row, "seats")) is not None:
            changes["seats"] = self._seats(seats)
        details = replace(details, **changes)
        topics = dict((details if before else roles.with_usual_content(self._event, details)).content)
        for (kind, topic), index in self._columns.items():
            # For a new role, a blank leaves what its faction and Archetype bring.
            if kind == "topic" and (before or row.cells[index]):
                topics[topic] = self._strength(topic, row.cells[index])
        details = replace(details, content=content.checked(self._event, topics))
        roles.check(self._event, details)
        return details

    def ties(self, row: Row, is_role: Callable[[str], bool]) -> Iterator[tuple[str, tuple[str, Content] | None]]:
        """Each other role's name, with the tie's text and content if the row gives them."""
        for line in filter(None, map(str.strip, (self._cell(row, "ties") or "").splitlines())):
            name, bar, rest = line.partition("|")
            for each in [name] if bar or is_role(name) else filter(str.strip, re.split("[;,]", name)):
                if not is_role(each):
                    raise Refused(_("No written role is called “%(name)s”.", name=each.strip()), field="ties")
                words, _bar, topics = rest.rpartition("|") if "|" in rest else (rest, "", "")
                yield each.strip(), (text.one_line(words), self._tie_content(topics)) if bar else None

    def _tie_content(self, listed: str) -> Content:
        topics = {}
        for item in filter(None, map(str.strip, re.split("[;,]", listed))):
            name, _space, strength = item.rpartition(" ")
            if (topic := self._topics.one(name)) is None:
                raise Refused(_("“%(text)s” is not a topic and a strength, like “romance 2”.", text=item), field="ties")
            topics[topic] = self._strength(topic, strength)
        return content.checked(self._event, topics, sides=False)

    def _meaning(self, header: str) -> tuple[str, str] | None:
        if name := self._fields.get(fold(header)):
            return "field", name
        topic = self._topics.one(fold(header).removeprefix("content "))
        return ("topic", topic) if topic else None

    def _cell(self, row: Row, name: str) -> str | None:
        """None where the file has no such column."""
        index = self._columns.get(("field", name))
        return None if index is None else row.cells[index].replace("\r\n", "\n")

    def _is_written(self, row: Row) -> bool:
        seats = self._seats(self._cell(row, "seats") or "")
        kind = fold(self._cell(row, "kind") or "").removesuffix(" role")
        if kind not in ("", "written", "open"):
            raise Refused(_("Write Written or Open."), field="kind")
        if kind == "written" and seats not in (None, 1):
            raise Refused(_("A written role has one seat."), field="seats")
        return kind == "written" if kind else bool(self._cell(row, "name")) and seats in (None, 1)

    def _groups(self, row: Row, faction: str) -> dict[str, Any]:
        found = {}
        for name, options in (("faction", self._factions), ("archetype", self._archetypes)):
            if cell := self._cell(row, name):
                found[name] = self._option(options, name, cell)
        if (house := self._cell(row, "house")) is not None:
            houses = quotas.houses_of(self._event.genre, found.get("faction", faction))
            found["house"] = house and self._option(Options(houses), "house", house)
        return found

    def _option(self, options: Options, name: str, cell: str) -> str:
        if (key := options.one(cell)) is None:
            raise Refused(_("“%(text)s” is not one that this role can have in this Genre.", text=cell), field=name)
        return key

    def _seats(self, cell: str) -> int | None:
        if not cell:
            return None
        if not (number := _WHOLE_NUMBER.fullmatch(cell)):
            raise Refused(_("“%(text)s” is not a whole number.", text=cell), field="seats")
        return int(number[1])

    def _strength(self, topic: str, cell: str) -> int:
        words = STRENGTH_WORDS | {fold(str(label)): strength for strength, label in STRENGTHS.items()}
        number = _WHOLE_NUMBER.fullmatch(cell or "0")
        if (strength := int(number[1]) if number else words.get(fold(cell))) is None:
            name = self._topic_names[topic]
            raise Refused(_("%(topic)s: “%(text)s” is not a strength from 0 to 3.", topic=name, text=cell))
        return strength
