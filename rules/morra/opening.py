"""A Morra character from a running campaign: its base ratings are its final ones, less what its Qualities give."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from rules.errors import parse
from rules.ledger import Entry, EntryKind, Json, Sheet
from rules.morra import typed_details
from rules.morra.changes import BasketChange, apply_purchases
from rules.morra.creation import identity_problems
from rules.morra.details import detail_problems
from rules.morra.inputs import (
    MAX_HOLDINGS,
    Flaw,
    MorraInput,
    PointsByTrait,
    QualityPick,
    Suffered,
    Text,
    parse_creation,
)
from rules.morra.pick_rules import purchase_problems
from rules.morra.prices import discounted
from rules.morra.rulebook import Rulebook
from rules.morra.sheet import MorraSheet, Origin, blank_sheet
from rules.morra.sheet_rules import sheet_problems
from rules.morra.typed_picks import PickReader
from rules.morra.wording import subject, title
from rules.opening import Ask, Levels, Opener, Opening, StatedSheet
from rules.verdicts import ProblemCode, RuleProblem

# The ceiling is the Budget's. Buying a Quality and later being granted it is legal, so only plain repeats are faults.
_NOT_JUDGED = (ProblemCode.ABOVE_CEILING, ProblemCode.DUPLICATE)


class MorraOpening(MorraInput):
    """The data of an opening entry."""

    levels: Levels = Field(default_factory=dict)
    held: tuple[QualityPick, ...] = Field(default=(), max_length=MAX_HOLDINGS)
    lost: tuple[tuple[Text, Text], ...] = Field(default=(), max_length=MAX_HOLDINGS)
    """Grants that are not held any more, each as the Quality that gave it and its own id."""
    flaws: tuple[Flaw, ...] = Field(default=(), max_length=100)
    consequences: tuple[Suffered, ...] = Field(default=(), max_length=100)
    unassigned: PointsByTrait = Field(default_factory=dict)


def apply_opening(sheet: MorraSheet, opening: MorraOpening) -> BasketChange:
    sheet.brought = {trait: levels for trait, levels in opening.levels.items() if trait in sheet.book.traits}
    change = apply_purchases(sheet, opening.held, Origin.OPENING)
    lost = [each for each in change.added if each.parent and (each.parent.quality.id, each.quality.id) in opening.lost]
    sheet.drop(each for each in change.added if each in lost or any(map(each.comes_from, lost)))
    change.added = [each for each in change.added if each in sheet.holdings]
    sheet.flaws += opening.flaws
    sheet.consequences += opening.consequences
    sheet.unassigned |= opening.unassigned
    return change


class MorraOpener(Opener):
    held_title = "Qualities"
    columns = typed_details.COLUMNS

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self._picks = PickReader(book)
        self.traits, self.holdable = self._picks.traits, self._picks.qualities

    def open(self, stated: StatedSheet, ask: Ask) -> Opening:
        book, texts, identity = self.book, stated.texts, stated.identity
        creation = identity | typed_details.read_details(book, identity.get("faction", ""), texts, ask)
        picks = self._picks.read(stated.held, identity.get("archetype", ""), ask)
        data: Json = {
            "held": [pick.to_json() for pick in picks],
            "lost": [list(loss) for pick in picks for loss in pick.losses()],
            "flaws": list(typed_details.read_burdens(book, texts.get("flaws", ""), "flaw", ask)),
            "consequences": list(typed_details.read_burdens(book, texts.get("consequences", ""), "name", ask)),
            "unassigned": typed_details.read_unassigned(texts.get("unassigned", ""), ask),
        }
        before = blank_sheet(book, parse_creation(creation))
        apply_opening(sheet := before.copy(), parse(MorraOpening, data))
        free, shortfalls = sheet.ratings, tuple(self.shortfalls(stated, sheet))
        # No base rating is below 0: the next level would cost nothing.
        levels = {key: max(rating - free.get(key, 0), -sheet.free(key)) for key, rating in stated.ratings.items()}
        data["levels"] = sheet.brought = {trait: number for trait, number in levels.items() if number}
        entry = Entry(EntryKind.OPENING, stated.balance, {key: value for key, value in data.items() if value})
        problems = (*shortfalls, *self.judge(before, entry), *detail_problems(sheet, sheet.creation))
        problems = (*identity_problems(book, sheet.creation), *problems)
        return Opening(creation, entry, problems, tuple(_notes(sheet)))

    def judge(self, before: Sheet, entry: Entry) -> tuple[RuleProblem, ...]:
        before, opening = before.of_type(MorraSheet), parse(MorraOpening, entry.data, "opening")
        change = apply_opening(after := before.copy(), opening)
        bought = purchase_problems(before, opening.held, change, Origin.OPENING)
        problems = [*sheet_problems(after), *(each for each in bought if each.code not in _NOT_JUDGED)]
        return tuple(dict.fromkeys([*problems, *_repeats(after, change), *_faction_needs(after)]))

    def state(self, sheet: Sheet) -> StatedSheet:
        own = sheet.of_type(MorraSheet)
        identity = own.creation.model_dump(include={"name", "archetype", "faction", "kind"}, exclude_defaults=True)
        ratings = dict.fromkeys(self.book.attributes, 0) | own.ratings
        return StatedSheet(identity, ratings, self._picks.write(own), typed_details.write_details(own), own.balance)

    def worth(self, sheet: Sheet) -> int:
        own, numbers = sheet.of_type(MorraSheet), self.book.numbers
        levels = sum(sum(range(own.free(trait) + 1, own.base(trait) + 1)) for trait in self.book.traits)
        points = sum(discounted(own, each)[0] for each in own.holdings if each.parent is None)
        return numbers.xp_per_level * levels + numbers.xp_per_quality_point * points


def _repeats(sheet: MorraSheet, change: BasketChange) -> Iterator[RuleProblem]:
    counts = Counter(each.key for each in change.bought.values())
    for holding in (each for each in change.bought.values() if counts[each.key] > 1):
        yield RuleProblem(ProblemCode.DUPLICATE, f"{title(sheet.book, holding)} is there twice. Take one out.")
    for name, count in Counter(each.flaw.casefold() for each in sheet.flaws).items():
        if count > 1:
            yield RuleProblem(ProblemCode.DUPLICATE, f'The Flaw "{name}" is there twice. Take one out.')


def _faction_needs(sheet: MorraSheet) -> Iterator[RuleProblem]:
    """What a faction forbids is not judged, as it can be gained in play."""
    if faction := sheet.book.factions.get(sheet.creation.faction):
        for needed in (each for each in faction.requires if not sheet.serves(each)):
            message = f"{faction.name} needs {sheet.book.quality_name(needed)}. Add it, or give another faction."
            yield RuleProblem(ProblemCode.PREREQUISITE, message)


def _notes(sheet: MorraSheet) -> Iterator[str]:
    for holding in sheet.held:
        allotment, name = holding.quality.allotment, subject(sheet.book, holding)
        if allotment and not holding.is_item and (left := allotment.points - sum(holding.pick.points.values())) > 0:
            example = f"{holding.quality.name} ({sheet.book.trait_name(sheet.book.among(allotment)[0])} 2)"
            yield (
                f"{name} has {left} of its points in no trait. If the ratings include them, later levels cost "
                f"too much. Say where they are, as in {example}."
            )
        if holding.parent is None and holding.quality.points > sheet.budget.ceiling:
            yield f"{name} is above the ceiling of the {sheet.budget.name} Budget, which is not judged."
