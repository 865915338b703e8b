"""A checked Morra pack, indexed for the questions that the engine asks."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import Literal, TypeVar

from rules.errors import quoted
from rules.morra.pack import MorraAttribute, MorraPack
from rules.morra.pack_qualities import Allotment, Discount, Quality
from rules.pack import Named
from rules.views import LEAD, CharacterKind
from rules.words import joined, say

Thing = TypeVar("Thing", bound=Named)
TRAIT_KINDS = {"attribute": say("Attribute"), "skill": say("Skill")}
_ALL_OF_A_KIND = {"attributes": say("Attributes"), "skills": say("Skills")}


def by_id(things: Iterable[Thing]) -> dict[str, Thing]:
    return {thing.id: thing for thing in things}


def find(things: Iterable[Thing], text: str) -> Thing | None:
    """The thing with this id, name or alias, in any case. None for one that a player made up."""
    wanted = text.casefold()
    return next(
        (each for each in things if wanted in (each.id, each.name.casefold(), *map(str.casefold, each.aliases))), None
    )


def listed(names: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    *most, final = list(names) or [""]
    if not most:
        return final
    first = joined(", ", most)
    return (
        say("%(first)s and %(last)s", first=first, last=final)
        if last == "and"
        else say("%(first)s or %(last)s", first=first, last=final)
    )


class Rulebook:
    def __init__(self, pack: MorraPack) -> None:
        self.pack = pack
        self.numbers = pack.numbers
        self.budgets = by_id(pack.budgets)
        self.attributes = by_id(pack.attributes)
        self.skills = by_id(pack.skills)
        self.traits: dict[str, MorraAttribute] = {**self.attributes, **self.skills}
        self.qualities = by_id(pack.qualities)
        self.archetypes = by_id(pack.archetypes)
        self.factions = by_id(pack.factions)
        self.equipment = by_id(pack.equipment)
        self.switched_off = by_id(switch for switch in pack.switches if not switch.enabled)
        self.open_skills = by_id(skill for skill in pack.skills if skill.switch not in self.switched_off)
        self.guarded_skills = by_id(skill for skill in pack.skills if skill.needs or skill.switch in self.switched_off)
        self.limits = {skill.id: skill.limit for skill in pack.skills if skill.limit is not None}
        self.kinds = {kind.id: kind for kind in _character_kinds(pack)}

        self.upgrades: dict[tuple[str, str], bool] = {}
        """For each (old, new), whether it needs approval."""
        self.later_steps: dict[str, list[str]] = defaultdict(list)
        for path in pack.upgrade_paths:
            for old, new in combinations(path.steps if path.enabled else (), 2):
                self.upgrades[old, new] = new in path.needs_approval
                self.later_steps[old].append(new)

        self.discounts: dict[str, list[tuple[Quality, Discount]]] = defaultdict(list)
        for source in pack.qualities:
            for discount in source.discounts:
                for target in discount.qualities:
                    self.discounts[target].append((source, discount))
        self.battle_forms = [quality for quality in pack.qualities if quality.battle_form_discount]

    def trait_name(self, trait: str) -> str:
        return self.traits[trait].name if trait in self.traits else quoted(trait)

    def quality_name(self, quality: str) -> str:
        return self.qualities[quality].name if quality in self.qualities else quoted(quality)

    def quality_names(self, qualities: Iterable[str], last: Literal["and", "or"] = "and") -> str:
        return listed(map(self.quality_name, qualities), last)

    def choices(self, quality: Quality) -> Iterable[str]:
        if quality.choice is None:
            return ()
        return self.skills if quality.choice == "skill" else self.attributes

    def among(self, allotment: Allotment) -> tuple[str, ...]:
        if isinstance(allotment.among, str):
            return tuple(self.attributes if allotment.among == "attributes" else self.skills)
        return allotment.among

    def among_in_words(self, allotment: Allotment) -> str:
        among = allotment.among
        return _ALL_OF_A_KIND[among] if isinstance(among, str) else listed(map(self.trait_name, among))

    def in_play(self, traits: Iterable[str]) -> list[str]:
        """These traits, without the Skills that are switched off."""
        return [trait for trait in traits if trait in self.attributes or trait in self.open_skills]

    def lifters(self, skill: str, archetype: str) -> list[Quality]:
        """What this Archetype could take to lift a Skill's limit, cheapest first."""
        found = (each for each in self.pack.qualities if skill in each.lifts and each.archetype in (None, archetype))
        return sorted(found, key=lambda each: each.points)

    def points_in_words(self, points: dict[str, int]) -> str:
        return ", ".join(f"{self.trait_name(trait)} +{number}" for trait, number in points.items() if number)


def kind_at(level: str) -> str:
    """The kind of a Supporting Character of this level of challenge."""
    return f"supporting-{level}"


def _character_kinds(pack: MorraPack) -> list[CharacterKind]:
    supporting = [
        CharacterKind(
            kind_at(level.id), say("Supporting Character: %(level)s", level=level.name), level.summary, level.xp
        )
        for level in pack.support_levels
    ]
    companions = [
        CharacterKind(each.id, each.name, each.summary, owner_quality=each.id, xp_share=each.companion.xp_share)
        for each in pack.qualities
        if each.companion
    ]
    return [LEAD, *supporting, *companions]
