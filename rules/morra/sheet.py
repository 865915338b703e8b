"""A Morra character as it stands, and the numbers that follow from it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from math import ceil
from typing import Self

from rules.ledger import Json, Sheet
from rules.morra.inputs import Flaw, MorraCreation, MorraDetails, QualityPick, Suffered
from rules.morra.pack import Budget
from rules.morra.pack_qualities import Quality
from rules.morra.rulebook import Rulebook
from rules.words import say

POOLS = {"attributes": say("Attribute points"), "skills": say("Skill points"), "qualities": say("Quality points")}


class Origin(Enum):
    CREATION = say("Creation")
    OPENING = say("Brought in")
    XP = say("Bought with XP")
    BUDGET = say("A risen Budget")
    STORY = say("Story")
    GRANT = "grant"
    POWER = "power"


@dataclass(frozen=True, slots=True, eq=False)
class Holding:
    """One copy of a Quality on a sheet. Copies of a sheet share these, and tell them apart by identity."""

    quality: Quality
    pick: QualityPick
    origin: Origin
    parent: "Holding | None"
    key: Hashable
    """Two holdings with one key are the same thing."""
    chosen: str
    """The Skill or Attribute, if a valid one was chosen."""
    label: str
    bonuses: dict[str, int]
    wild_cards: dict[str, int]
    fixed: bool
    """Its points were set by what granted it."""

    @property
    def is_item(self) -> bool:
        return bool(self.quality.allotment and self.quality.allotment.wild_card)

    def comes_from(self, other: "Holding") -> bool:
        return self.parent is not None and (self.parent is other or self.parent.comes_from(other))


@dataclass(slots=True)
class MorraSheet(Sheet):
    book: Rulebook
    creation: MorraCreation
    budget: Budget
    details: MorraDetails
    assigned: dict[str, int]
    """Creation points, by trait."""
    allowance: dict[str, int]
    """The most creation points of each kind that any Budget has given this character."""
    unassigned: dict[str, int] = field(default_factory=dict)
    """What is left of the points that a risen Budget added."""
    bought: dict[str, int] = field(default_factory=dict)
    brought: dict[str, int] = field(default_factory=dict)
    """The levels of an opening entry. Replaced, never changed in place."""
    holdings: list[Holding] = field(default_factory=list)
    """With grants of what was already held: they add nothing, unless the first copy's source is replaced."""
    flaws: list[Flaw] = field(default_factory=list)
    consequences: tuple[Suffered, ...] = ()
    expended: tuple[tuple[str, str], ...] = ()
    """The specializations spent in this story, each as its trait and its name."""
    balance: int = 0

    def copy(self) -> Self:
        return replace(
            self,
            assigned=dict(self.assigned),
            allowance=dict(self.allowance),
            unassigned=dict(self.unassigned),
            bought=dict(self.bought),
            holdings=list(self.holdings),
            flaws=list(self.flaws),
        )

    @property
    def held(self) -> list[Holding]:
        """The holdings, each once: a second copy with the same choices adds nothing."""
        first: dict[Hashable, Holding] = {}
        for holding in self.holdings:
            first.setdefault(holding.key, holding)
        return list(first.values())

    @property
    def held_ids(self) -> set[str]:
        return {holding.quality.id for holding in self.holdings}

    @property
    def qualities(self) -> list[str]:
        return sorted(self.held_ids)

    @property
    def ratings(self) -> dict[str, int]:
        final = {trait: self.base(trait) for trait in self.book.traits}
        for holding in self.held:
            for trait, bonus in holding.bonuses.items():
                final[trait] += bonus
        return {trait: rating for trait, rating in final.items() if rating}

    def base(self, trait: str) -> int:
        return self.free(trait) + self.assigned.get(trait, 0) + self.brought.get(trait, 0) + self.bought.get(trait, 0)

    def free(self, trait: str) -> int:
        """What a trait has before any point is put into it."""
        if trait not in self.book.attributes:
            return 0
        archetype = self.book.archetypes.get(self.creation.archetype)
        return self.book.numbers.attribute_start + (archetype.bonus.get(trait, 0) if archetype else 0)

    def serves(self, quality: str) -> bool:
        """Whether a need for this Quality is met, by itself or by what it was upgraded to."""
        held = self.held_ids
        return quality in held or not held.isdisjoint(self.book.later_steps.get(quality, ()))

    def limit(self, skill: str) -> int | None:
        """The Genre's limit on a base rating, unless it is lifted."""
        limit = self.book.limits.get(skill)
        return None if limit is None or any(skill in each.quality.lifts for each in self.holdings) else limit

    def slots(self) -> dict[str, int]:
        """Specialization slots, for the traits that have any."""
        numbers = self.book.numbers
        rounding = 1 if numbers.attribute_specializations == "round-up" else 0
        slots = {
            trait: (rating + rounding) // 2
            if trait in self.book.attributes
            else rating - numbers.professional_specializations_above
            for trait, rating in self.ratings.items()
        }
        for holding in self.held:
            if holding.chosen in slots:
                slots[holding.chosen] *= holding.quality.specialization_factor
        return {trait: count for trait, count in slots.items() if count > 0}

    def fit_details(self, details: Json, before: Self | None = None) -> Json:
        slots, former, fitted = self.slots(), before.slots() if before else {}, {}
        for trait, chosen in details.get("specializations", {}).items():
            room = slots.get(trait, 0)
            # What story left without a slot stays.
            lost = former.get(trait, 0) - room if before else len(chosen)
            if (kept := chosen[: max(room, len(chosen) - lost)]) or not chosen:
                fitted[trait] = kept
        return details | {"specializations": fitted}

    def script_armor(self, attribute: str) -> int:
        rating = self.base(attribute) + sum(holding.bonuses.get(attribute, 0) for holding in self.held)
        return self.book.numbers.script_armor_per_point * rating + self.slots().get(attribute, 0)

    def drop(self, holdings: Iterable[Holding]) -> None:
        gone = set(holdings)
        self.holdings = [holding for holding in self.holdings if holding not in gone]


def creation_points(book: Rulebook, budget: Budget, kind: str) -> dict[str, int]:
    companion = book.qualities[kind].companion if kind in book.qualities else None
    share = companion.creation_share if companion else 1
    full = budget.attribute_points, budget.skill_points, budget.quality_points
    return {pool: ceil(round(points * share, 6)) for pool, points in zip(POOLS, full, strict=True)}


def blank_sheet(book: Rulebook, creation: MorraCreation) -> MorraSheet:
    """The creation's ratings, before its Qualities."""
    budget = book.budgets.get(creation.budget) or book.budgets[book.pack.budget]
    assigned = {trait: points for trait, points in creation.attributes.items() if trait in book.attributes}
    assigned |= {trait: points for trait, points in creation.skills.items() if trait in book.skills}
    return MorraSheet(book, creation, budget, creation, assigned, creation_points(book, budget, creation.kind))
