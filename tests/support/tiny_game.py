"""A game with none of the optional parts: knacks that cost a pebble each."""

from dataclasses import dataclass, field, replace

from rules import (
    Entry,
    EntryKind,
    Genre,
    Offer,
    Price,
    ProblemCode,
    RuleProblem,
    Sheet,
    SheetView,
    SpendVerdict,
    VerdictOutcome,
)
from rules.views import Fact, HeldView

KNACKS = {"whistling": "Whistling", "juggling": "Juggling"}
PACK = {
    "format": 1,
    "game": "tiny",
    "id": "village-fair",
    "name": "Village Fair",
    "version": 1,
    "ingredients": [{"id": "gossip", "name": "Gossip", "strength": 1}],
    "archetypes": [{"id": "pedlar", "name": "Pedlar"}],
    "factions": [{"id": "millers", "name": "Millers", "briefing": "The wheel has stopped."}],
}


@dataclass
class TinySheet(Sheet):
    name: str
    balance: int = 0
    knacks: list = field(default_factory=list)

    @property
    def ratings(self):
        return {}

    @property
    def qualities(self):
        return sorted(self.knacks)

    def copy(self):
        return replace(self, knacks=list(self.knacks))


class TinyGenre(Genre):
    currency = "pebbles"

    def offers(self, sheet, basket=()):
        after = self.judge_spend(sheet, basket).after
        left = (key for key in KNACKS if key not in after.knacks)
        return tuple(Offer({"knack": key}, KNACKS[key], "", "Knacks", 1, 1, after.balance > 0) for key in left)

    def judge_spend(self, sheet, basket, montage="", approved=False):
        entry, after = Entry(EntryKind.SPEND, -len(basket), {"spend": list(basket)}), sheet.copy()
        self.apply(after, entry)
        problems = (RuleProblem(ProblemCode.INSUFFICIENT, "Too few pebbles."),) if after.balance < 0 else ()
        prices = tuple(Price(self.describe(each), 1) for each in basket)
        return SpendVerdict(
            VerdictOutcome.REFUSED if problems else VerdictOutcome.APPLIED, len(basket), prices, after, entry, problems
        )

    def describe(self, purchase):
        return KNACKS[purchase["knack"]]

    def start(self, creation):
        return TinySheet(creation.get("name", ""))

    def apply(self, sheet, entry):
        sheet.balance += entry.amount
        sheet.knacks += [each["knack"] for each in entry.data.get("spend", ())]

    def view(self, sheet):
        held = tuple(HeldView(key, KNACKS[key], 1, "", {"knack": key}) for key in sheet.knacks)
        facts = (Fact("Genre", self.name),)
        return SheetView(sheet.name, facts, (), (), "Knacks", held, sheet.balance, self.currency, {}, sheet.qualities)
