"""What the rules answer about a creation or a basket: problems, prices and outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.ledger import Entry, Json, Sheet


class ProblemCode(StrEnum):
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


class VerdictOutcome(StrEnum):
    APPLIED = "applied"
    NEEDS_APPROVAL = "needs-approval"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class RuleProblem:
    code: ProblemCode
    message: str
    """Which rule, for which purchase, and what would make it legal."""


def codes(problems: Iterable[RuleProblem]) -> list[str]:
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
    problems: tuple[RuleProblem, ...] = ()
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
    outcome: VerdictOutcome
    cost: int
    """The sum of the prices that are known."""
    prices: tuple[Price, ...]
    """One for each purchase, in the basket's order."""
    after: Sheet
    """The sheet as the basket would leave it, whatever the outcome: for a before-and-after."""
    entry: Entry
    """What to append to the ledger, if the outcome is ``applied``."""
    problems: tuple[RuleProblem, ...] = ()
    approvals: tuple[str, ...] = ()
    """Why the Director must approve."""
    warnings: tuple[str, ...] = ()

    @property
    def missing(self) -> int:
        """How much more must be earned first."""
        return max(0, -self.after.balance)

    def to_json(self) -> Json:
        if self.outcome is VerdictOutcome.REFUSED:
            messages = [problem.message for problem in self.problems]
            return {"outcome": self.outcome.value, "problems": codes(self.problems), "messages": messages}
        return {"outcome": self.outcome.value, "cost": self.cost}
