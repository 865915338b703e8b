"""A game with no rules: a character is a name and a story, and nothing is earned, bought or rolled."""

from dataclasses import dataclass, replace
from typing import Self

from rules.errors import BadInput
from rules.genre import Genre
from rules.ledger import Basket, Creation, Entry, Purchase, Sheet
from rules.verdicts import SpendVerdict
from rules.views import Offer, SheetView
from rules.words import say

_NOTHING_TO_BUY = say("This game has no rules, so there is nothing to buy.")


@dataclass
class NameOnly(Sheet):
    name: str
    balance: int = 0

    @property
    def ratings(self) -> dict[str, int]:
        return {}

    @property
    def qualities(self) -> list[str]:
        return []

    def copy(self) -> Self:
        return replace(self)


class NoRulesGenre(Genre):
    has_sheets = False
    own_groups = frozenset({"faction", "archetype"})
    archetype_word = "kind"
    currency = ""

    def offers(self, sheet: Sheet, basket: Basket = ()) -> tuple[Offer, ...]:
        return ()

    def judge_spend(self, sheet: Sheet, basket: Basket, montage: str = "", approved: bool = False) -> SpendVerdict:
        raise BadInput("spend", _NOTHING_TO_BUY)

    def describe(self, purchase: Purchase) -> str:
        raise BadInput("spend", _NOTHING_TO_BUY)

    def start(self, creation: Creation) -> Sheet:
        return NameOnly(creation.get("name") or "")

    def apply(self, sheet: Sheet, entry: Entry) -> None:
        """No entry changes a name."""

    def view(self, sheet: Sheet) -> SheetView:
        return SheetView(sheet.of_type(NameOnly).name, (), (), (), "", (), 0, "", {}, [])
