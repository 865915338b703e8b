"""What the rules answer: problems, prices and outcomes, and the ledger entries that they lead to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self, TypeVar

from rules.errors import BadInput

Json = dict[str, Any]
Creation = Mapping[str, Any]
"""A character file without its ``history``. It may be half made."""
Purchase = Mapping[str, Any]
"""One item of a basket."""
Basket = Sequence[Purchase]
SheetT = TypeVar("SheetT", bound="Sheet")


class Code(StrEnum):
    OVER_BUDGET = "over-budget"
    ABOVE_CAP = "above-cap"
    GENRE_LIMIT = "genre-limit"
    ABOVE_CEILING = "above-ceiling"
    WRONG_ARCHETYPE = "wrong-archetype"
    PREREQUISITE = "prerequisite"
    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    BAD_CHOICE = "bad-choice"
    UNKNOWN = "unknown"
    INSUFFICIENT = "insufficient"
    TWICE_IN_A_ROW = "twice-in-a-row"
    EPISODE_LIMIT = "episode-limit"
    MONTAGE = "montage"


class Outcome(StrEnum):
    APPLIED = "applied"
    NEEDS_APPROVAL = "needs-approval"
    REFUSED = "refused"


class EntryKind(StrEnum):
    """Each kind, with the ``data`` that it carries."""

    AWARD = "award"  # {}; a negative amount is a correction
    EPISODE = "episode"  # {}; the amount is what the story earned
    SPEND = "spend"  # {"spend": [purchase…], "montage"?: text}; the amount is minus the cost
    FLAW = "flaw"  # {"flaw": name, "attribute": id, "points": n}
    GRANT = "grant"  # a purchase, given through story
    REVOKE = "revoke"  # a HeldView's purchase, lost through story
    DETAILS = "details"  # free fields of the sheet, such as specializations; made by Genre.details_entry
    BUDGET = "budget"  # {"budget": id}: the campaign's Budget changed
    ASSIGN = "assign"  # {"assign": [purchase…]}, paid for with the creation points of a risen Budget
    PLAY = "play"  # what happened at the table, as each game's Happening; the amount is minus its "cost", if any
    REFUND = "refund"  # {"points": n}: what a rebuild gave back, which no limit on the pace of growth holds up
    REVERSAL = "reversal"  # {"reverses": an entry's id}; the amount is minus that entry's


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a ledger. The signed amounts add up to the balance. Store ``kind``, ``amount`` and ``data``."""

    kind: EntryKind
    amount: int = 0
    data: Mapping[str, Any] = field(default_factory=dict)
    id: int | None = None


class Sheet(ABC):
    """A character as it stands. Show it with ``Genre.view``."""

    balance: int

    @property
    @abstractmethod
    def ratings(self) -> dict[str, int]:
        """Final ratings, zeros left out."""

    @property
    @abstractmethod
    def qualities(self) -> list[str]:
        """Ids of Qualities or Talents: sorted, once each, granted ones too."""

    @abstractmethod
    def copy(self) -> Self: ...

    def of_type(self, kind: type[SheetT]) -> SheetT:
        """This sheet, for code that reads one game's own fields."""
        if not isinstance(self, kind):
            raise BadInput("", "This sheet is for another game.")
        return self

    def fit_details(self, details: Json, before: Self | None = None) -> Json:
        """A details entry's data, less the latest choices that have no room here.

        Given the sheet ``before`` a change, only the room that the change took away counts.
        """
        return details

    def refund_entry(self, before: Self) -> Entry | None:
        """For a sheet just rebuilt from ``before``: the entry that lets it grow back at once, if it needs one."""
        return None


@dataclass(frozen=True, slots=True)
class Problem:
    code: Code
    message: str
    """Which rule, for which purchase, and what would make it legal."""


def codes(problems: Iterable[Problem]) -> list[str]:
    """Every code that applies, once."""
    return sorted({problem.code.value for problem in problems})


@dataclass(frozen=True, slots=True)
class Pool:
    """Creation points of one kind."""

    id: str
    name: str
    total: int
    spent: int

    @property
    def left(self) -> int:
        return self.total - self.spent


@dataclass(frozen=True, slots=True)
class Price:
    name: str
    """The purchase in words: "Fighting 3 → 4", "Literacy (Greek)"."""
    cost: int | None
    """None where it has no price, as with an unknown id."""
    note: str = ""
    """Why it is not the list price."""


@dataclass(frozen=True, slots=True)
class CreationVerdict:
    problems: tuple[Problem, ...] = ()
    warnings: tuple[str, ...] = ()
    """What is unfinished. A sheet with warnings is still legal."""
    points: tuple[Pool, ...] = ()
    for_director: tuple[str, ...] = ()
    """The player's own inventions, and conditions that the engine does not enforce."""
    prices: tuple[Price, ...] = ()
    """One for each item of the creation's ``purchases`` field, in creation points."""

    @property
    def legal(self) -> bool:
        return not self.problems


@dataclass(frozen=True, slots=True)
class SpendVerdict:
    outcome: Outcome
    cost: int
    """The sum of the prices that are known."""
    prices: tuple[Price, ...]
    """One for each purchase, in the basket's order."""
    after: Sheet
    """The sheet as the basket would leave it, whatever the outcome: for a before-and-after."""
    entry: Entry
    """What to append to the ledger, if the outcome is ``applied``."""
    problems: tuple[Problem, ...] = ()
    approvals: tuple[str, ...] = ()
    """Why the Director must approve."""
    warnings: tuple[str, ...] = ()

    @property
    def missing(self) -> int:
        """How much more must be earned first."""
        return max(0, -self.after.balance)

    def to_json(self) -> Json:
        if self.outcome is Outcome.REFUSED:
            messages = [problem.message for problem in self.problems]
            return {"outcome": self.outcome.value, "problems": codes(self.problems), "messages": messages}
        return {"outcome": self.outcome.value, "cost": self.cost}
