"""Checks on a Morra pack that its schema cannot make: every id exists, and nothing requires itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rules.errors import BadInput
from rules.morra.pack import Hints, MorraArchetype, MorraFaction, MorraPack
from rules.morra.pack_qualities import Quality
from rules.pack_checks import Check, common_checks, expect

MAX_PACKAGE = 50


def check_pack(pack: MorraPack) -> None:
    for check in checks(pack):
        check()
    _check_packages(pack)


def checks(pack: MorraPack) -> Iterator[Check]:
    """The checks that do not rest on one another, so that a writer can be shown every fault at once."""
    yield from common_checks(pack)
    ids = _Ids(pack)
    for quality in pack.qualities:
        yield partial(_check_references, quality, ids)
        yield partial(_check_sense, quality)
    yield from (partial(_check_archetype, each, ids) for each in pack.archetypes)
    yield from (partial(_check_faction, each, ids) for each in pack.factions)
    yield partial(_check_lists, pack, ids)
    yield partial(_check_loops, pack)


def granted_ids(quality: Quality) -> list[str]:
    return [grant.quality for grant in quality.grants] + list(
        quality.grant_choice.among if quality.grant_choice else ()
    )


class _Ids:
    def __init__(self, pack: MorraPack) -> None:
        self.attributes = {each.id for each in pack.attributes}
        self.skills = {each.id for each in pack.skills}
        self.traits = self.attributes | self.skills
        self.qualities = {each.id for each in pack.qualities}
        self.archetypes = {each.id for each in pack.archetypes}
        self.switches = {each.id for each in pack.switches}
        self.suggestible = self.qualities | {each.id for each in pack.calls + pack.quirks + pack.tropes}


def _check_references(quality: Quality, ids: _Ids) -> None:
    place = f"qualities[{quality.id}]"
    expect(f"{place}.archetype", [quality.archetype], ids.archetypes, "Archetype")
    expect(f"{place}.switch", [quality.switch], ids.switches, "switch")
    expect(f"{place}.lifts", quality.lifts, ids.skills, "Skill")
    qualities: dict[str, Iterable[str]] = {
        "requires": quality.requires.qualities + quality.requires.any_of,
        "excludes": quality.excludes,
        "includes": quality.includes,
        "grants": [grant.quality for grant in quality.grants],
        "grant_choice": quality.grant_choice.among if quality.grant_choice else (),
        "powers.never": quality.powers.never if quality.powers else (),
        "discounts": [each for discount in quality.discounts for each in discount.qualities],
    }
    for field, named in qualities.items():
        expect(f"{place}.{field}", named, ids.qualities, "Quality")
    among = quality.allotment.among if quality.allotment else ()
    traits: dict[str, Iterable[str]] = {
        "requires.ratings": quality.requires.ratings,
        "bonus": quality.bonus,
        "allotment.among": () if isinstance(among, str) else among,
        "grants": [trait for grant in quality.grants for trait in grant.points or ()],
    }
    for field, named in traits.items():
        expect(f"{place}.{field}", named, ids.traits, "Attribute or Skill")


def _check_sense(quality: Quality) -> None:
    place = f"qualities[{quality.id}]"
    if not quality.choice and (quality.choice_bonus or quality.specialization_factor > 1):
        raise BadInput(f"{place}.choice", "is needed, to say whether a skill or an attribute is chosen")
    if quality.repeats and not (quality.choice or quality.label):
        raise BadInput(f"{place}.repeats", "needs a choice or a label, to tell one copy from another")
    if quality.grant_choice and quality.grant_choice.count > len(set(quality.grant_choice.among)):
        raise BadInput(f"{place}.grant_choice", "asks for more Qualities than it offers")
    if quality.grant_choice and quality.powers:
        raise BadInput(f"{place}.powers", "cannot go with grant_choice; keep one of them")


def _check_archetype(archetype: MorraArchetype, ids: _Ids) -> None:
    expect(f"archetypes[{archetype.id}].bonus", archetype.bonus, ids.attributes, "Attribute")
    _check_hints(f"archetypes[{archetype.id}].suggest", archetype.suggest, ids)


def _check_faction(faction: MorraFaction, ids: _Ids) -> None:
    place = f"factions[{faction.id}]"
    expect(f"{place}.requires", faction.requires, ids.qualities, "Quality")
    expect(f"{place}.forbids", faction.forbids, ids.qualities, "Quality")
    expect(f"{place}.consequences", [each.attribute for each in faction.consequences], ids.attributes, "Attribute")
    _check_hints(f"{place}.suggest", faction.suggest, ids)
    if clash := set(faction.requires) & set(faction.forbids):
        raise BadInput(place, f'both requires and forbids "{min(clash)}"')


def _check_hints(place: str, hints: Hints, ids: _Ids) -> None:
    expect(f"{place}.attributes", hints.attributes, ids.attributes, "Attribute")
    expect(f"{place}.skills", hints.skills, ids.skills, "Skill")
    expect(f"{place}.qualities", hints.qualities, ids.qualities, "Quality")
    expect(f"{place}.never", hints.never, ids.suggestible, "Quality, Call, Quirk or Trope")


def _check_lists(pack: MorraPack, ids: _Ids) -> None:
    if clash := ids.attributes & ids.skills:
        raise BadInput(f"skills[{min(clash)}]", "an Attribute has the same id")
    expect("budget", [pack.budget], {each.id for each in pack.budgets}, "Budget")
    expect("never_suggest", pack.never_suggest, ids.suggestible, "Quality, Call, Quirk or Trope")
    expect("magic.switch", [pack.magic.switch], ids.switches, "switch")
    expect("magic.ecosystem", [pack.magic.ecosystem], {each.id for each in pack.magic.ecosystems}, "ecosystem")
    for skill in pack.skills:
        expect(f"skills[{skill.id}].needs", [skill.needs], ids.qualities, "Quality")
        expect(f"skills[{skill.id}].switch", [skill.switch], ids.switches, "switch")
    for path in pack.upgrade_paths:
        expect(f"upgrade_paths[{path.id}]", path.steps + path.needs_approval, ids.qualities, "Quality")
    for approval in pack.approvals:
        expect(f"approvals[{approval.id}]", approval.qualities + approval.unless, ids.qualities, "Quality")
    for item in pack.equipment:
        expect(f"equipment[{item.id}].points", item.points, ids.skills, "Skill")
        expect(f"equipment[{item.id}].archetypes", item.archetypes, ids.archetypes, "Archetype")
        if sum(item.points.values()) > pack.numbers.equipment_points:
            raise BadInput(f"equipment[{item.id}].points", f"an item has at most {pack.numbers.equipment_points}")


def _check_loops(pack: MorraPack) -> None:
    upgrades: dict[str, list[str]] = defaultdict(list)
    for path in pack.upgrade_paths:
        for lower, higher in pairwise(path.steps):
            upgrades[lower].append(higher)
    _refuse_loop("upgrade_paths", upgrades)
    _refuse_loop("qualities[{}].grants", {each.id: granted_ids(each) for each in pack.qualities})
    _refuse_loop("qualities[{}].requires", {each.id: each.requires.qualities for each in pack.qualities})


def _refuse_loop(place: str, links: Mapping[str, Iterable[str]]) -> None:
    try:
        TopologicalSorter(links).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        raise BadInput(place.format(loop[0]), f"goes round in a loop: {' → '.join(loop)}") from None


def _check_packages(pack: MorraPack) -> None:
    """Refuse a Quality whose grants, with their own grants, come to more than ``MAX_PACKAGE``."""
    qualities = {each.id: each for each in pack.qualities}
    sizes: dict[str, int] = {}
    for each in TopologicalSorter({each.id: granted_ids(each) for each in pack.qualities}).static_order():
        sizes[each] = 1 + sum(sizes[granted] for granted in granted_ids(qualities[each]))
        if sizes[each] > MAX_PACKAGE:
            raise BadInput(f"qualities[{each}].grants", f"may lead to at most {MAX_PACKAGE} Qualities in all")
