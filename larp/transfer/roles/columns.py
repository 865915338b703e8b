"""What each column of a table of roles holds: guessed from its title and its cells, remembered, or corrected."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.transfer.roles.cells import is_blank, strength_in
from larp.transfer.roles.headers import (
    FIELDS,
    IGNORE,
    NAME_FIELDS,
    OWN_FIELDS,
    PLAYER_FIELD,
    STAFF_FIELD,
    TOPIC,
    Headers,
    has_word,
    is_word,
    meaning_in,
)
from larp.transfer.sheets import Corrections, ImportProblem, chosen_columns, remembered_columns
from larp.transfer.signups.words import Options, fold
from larp.transfer.tables import Table

KIND = "roles"
_SINGLE = ("name", "kind", "faction", "house", "archetype", "seats", "need", "writer", "status")
_STORY = ("teaser", "backstory", "secrets", "ties")
_LONGEST_GROUP_CELL = 40
_ADDRESS = re.compile(r"[^@\s]{1,64}@[\w-]+\.[\w.-]+")
_OPENING = re.compile(r"[|:;,(\n]| [-–—] ")


@dataclass
class RoleColumns:
    table: Table
    choices: list[str]
    # What the person importing has said, to be remembered.
    corrected: dict[int, str]
    # Each stops the import until its column is corrected.
    questions: dict[int, str] = field(default_factory=dict)
    # Nothing says what these are, so they are kept for staff.
    unplaced: list[int] = field(default_factory=list)
    problems: list[ImportProblem] = field(default_factory=list)

    def holding(self, *fields: str) -> list[int]:
        return [index for index, choice in enumerate(self.choices) if choice in fields]


def read_columns(
    event: Event, headers: Headers, table: Table, said: Corrections, roles: Collection[str]
) -> RoleColumns:
    """Work out what each column holds, given the written roles' names. Refuse a correction that names no field."""
    corrected = {index: _field_named(headers, choice) for index, choice in chosen_columns(table, said).items()}
    remembered = {
        index: choice
        for index, choice in remembered_columns(event, KIND, table).items()
        # Who reads a field that the event has is set on its own page.
        if not (choice in OWN_FIELDS and headers.own_field(table.title(index)))
        and (choice in FIELDS or choice.removeprefix(TOPIC) in headers.topic_names)
    }
    columns = RoleColumns(table, [], corrected)
    _Guesser(event, headers, columns, remembered | corrected, roles).guess()
    columns.problems += [
        ImportProblem(0, table.title(index), question, blocks=True) for index, question in columns.questions.items()
    ]
    return columns


def _field_named(headers: Headers, text: str) -> str:
    key = fold(text).replace(" ", "-")
    short = {"player": "player-field", "staff": "staff-field", "field": "staff-field"}
    topic = headers.topic(text.removeprefix(TOPIC))
    if found := (key if key in FIELDS else short.get(key) or (topic and TOPIC + topic) or meaning_in("headers", text)):
        return found
    fields = ", ".join([*FIELDS, *(key for key in headers.topic_names if ":" not in key)])
    raise Refused(_("There is no field “%(name)s”. Choose from: %(fields)s.", name=text, fields=fields))


class _Guesser:
    def __init__(
        self, event: Event, headers: Headers, columns: RoleColumns, settled: dict[int, str], roles: Collection[str]
    ) -> None:
        self._headers, self._columns, self._settled, self._table = headers, columns, settled, columns.table
        self._options: dict[str, Callable[[str], str | None]] = {
            "faction": Options({each.id: each.name for each in event.genre.factions}).one,
            "archetype": Options({each.id: each.name for each in event.genre.archetypes}).one,
        }
        self._names, self._genre = set(map(fold, roles)), event.genre

    def guess(self) -> None:
        table, choices = self._table, self._columns.choices
        choices += [self._settled.get(index) or self._by_title(index) or "" for index in range(len(table.headers))]
        self._settle_rivals()
        parts = [index for name in NAME_FIELDS for index in self._columns.holding(name)]
        self._names |= {fold(" ".join(row.cells[index] for index in parts)) for row in table.rows}
        self._names.discard("")
        for index, choice in enumerate(choices):
            choices[index] = choice or self._by_cells(index)
        self._check_for_names()
        self._check_for_people()

    def _cells(self, index: int) -> list[str]:
        cells = dict.fromkeys(row.cells[index] for row in self._table.rows if not row.spills)
        return [cell for cell in cells if not is_blank(cell)][:200]

    def _by_title(self, index: int) -> str | None:
        """What its title says, unless that title has other uses and the cells do not bear it out."""
        header, cells = self._table.headers[index], self._cells(index)
        meaning = self._headers.meaning(header)
        after_a_name = index and is_word("other-side", self._table.headers[index - 1])
        if after_a_name and (meaning == "ties" or has_word("tie-text", header)):
            return "tie-text"
        if meaning == "kind" and not all(fold(cell).removesuffix(" role") in ("written", "open") for cell in cells):
            meaning = None
        if meaning in (None, "house") and (group := self._own_group(header, cells)):
            return group
        if meaning == "house" and "faction" in self._genre.own_groups:
            return PLAYER_FIELD
        if meaning == "content" and not any(len(cell) < 200 and self._names_a_topic(cell) for cell in cells):
            return None
        if meaning and meaning.startswith(TOPIC) and fold(header) == "sex" and all(map(str.isalpha, cells)):
            return meaning if all(strength_in(cell) is not None for cell in cells) else None
        return meaning

    def _own_group(self, header: str, cells: list[str]) -> str | None:
        """The organiser's own list that a column such as Team fills, if no other column is titled for that list."""
        titled = set(map(self._headers.meaning, self._table.headers))
        if not cells or any(len(cell) > _LONGEST_GROUP_CELL or "\n" in cell or "|" in cell for cell in cells):
            return None
        return next((each for each in self._genre.own_groups - titled if is_word(f"own-{each}", header)), None)

    def _names_a_topic(self, cell: str) -> bool:
        return any(self._headers.topic(item.strip(" -*:")) for item in re.split(r"[;,\n:]", cell))

    def _settle_rivals(self) -> None:
        table, choices = self._table, self._columns.choices

        def guessed(name: str, *titles: str) -> list[int]:
            found = [index for index in self._columns.holding(name) if index not in self._settled]
            return [index for index in found if not titles or fold(table.headers[index]) in titles]

        # Every player may read a teaser, so a description is one only where the backstory has a column of its own.
        stories = [index for index in self._columns.holding("backstory") if table.rows[0].number]
        if len(stories) > 1 and "teaser" not in choices:
            for index in guessed("backstory", "description")[:1]:
                choices[index] = "teaser"
        for name in (*_SINGLE, *{choice for choice in choices if choice.startswith(TOPIC)}):
            rivals = self._columns.holding(name)
            if not any(sum(bool(row.cells[index]) for index in rivals) > 1 for row in table.rows):
                continue
            said = [index for index in rivals if index in self._settled]
            surer = guessed(name, "character name", "role name") or [
                index for index in rivals if index not in guessed(name, "role", "rolle", "from")
            ]
            if len(kept := said or surer or rivals) > 1:
                titles = {"one": table.title(kept[0]), "other": table.title(kept[1])}
                question = _("“%(one)s” and “%(other)s” seem to hold the same thing. Say what each holds.", **titles)
                self._columns.questions |= dict.fromkeys(kept, question)
            for index in set(rivals) - set(kept):
                choices[index] = ""

    def _by_cells(self, index: int) -> str:
        header, cells, choices = self._table.headers[index], self._cells(index), self._columns.choices
        if fold(header) in self._names:
            return "tie-with"
        if index and choices[index - 1] == "ties" and has_word("tie-text", header):
            return "tie-text"
        if not cells or any(_ADDRESS.fullmatch(cell) for cell in cells):
            return IGNORE
        for name, find in self._options.items():
            known = sum(find(cell) is not None for cell in cells)
            if name not in choices and (known == len(cells) or (2 * known > len(cells) and is_word("group", header))):
                return name
        if "need" not in choices and all(fold(cell) in ("essential", "wanted", "optional") for cell in cells):
            return "need"
        if 2 * sum(fold(_OPENING.split(cell[:200])[0]) in self._names for cell in cells) > len(cells):
            if is_word("kinship", header):
                return "ties"
            self._columns.questions[index] = _("It names other roles. Does it hold ties that the player may read?")
        elif all(cell in ("0", "1", "2", "3") for cell in cells):
            message = _(
                "It looks like the strength of a topic that players are not asked about, so casting will not heed it."
                " If it is one, say which, or add it to the event's topics and import again."
            )
            self._columns.problems.append(ImportProblem(0, self._table.title(index), message))
        self._columns.unplaced.append(index)
        return STAFF_FIELD

    def _check_for_names(self) -> None:
        if not self._columns.holding(*NAME_FIELDS, "kind", "seats"):
            message = _("No column holds the roles' names. Say which one does.")
            self._columns.problems.append(ImportProblem(0, "", message, blocks=True))

    def _check_for_people(self) -> None:
        """A sheet of sign-ups has names too, and must not end up where writers read it."""
        if any(map(self._cells, self._columns.holding(*_STORY))):
            return
        for index in set(self._columns.holding(IGNORE)) - self._settled.keys():
            if any(_ADDRESS.fullmatch(cell) for cell in self._cells(index)):
                self._columns.questions[index] = _(
                    "With mail addresses and no story, this looks like a list of people, not of roles."
                    " If it does hold roles, say that this column is not to be imported."
                )
