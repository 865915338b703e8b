"""Rules about a whole sheet: caps, limits, prerequisites and conflicts.

Each fault comes with a key that says exactly what is at fault. A fault that the sheet already had, after a loss
through story or a change of rules, has the same key afterwards, and so does not block a spend.
"""

from collections.abc import Hashable, Iterator

from rules.morra.pack import MorraSkill
from rules.morra.rulebook import listed
from rules.morra.sheet import Holding, MorraSheet
from rules.morra.wording import subject, title
from rules.verdicts import ProblemCode, RuleProblem

Fault = tuple[Hashable, RuleProblem]


def sheet_problems(after: MorraSheet, before: MorraSheet | None = None) -> list[RuleProblem]:
    faults = list(_faults(after))
    old = {key for key, _ in _faults(before)} if faults and before else set()
    return [problem for key, problem in faults if key not in old]


def _faults(sheet: MorraSheet) -> Iterator[Fault]:
    held = sheet.held
    yield from _ratings(sheet)
    for skill in sheet.book.guarded_skills.values():
        yield from _guarded_skill(sheet, skill)
    for holding in sheet.holdings:
        if holding.quality.requires or holding.pick.battle_form:
            yield from _prerequisites(sheet, holding)
    yield from _exclusions(sheet, held)
    yield from _attribute_clashes(sheet, held)


def _ratings(sheet: MorraSheet) -> Iterator[Fault]:
    book, cap = sheet.book, sheet.book.numbers.cap
    for trait in sheet.assigned | sheet.brought | sheet.bought:
        base, name = sheet.base(trait), book.traits[trait].name
        if base > cap and base > sheet.free(trait):
            counting = ", counting the Archetype's bonus" if sheet.free(trait) > book.numbers.attribute_start else ""
            message = f"{name} would be {base}{counting}, and the cap is {cap}. Only a Quality's bonus goes past it."
            yield ("cap", trait, base), RuleProblem(ProblemCode.ABOVE_CAP, message)
        if base > book.limits.get(trait, base) and (limit := sheet.limit(trait)) is not None:
            lifters = listed((each.name for each in book.lifters(trait, sheet.creation.archetype)), "or")
            advice = f"{lifters} would lift the limit." if lifters else f"Keep it at {limit}."
            message = f"{name} stops at {limit} in {book.pack.name}, and would be {base}. {advice}"
            yield ("limit", trait, base), RuleProblem(ProblemCode.GENRE_LIMIT, message)


def why_closed(sheet: MorraSheet, skill: MorraSkill) -> str:
    """Why nothing may be put into this Skill; empty if it may."""
    book = sheet.book
    if skill.switch in book.switched_off:
        return "the Director has switched it off"
    if skill.needs and not sheet.serves(skill.needs):
        return f"it needs {book.quality_name(skill.needs)}, which can be taken at the same time"
    return ""


def _guarded_skill(sheet: MorraSheet, skill: MorraSkill) -> Iterator[Fault]:
    base = sheet.base(skill.id)
    users = [each for each in sheet.holdings if _puts_into(each, skill.id)]
    if not (base or users) or not (why := why_closed(sheet, skill)):
        return
    if base:
        yield ("closed", skill.id, base), RuleProblem(ProblemCode.GENRE_LIMIT, f"{skill.name} cannot be raised: {why}.")
    for holding in users:
        message = f"{subject(sheet.book, holding)} cannot go to {skill.name}: {why}."
        yield ("closed", skill.id, holding), RuleProblem(ProblemCode.GENRE_LIMIT, message)


def _puts_into(holding: Holding, skill: str) -> bool:
    return skill in (holding.chosen, holding.pick.item_skill) or bool(holding.pick.points.get(skill))


def _prerequisites(sheet: MorraSheet, holding: Holding) -> Iterator[Fault]:
    book, needs = sheet.book, holding.quality.requires
    missing = {each: book.quality_name(each) for each in needs.qualities if not sheet.serves(each)}
    if needs.any_of and not any(map(sheet.serves, needs.any_of)):
        missing["any of"] = book.quality_names(needs.any_of, "or")
    for trait, rating in needs.ratings.items():
        if sheet.ratings.get(trait, 0) < rating:
            missing[f"rating {trait}"] = f"{book.trait_name(trait)} {rating}"
    if holding.pick.battle_form and not any(each.quality.battle_form_discount for each in sheet.holdings):
        missing["battle form"] = listed((each.name for each in book.battle_forms), "or") or "a Battle Form"
    for need, name in missing.items():
        message = f"{subject(book, holding)} needs {name}. Add that too."
        yield ("needs", holding, need), RuleProblem(ProblemCode.PREREQUISITE, message)


def _exclusions(sheet: MorraSheet, held: list[Holding]) -> Iterator[Fault]:
    seen: set[frozenset[Holding]] = set()
    for one in held:
        for other in held if one.quality.excludes else ():
            if other.quality.id in one.quality.excludes and other is not one and frozenset((one, other)) not in seen:
                seen.add(pair := frozenset((one, other)))
                clash = f"{one.quality.name} and {other.quality.name} exclude each other."
                yield ("excludes", pair), RuleProblem(ProblemCode.CONFLICT, f"{clash} {_way_out(sheet, one, other)}")


def _attribute_clashes(sheet: MorraSheet, held: list[Holding]) -> Iterator[Fault]:
    book = sheet.book
    first: dict[str, Holding] = {}
    for holding in held:
        for trait in () if holding.quality.stacks else holding.bonuses:
            if trait in book.attributes and (other := first.setdefault(trait, holding)) is not holding:
                both = f"{title(book, other)} and {title(book, holding)} both raise {book.trait_name(trait)}"
                message = f"{both}, and only one Quality may. {_way_out(sheet, other, holding)}"
                yield ("raises", trait, holding), RuleProblem(ProblemCode.CONFLICT, message)


def _way_out(sheet: MorraSheet, one: Holding, other: Holding) -> str:
    old, new = sorted((one.quality, other.quality), key=lambda quality: quality.points)
    if (old.id, new.id) in sheet.book.upgrades:
        return f"Keep one; in play, {new.name} can replace {old.name} as an upgrade."
    return "Keep only one."
