"""One row of a sheet to the character that it states. A name that the game does not know is asked about."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

import rules
from larp.accounts.addresses import LONGEST_NAME
from larp.characters.game_parts import opener_of
from larp.characters.models import LEAD, Standing
from larp.events.game_words import kind_words
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.transfer.characters.columns import HAS, OWN, STANDINGS, TRAIT, CharacterColumns
from larp.transfer.roles.questions import Questions
from larp.transfer.sheets import ImportProblem
from larp.transfer.tables import Row
from rules.character_files import MAX_AWARD
from rules.opening import MAX_RATING, Opening, StatedSheet, column
from rules.typed_lists import NameIndex, is_blank, readings_of, spelling_of, split_items, split_joined, split_number

AS_A_NOTE = "note"
LONGEST_CELL = 20_000
_NUMBER = re.compile(r"\+?(-?(?:\d{1,3}(?:[,. ]\d{3})+|\d{1,9}))(?:[.,]0{1,2})?(?: ?(?:xp|ep|pts?|points?))?", re.I)
# Signs are tried alone first, because a name may hold "and".
_JOINERS = (("/", "+"), ("/", "+", "and", "&"))
_TICKS = {"x", "y", "yes", "true", "1", "1.0", "✓", "✔", "✅", "ja", "oui"}
_CROSSES = {"no", "n", "false", "0", "0.0", "nein", "non"}


@dataclass
class SheetCharacter:
    row: Row
    name: str = ""
    opening: Opening | None = None
    """None while the row cannot be read, or a question about it is open."""
    standing: Standing = Standing.ACTIVE
    owner: str = ""
    backstory: str = ""
    secrets: str = ""
    kept: bool = False
    """The rules that it breaks are the Director's exception."""
    noted: list[str] = field(default_factory=list)
    """What the game does not know, and is kept in words."""
    faults: list[ImportProblem] = field(default_factory=list)


class RowReader:
    def __init__(self, genre: rules.Genre, columns: CharacterColumns, questions: Questions) -> None:
        self.opener, self.columns, self.questions = opener_of(genre), columns, questions
        kinds = (column(each.id, each.name, "", *["PC"] * (each.id == LEAD)) for each in genre.character_kinds)
        self.identities = {
            "archetype": (kind_words(genre).one, NameIndex(genre.archetypes)),
            "faction": (_("faction"), NameIndex(genre.factions)),
            "kind": (_("kind of character"), NameIndex(kinds)),
        }

    def cell(self, row: Row, choice: str) -> str:
        return "\n\n".join(dict.fromkeys(filter(None, (row.cells[index] for index in self.columns.holding(choice)))))

    def read(self, row: Row) -> SheetCharacter:
        self.found = found = SheetCharacter(row, one_line(self.cell(row, "character")))
        if row.spills:
            self._fault("", _("This row has more cells than there are headers. Put a cell with a comma in quotes."))
        elif not 0 < len(found.name) <= LONGEST_NAME:
            message = _("The character needs a name, of at most %(most)s letters.", most=LONGEST_NAME)
            self._fault(self._title("character"), message)
        for index, cell in enumerate(row.cells):
            if len(cell) > LONGEST_CELL:
                message = _("A cell holds at most %(most)s letters.", most=LONGEST_CELL)
                self._fault(self.columns.table.title(index), message)
        if found.faults:
            return found
        found.owner, found.backstory, found.secrets = (self.cell(row, key) for key in ("owner", "backstory", "secrets"))
        found.kept = self.cell(row, "keep").casefold() in _TICKS
        if not is_blank(standing := self.cell(row, "standing")):
            found.standing = Standing(self._ask(standing, _("standing"), STANDINGS) or Standing.ACTIVE)
        try:
            opening = self.opener.open(self._stated(row), self._ask)
        except rules.BadInput as error:
            self._fault("", str(error))
        else:
            found.opening = None if found.faults else opening
        return found

    def _stated(self, row: Row) -> StatedSheet:
        stated = StatedSheet({"name": self.found.name}, balance=self._balance(row))
        for key, (kind, index) in self.identities.items():
            if not is_blank(text := self.cell(row, key)) and (known := self._ask(text, kind, index)):
                stated.identity |= {key: known} if (key, known) != ("kind", LEAD) else {}
        for position, (choice, cell) in enumerate(zip(self.columns.choices, row.cells, strict=True)):
            title, key = self.columns.table.title(position), choice.partition(":")[2]
            if is_blank(cell):
                continue
            if choice.startswith(OWN):
                stated.texts[key] = cell
            elif choice.startswith(TRAIT):
                self._rate(stated, key, self._rating(title, cell), title)
            elif choice.startswith(HAS) and cell.casefold() not in _CROSSES:
                name = self.opener.holdable.names[key]
                stated.held.append(name if cell.casefold() in _TICKS else f"{name} ({cell})")
            elif choice == "list":
                self._read_list(stated, title, cell)
        return stated

    def _read_list(self, stated: StatedSheet, title: str, cell: str) -> None:
        """Ratings and things held may share a list."""
        traits, holdable = self.opener.traits, self.opener.holdable
        of_traits = not holdable.things or spelling_of(title).startswith(("skill", "attribute", "stat", "rating"))
        for item in (part for each in split_items(cell, self._is_named) for part in self._unjoined(each)):
            name, number = (item, None) if traits.find(item) else split_number(item)
            if holdable.find(item) or not (of_traits or traits.find(name)):
                stated.held.append(item)
            elif trait := self._ask(name, _("trait"), traits, whole=item):
                if number is None and holdable.things:
                    self._fault(title, _("“%(name)s” needs its rating, as in “%(name)s 2”.", name=name))
                # Where a skill is bought again, people list it again.
                self._rate(stated, trait, 1 if number is None else number, title, adds=number is None)

    def _is_named(self, text: str) -> bool:
        traits = self.opener.traits
        return bool(self.opener.holdable.find(text) or traits.find(text) or traits.find(split_number(text)[0]))

    def _unjoined(self, item: str) -> list[str]:
        """The things in "Bow and Shield" or "Bow / Shield", where each is known and the whole is not one name."""
        for parts in (split_joined(item, joiners) for joiners in _JOINERS):
            if len(parts) < 2 or any(map(self._is_named, _names_in(item, longer_than=parts[0]))):
                continue
            # A trait after a Quality is one of its choices, as in "Training Package: Fighting 4 and Stunts 3".
            are_held = all(any(map(self.opener.holdable.find, _names_in(each))) for each in parts)
            if are_held or all(map(self._is_named, parts)):
                return parts
        return [item]

    def _rate(self, stated: StatedSheet, trait: str, rating: int, title: str, *, adds: bool = False) -> None:
        if adds:
            rating += stated.ratings.get(trait, 0)
        elif stated.ratings.get(trait, rating) != rating:
            self._fault(title, _("%(name)s has two ratings. Take one out.", name=self.opener.traits.names[trait]))
        if rating > MAX_RATING:
            self._fault(title, _("A rating is at most %(most)s.", most=MAX_RATING))
        stated.ratings[trait] = min(rating, MAX_RATING)

    def _rating(self, title: str, cell: str) -> int:
        if re.fullmatch("[•●*○ ]+", cell):
            return len(re.findall("[•●*]", cell))
        if cell.casefold() in _CROSSES or (cell.casefold() in _TICKS and not self.opener.holdable.things):
            return int(cell.casefold() in _TICKS)
        if (number := _whole_number(cell)) is None or number < 0:
            self._fault(title, _("“%(text)s” is not a rating. Give one whole number, such as 3.", text=cell[:40]))
        return max(number or 0, 0)

    def _balance(self, row: Row) -> int:
        if self.columns.holding("unspent"):
            return self._points(row, "unspent")
        return self._points(row, "earned") - self._points(row, "spent")

    def _points(self, row: Row, choice: str) -> int:
        number = 0 if is_blank(cell := self.cell(row, choice)) else _whole_number(cell)
        if number is None or abs(number) > MAX_AWARD:
            message = _("“%(text)s” is not a whole number of up to %(most)s.", text=cell[:40], most=f"{MAX_AWARD:,}")
            self._fault(self._title(choice), message)
            return 0
        return number

    def _ask(self, text: str, kind: str, index: NameIndex, whole: str = "") -> str | None:
        if known := index.find(text):
            return known
        text = one_line(text)[:200]
        spellings = {spelling_of(name): key for key, name in index.names.items()}
        near = [spellings[each] for each in get_close_matches(spelling_of(text), spellings, 3)]
        answer = self.questions.ask(
            text,
            _("Which %(kind)s is meant by each of these?", kind=kind),
            lambda: (
                {key: index.names[key] for key in near}
                | {AS_A_NOTE: _("None: keep it as a note in the ledger")}
                | dict(sorted(index.names.items(), key=lambda item: item[1]))
            ),
            lambda said: index.find(said) or (AS_A_NOTE if said.casefold() == AS_A_NOTE else None),
            kind,
        )
        title, item = self._place_of(text)
        if answer is None:
            message = _("“%(text)s” is no %(kind)s that this game knows. Say which is meant.", text=text, kind=kind)
            hint = " " + _("Is it %(name)s?", name=index.names[near[0]]) if near else ""
            self._fault(title, message + hint, f"--answer '{text}=NAME', or --answer '{text}={AS_A_NOTE}'")
        elif answer == AS_A_NOTE:
            self.found.noted.append(whole or item)
        return None if answer == AS_A_NOTE else answer

    def _place_of(self, text: str) -> tuple[str, str]:
        """The column that a text came from, and the item there that holds it."""
        passed = self.columns.holding("ignore", "player", "email", "character", "backstory", "secrets")
        for index, cell in enumerate(self.found.row.cells):
            if index not in passed and text in one_line(cell):
                return self.columns.table.title(index), next((i for i in split_items(cell) if text in i), text)
        return "", text

    def _title(self, choice: str) -> str:
        return self.columns.table.title(self.columns.holding(choice)[0])

    def _fault(self, title: str, message: str, option: str = "") -> None:
        named = f"{self.found.name[:LONGEST_NAME]}: {message}" if self.found.name else message
        self.found.faults.append(ImportProblem(self.found.row.number, title, named, blocks=True, option=option))


def _names_in(item: str, longer_than: str = "") -> list[str]:
    return [name for name, _choices in readings_of(item) if len(name) > len(longer_than)]


def _whole_number(cell: str) -> int | None:
    found = _NUMBER.fullmatch(cell.replace("−", "-"))
    return int(re.sub("[,. ]", "", found[1])) if found else None
