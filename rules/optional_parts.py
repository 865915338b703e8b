"""What a game may have beyond its sheets. A Genre holds None for each part that its game lacks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from rules.content_limits import Limits
from rules.errors import BadInput
from rules.ledger import Creation, Entry, Json, Sheet
from rules.pack import GenrePack
from rules.pack_checks import Check
from rules.views import Answers, BuilderStep, Lesson, Offer
from rules.words import say

Note = tuple[str, str]
"""A place in a pack, and what is wrong or doubtful there."""


class Feature(StrEnum):
    """A mechanic with its own pages or its own part of a printed sheet. Ask ``Genre.has`` before showing it."""

    # On a sheet
    DETAILS = "details"
    SPECIALIZATIONS = "specializations"
    DESCRIPTIONS = "descriptions"
    EQUIPMENT = "equipment"
    GOALS = "goals"
    FLAWS = "flaws"
    STORY_GRANTS = "story-grants"
    # At the table
    DRAMATIC_MOMENTS = "dramatic-moments"
    CONSEQUENCES = "consequences"
    CALL_SHEETS = "call-sheets"
    SPELLS = "spells"
    SUPPORTING_CHARACTERS = "supporting-characters"
    CONFLICTS = "conflicts"
    ENERGY = "energy"


class Builder(ABC):
    """The pages on which a player makes a character."""

    @abstractmethod
    def steps(self, creation: Creation) -> tuple[BuilderStep, ...]:
        """The pages in order, with what has been chosen so far."""

    @abstractmethod
    def fill(self, creation: Creation, answers: Answers) -> Json:
        """A new creation, with the answers to some of the fields of ``steps``."""

    @abstractmethod
    def offers(self, creation: Creation) -> tuple[Offer, ...]:
        """What could be added to the creation's ``purchase`` and ``purchases`` fields, priced in creation points."""


class Suggester(ABC):
    """Makes up characters, the same ones for the same seed."""

    @abstractmethod
    def suggest(self, partial: Creation, seed: int | str, limits: Limits = None, *, story: bool = True) -> Json:
        """A legal, complete creation that keeps what ``partial`` chose, except what no legal sheet could keep.

        What it adds keeps within ``limits``. Without ``story`` it adds no house, motivation, goal or companion.
        It is given a name if it has none. Among many characters, name each with ``Genre.suggest_name``.
        """

    @abstractmethod
    def cut_to_limits(self, creation: Creation, limits: Limits) -> Json | None:
        """The creation without what goes past the limits, for ``suggest`` to finish. None if nothing does."""

    def suggest_companions(self, creation: Creation, seed: int | str, limits: Limits = None) -> list[Json]:
        """A suggestion for each companion that the creation gives."""
        return []

    def build_supporting(self, partial: Creation, seed: int | str, ready: str = "") -> tuple[Json, list[Entry]]:
        """A suggested creation, and the entries that spend its kind's starting award.

        It is built around ``partial``, or is the one of ``Genre.ready_characters`` whose id is ``ready``.
        """
        raise BadInput("", say("This game has no Supporting Characters."))


class TableRules(ABC):
    """The dice. The Genre's features say which mechanics use them."""

    @abstractmethod
    def chance(self, pool: int, difficulty: int, dice: int = 1) -> Fraction:
        """The exact chance of meeting a Difficulty. ``pool`` is all that is added to the dice."""

    @abstractmethod
    def primer(self, sheet: Sheet) -> tuple[Lesson, ...]:
        """How to play this sheet, for someone who has never read the rules."""


SheetRow = tuple[int, Sequence[str]]
"""A spreadsheet's row: its number, and its cells."""


@dataclass(frozen=True)
class SheetNote:
    row: int
    column: int | None
    """Its index. None for the row, or the sheet, as a whole."""
    message: str
    blocks: bool = True
    """False for advice."""


class PackSpreadsheet(ABC):
    """One list of a pack as a spreadsheet, with a row an item. It takes and gives cells, and knows no file format."""

    path: str
    """The list's name in the pack."""

    @abstractmethod
    def field_of(self, header: str) -> str:
        """The field of an item that a column with this header holds. Empty if it is not known."""

    @abstractmethod
    def read(
        self,
        base: Json,
        headers: SheetRow,
        fields: Sequence[str],
        rows: Sequence[SheetRow],
        renamed: Mapping[str, str] | None = None,
    ) -> tuple[Json, list[SheetNote]]:
        """``base`` with the rows as its list, and every mistake in them. Use the pack only if no note blocks.

        An item of ``base`` keeps its id. It is found by its name, or by the new name that ``renamed`` gives its id.
        """

    @abstractmethod
    def write(self, content: Json) -> tuple[list[str], list[list[str | int]]]:
        """The headers and rows that ``read`` takes back to the same list."""

    @abstractmethod
    def follow_renaming(self, before: Json, after: Json) -> Json:
        """``after``, with the new name in every cell that named an item by its name in ``before``."""


@dataclass(frozen=True)
class Workshop:
    """How a game's Genres are edited in the browser. It belongs to the game, as a draft may not be playable yet."""

    game_name: str
    schema: type[GenrePack]
    steps: tuple[str, ...]
    """The names of the workshop's pages, in order."""
    blank: Callable[[], Json]
    """Gives the game's standard rules, with no setting."""
    checks: Callable[[Any], Iterable[Check]]
    """Takes a pack of ``schema``. No check rests on another, so a writer can be shown every fault at once."""
    advice: Callable[[Any], Iterable[Note]] = lambda _pack: ()
    """Takes a playable pack, and gives what is doubtful in it."""
    spreadsheet: PackSpreadsheet | None = None
