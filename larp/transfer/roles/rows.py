"""An entry of a table as a role's details. Each method raises `Refused` for what it cannot read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from larp.casting import content, quotas, roles
from larp.casting.models import Group, Need
from larp.casting.role_fields import LONGEST_TITLE
from larp.casting.roles import RoleDetails
from larp.events.models import STRENGTHS, Event
from larp.foundation import text
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.transfer.roles.cells import is_blank, number_in, strength_in, topics_in
from larp.transfer.roles.columns import RoleColumns
from larp.transfer.roles.headers import NAME_FIELDS, OWN_FIELDS, TOPIC, Headers, field_title, is_word, meaning_in
from larp.transfer.roles.new_groups import NewGroups
from larp.transfer.roles.questions import Questions
from larp.transfer.roles.sources import RoleEntry
from larp.transfer.signups.words import Options, fold

NONE = "none"
_MOST_WORDS_IN_A_NAME = 8

Identity = tuple[str, ...]
"""What makes an entry the same role as one that the event has."""


def identity(details: RoleDetails) -> Identity:
    name = (text.fold(details.name),)
    return name if details.written else (*name, details.faction, details.archetype, details.house)


class RoleRowReader:
    def __init__(
        self, event: Event, headers: Headers, columns: RoleColumns, questions: Questions, new_groups: NewGroups
    ) -> None:
        self._new_groups = new_groups
        self._event, self._headers, self._columns, self._questions = event, headers, columns, questions
        self._groups = {
            "faction": {each.id: each.name for each in event.genre.factions},
            "archetype": {each.id: each.name for each in event.genre.archetypes},
        }
        self._finders = {name: Options(names).one for name, names in self._groups.items()}
        # The title of the own field that each such column fills, spelled as the event has it.
        self.own_titles: dict[int, str] = {}
        spellings = {key: each.title for key, each in headers.own_fields.items()}
        for index in columns.holding(*OWN_FIELDS):
            title = field_title(columns.table.title(index))[:LONGEST_TITLE].strip()
            self.own_titles[index] = spellings.setdefault(fold(title) or title, title)

    def name(self, entry: RoleEntry) -> str:
        first, whole, last = (text.one_line(self._cell(entry, each) or "") for each in NAME_FIELDS)
        first, last = (part if f" {fold(part)} " not in f" {fold(whole)} " else "" for part in (first, last))
        name = text.one_line(f"{first} {whole} {last}")
        return name[2:-2].strip() if name.startswith("**") and name.endswith("**") else name

    def identity(self, entry: RoleEntry) -> Identity:
        if entry.spills:
            raise Refused(_("It has more cells than there are headers. Put quotes around text with a separator in it."))
        if not self._is_written(entry):
            return identity(replace(RoleDetails("", "", name=self.name(entry)), **self._groups_in(entry, "")))
        if not text.fold(self.name(entry)):
            raise Refused(_("A written role needs a name."), field="name")
        return (text.fold(self.name(entry)),)

    def details(self, entry: RoleEntry, before: RoleDetails | None) -> RoleDetails:
        """What the entry has no column for stays as it was."""
        if any(map(text.has_overloaded_letter, entry.cells.values())):
            raise Refused(_("A letter here has too many accents or marks on it. Type it again."))
        details = before or RoleDetails("", "", self._is_written(entry))
        changes: dict[str, Any] = self._groups_in(entry, details.faction) | {"name": self.name(entry)}
        for name in ("teaser", *(("backstory", "secrets") if details.written else ())):
            if (cell := self._cell(entry, name)) is not None:
                changes[name] = cell
        for name in ("writer", "status"):
            if (cell := self._cell(entry, name)) is not None:
                changes[name] = text.one_line(cell)
        if not details.written and self._cell(entry, "seats") is not None:
            changes["seats"] = self._seats(entry)
        if before is None or self._cell(entry, "need") is not None:
            changes["need"] = self._need(entry) or (Need.WANTED if details.written else Need.OPTIONAL)
        if details.written:
            changes["fields"] = self._own_fields(entry, details.fields)
        details = replace(details, **changes)
        return replace(details, content=self._content(entry, details, before))

    def words(self, entry: RoleEntry) -> RoleDetails:
        """A written role's name and story alone, for comparing it with others."""
        teaser, backstory, secrets = (self._cell(entry, name) or "" for name in ("teaser", "backstory", "secrets"))
        return RoleDetails("", "", True, self.name(entry), teaser=teaser, backstory=backstory, secrets=secrets)

    def unknown_topics(self, entry: RoleEntry) -> list[str]:
        return topics_in(self._cell(entry, "content") or "", self._headers.topic)[1]

    def _cell(self, entry: RoleEntry, name: str) -> str | None:
        """None where the entry has no such column. Several are joined, and a backstory's keep their titles."""
        given = [index for index in self._columns.holding(name) if index in entry.cells]
        filled = {index: entry.cells[index] for index in given if not is_blank(entry.cells[index])}
        if name == "backstory":
            for index in list(filled)[1:]:
                filled[index] = f"### {self._columns.table.title(index)}\n\n{filled[index]}"
        return "\n\n".join(filled.values()) if given else None

    def is_note(self, name: str) -> bool:
        """Whether a text that stands alone in its row is a remark or a heading, and not an unwritten role's name."""
        is_sentence = name.endswith((".", ":", "!")) or ": " in name or len(name.split()) > _MOST_WORDS_IN_A_NAME
        return is_sentence or not fold(name) or any(find(name) for find in self._finders.values())

    def _own_fields(self, entry: RoleEntry, before: Mapping[str, str]) -> dict[str, str]:
        given: dict[str, str] = {}
        for index, title in self.own_titles.items():
            if (cell := entry.cells.get(index)) is not None:
                given[title] = f"{given.get(title, '')}\n\n{'' if is_blank(cell) else cell}".strip()
        return {title: words for title, words in {**before, **given}.items() if words}

    def _is_written(self, entry: RoleEntry) -> bool:
        seats, kind = self._seats(entry), fold(self._cell(entry, "kind") or "").removesuffix(" role")
        if kind not in ("", "written", "open"):
            raise Refused(_("Write Written or Open."), field="kind")
        if kind == "written" and seats not in (None, 1):
            raise Refused(_("A written role has one seat."), field="seats")
        has_story = any(self._cell(entry, name) for name in ("backstory", "secrets", "ties"))
        if has_story and (kind == "open" or seats not in (None, 1)):
            raise Refused(
                _("Open seats have no backstory, secrets or ties. Give each written role a row."), field="seats"
            )
        if kind or has_story:
            return kind != "open"
        return seats in (None, 1) and (bool(self.name(entry)) or not self._columns.holding("kind", "seats"))

    def _groups_in(self, entry: RoleEntry, faction: str) -> dict[str, Any]:
        found = {}
        for name, names in self._groups.items():
            if (cell := self._cell(entry, name)) and name in self._event.genre.own_groups:
                found[name] = self._new_groups.read(Group(name), cell)
            elif names and cell:
                found[name] = self._option(name, cell, names, self._finders[name])
        if (cell := self._cell(entry, "house")) is not None:
            houses = quotas.houses_of(self._event.genre, found.get("faction", faction))
            found["house"] = cell and self._option("house", cell, houses, Options(houses).one)
        return found

    def _option(self, name: str, cell: str, names: Mapping[str, str], find: Callable[[str], str | None]) -> str:
        def understand(words: str) -> str | None:
            return find(words) or (NONE if is_word("no", words) else None)

        key = self._meaning(name, cell, {**names, NONE: _("None")}, understand)
        return "" if key == NONE and key not in names else key

    def _need(self, entry: RoleEntry) -> Need | None:
        if not (cell := self._cell(entry, "need")):
            return None
        ticked = meaning_in("needs", self._title("need"))
        if ticked and (is_word("yes", cell) or is_word("no", cell)):
            return Need(ticked) if is_word("yes", cell) else None
        needs = {each.value: str(each.label) for each in Need}
        return Need(self._meaning("need", cell, needs, lambda words: meaning_in("needs", words)))

    def _seats(self, entry: RoleEntry) -> int | None:
        if (cell := self._cell(entry, "seats")) and number_in(cell) is None:
            raise Refused(_("“%(text)s” is not a whole number.", text=cell[:100]), field="seats")
        return number_in(cell or "")

    def _content(self, entry: RoleEntry, details: RoleDetails, before: RoleDetails | None) -> dict[str, int]:
        """A blank leaves what the faction and Archetype usually bring, so that forgetting endangers nobody."""
        usual = roles.with_usual_content(self._event, replace(details, content={})).content
        regrouped = before is None or (before.faction, before.archetype) != (details.faction, details.archetype)
        topics = content.strongest_content(details.content, usual if regrouped else {})
        if (listed := self._cell(entry, "content")) is not None:
            topics = {**usual, **topics_in(listed, self._headers.topic)[0]}
        for name in dict.fromkeys(choice for choice in self._columns.choices if choice.startswith(TOPIC)):
            if (cell := self._cell(entry, name)) is not None:
                topic = name.removeprefix(TOPIC)
                topics[topic] = self._strength(name, cell) if cell else usual.get(topic, 0)
        return content.check_content(self._event, topics)

    def _strength(self, name: str, cell: str) -> int:
        def understand(words: str) -> str | None:
            return None if (strength := strength_in(words)) is None else str(strength)

        strengths = {"0": _("Absent")} | {str(strength): str(label) for strength, label in STRENGTHS.items()}
        return int(self._meaning(name, cell, strengths, understand))

    def _meaning(
        self, name: str, cell: str, options: Mapping[str, str], understand: Callable[[str], str | None]
    ) -> str:
        """One of the options. A cell that is none of them is asked about."""
        if found := understand(cell):
            return found
        cell, question = text.one_line(cell)[:100], _("What does this mean under %(column)s?", column=self._title(name))
        if found := self._questions.ask(cell, question, lambda: options, understand, name):
            return found
        if name.startswith(TOPIC):
            raise Refused(_("“%(text)s” is not a strength from 0 to 3.", text=cell), field=name)
        raise Refused(
            _("“%(text)s” is none of these: %(all)s.", text=cell, all=", ".join(options.values())), field=name
        )

    def _title(self, name: str) -> str:
        return self._columns.table.title(self._columns.holding(name)[0])
