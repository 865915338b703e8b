"""A character as data: its creation, its ledger's entries, and the sheet that they add up to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self, TypeVar

from rules.errors import BadInput
from rules.words import say

Json = dict[str, Any]
Creation = Mapping[str, Any]
"""A character file without its ``history``. It may be half made."""
Purchase = Mapping[str, Any]
"""One item of a basket."""
Basket = Sequence[Purchase]
SheetT = TypeVar("SheetT", bound="Sheet")


class EntryKind(StrEnum):
    """Each kind, with the ``data`` that it carries."""

    OPENING = "opening"  # all that a character had when it was brought in: see rules.opening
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
            raise BadInput("", say("This sheet is for another game."))
        return self

    def fit_details(self, details: Json, before: Self | None = None) -> Json:
        """A details entry's data, less the latest choices that have no room here.

        Given the sheet ``before`` a change, only the room that the change took away counts.
        """
        return details

    def refund_entry(self, before: Self) -> Entry | None:
        """For a sheet just rebuilt from ``before``: the entry that lets it grow back at once, if it needs one."""
        return None
