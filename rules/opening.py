"""A character from a running campaign, of which only the present sheet is known.

Its creation holds who it is, and buys nothing. All that it has is in the ledger's opening entry: ``levels`` are each
trait's points beyond what the creation and its bonuses give, ``held`` are purchases, and the amount is what is unspent.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel, Field, StrictInt

from rules.ledger import Entry, EntryKind, Json, Sheet
from rules.pack import Named
from rules.typed_lists import NameIndex
from rules.verdicts import ProblemCode, RuleProblem

MAX_RATING = 1_000
Levels = Annotated[dict[str, Annotated[StrictInt, Field(ge=-MAX_RATING, le=MAX_RATING)]], Field(max_length=2_000)]

Ask = Callable[[str, str, NameIndex], str | None]
"""Takes a text, the kind of thing that it should name, and the things of that kind. Gives the id of the one that it
names or was said to mean, and None while nobody has said. A game never guesses at a name itself."""


@dataclass
class StatedSheet:
    """A character as a spreadsheet states it."""

    identity: Json
    """``name``, and the ids of ``archetype``, ``faction`` and ``kind`` where there are any."""
    ratings: dict[str, int] = field(default_factory=dict)
    """Final ratings by id. A trait that is left out has what it gets for nothing."""
    held: list[str] = field(default_factory=list)
    """As typed, each with its choices: "Literacy (Greek)"."""
    texts: dict[str, str] = field(default_factory=dict)
    """As typed, by the id of one of ``Opener.columns``."""
    balance: int = 0


@dataclass(frozen=True)
class Opening:
    creation: Json
    entry: Entry
    problems: tuple[RuleProblem, ...] = ()
    """The rules that the sheet breaks. The entry can be stored all the same."""
    notes: tuple[str, ...] = ()


class _Rebuilt(BaseModel):
    worth: StrictInt | None = None
    refunded: StrictInt = 0


class Opener(ABC):
    """Turns a stated sheet into a creation and an opening entry, and a sheet back into a stated one."""

    traits: NameIndex
    """What has a rating."""
    holdable: NameIndex = NameIndex(())
    """What is held without one. Where there is nothing of that kind, a trait named without a number has rank 1."""
    held_title: str = ""
    columns: Sequence[Named] = ()
    """What else a sheet of this game may state. A summary says how to type it."""

    @abstractmethod
    def open(self, stated: StatedSheet, ask: Ask) -> Opening:
        """What has no answer from ``ask`` is left out. Raises BadInput for what no sheet could hold."""

    @abstractmethod
    def judge(self, before: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        """The caps, limits and prerequisites that an opening entry breaks. What it would have cost is not judged."""

    @abstractmethod
    def state(self, sheet: Sheet) -> StatedSheet:
        """What ``open`` reads back to the same sheet."""

    @abstractmethod
    def worth(self, sheet: Sheet) -> int:
        """What the sheet's levels and purchases would cost in the currency today."""

    def after_rebuild(self, opening: Entry, brought: Sheet, rebuilt: Sheet) -> Entry:
        """The opening entry for a new creation: nothing bought, and a refund of what the creation is worth less.

        ``brought`` is the old creation with the old opening entry, and ``rebuilt`` is the new creation alone.
        """
        earlier = _Rebuilt.model_validate(opening.data)
        worth = self.worth(brought) if earlier.worth is None else earlier.worth
        refund = max(0, worth - self.worth(rebuilt))
        kept = {key: value for key, value in opening.data.items() if key == "flaws"}
        amount = opening.amount - earlier.refunded + refund
        return Entry(EntryKind.OPENING, amount, kept | {"worth": worth, "refunded": refund})

    def shortfalls(self, stated: StatedSheet, bare: Sheet) -> Iterator[RuleProblem]:
        """A problem for each stated rating that is below what ``bare``, the sheet with no levels, has already."""
        free = bare.ratings
        for trait, rating in stated.ratings.items():
            if rating < (least := free.get(trait, 0)):
                message = f"{self.traits.names[trait]} is {rating}, and this character has {least} without buying any."
                yield RuleProblem(ProblemCode.BAD_CHOICE, f"{message} Give the final rating, with every bonus in it.")


def column(key: str, name: str, summary: str = "", *aliases: str) -> Named:
    return Named(id=key, name=name, summary=summary, aliases=aliases)


def own_or_known(text: str, things: Sequence[Named]) -> str:
    """For what a player may make up: the id of the thing that the text names, or else the text."""
    return NameIndex(things).find(text) or text


def name_or_own(value: str, things: Sequence[Named]) -> str:
    """The reverse of ``own_or_known``."""
    return next((each.name for each in things if each.id == value), value)
