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
from rules.words import say, sentences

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
            if sheet.free(trait) > book.numbers.attribute_start:
                over = say(
                    "%(trait)s would be %(rating)s, counting the Archetype's bonus, and the cap is %(cap)s.",
                    trait=name,
                    rating=base,
                    cap=cap,
                )
            else:
                over = say("%(trait)s would be %(rating)s, and the cap is %(cap)s.", trait=name, rating=base, cap=cap)
            message = sentences(over, say("Only a Quality's bonus goes past it."))
            yield ("cap", trait, base), RuleProblem(ProblemCode.ABOVE_CAP, message)
        if base > book.limits.get(trait, base) and (limit := sheet.limit(trait)) is not None:
            lifters = listed((each.name for each in book.lifters(trait, sheet.creation.archetype)), "or")
            advice = (
                say("%(lifters)s would lift the limit.", lifters=lifters)
                if lifters
                else say("Keep it at %(limit)s.", limit=limit)
            )
            message = sentences(
                say(
                    "%(trait)s stops at %(limit)s in %(game)s, and would be %(rating)s.",
                    trait=name,
                    limit=limit,
                    game=book.pack.name,
                    rating=base,
                ),
                advice,
            )
            yield ("limit", trait, base), RuleProblem(ProblemCode.GENRE_LIMIT, message)


def why_closed(sheet: MorraSheet, skill: MorraSkill) -> str:
    """Why nothing may be put into this Skill; empty if it may."""
    book = sheet.book
    if skill.switch in book.switched_off:
        return say("the Director has switched it off")
    if skill.needs and not sheet.serves(skill.needs):
        return say("it needs %(quality)s, which can be taken at the same time", quality=book.quality_name(skill.needs))
    return ""


def _guarded_skill(sheet: MorraSheet, skill: MorraSkill) -> Iterator[Fault]:
    base = sheet.base(skill.id)
    users = [each for each in sheet.holdings if _puts_into(each, skill.id)]
    if not (base or users) or not (why := why_closed(sheet, skill)):
        return
    if base:
        yield (
            ("closed", skill.id, base),
            RuleProblem(
                ProblemCode.GENRE_LIMIT, say("%(skill)s cannot be raised: %(why)s.", skill=skill.name, why=why)
            ),
        )
    for holding in users:
        message = say(
            "%(quality)s cannot go to %(skill)s: %(why)s.",
            quality=subject(sheet.book, holding),
            skill=skill.name,
            why=why,
        )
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
        missing["battle form"] = listed((each.name for each in book.battle_forms), "or") or say("a Battle Form")
    for need, name in missing.items():
        message = say("%(quality)s needs %(name)s. Add that too.", quality=subject(book, holding), name=name)
        yield ("needs", holding, need), RuleProblem(ProblemCode.PREREQUISITE, message)


def _exclusions(sheet: MorraSheet, held: list[Holding]) -> Iterator[Fault]:
    seen: set[frozenset[Holding]] = set()
    for one in held:
        for other in held if one.quality.excludes else ():
            if other.quality.id in one.quality.excludes and other is not one and frozenset((one, other)) not in seen:
                seen.add(pair := frozenset((one, other)))
                clash = say(
                    "%(first)s and %(second)s exclude each other.", first=one.quality.name, second=other.quality.name
                )
                yield (
                    ("excludes", pair),
                    RuleProblem(ProblemCode.CONFLICT, sentences(clash, _way_out(sheet, one, other))),
                )


def _attribute_clashes(sheet: MorraSheet, held: list[Holding]) -> Iterator[Fault]:
    book = sheet.book
    first: dict[str, Holding] = {}
    for holding in held:
        for trait in () if holding.quality.stacks else holding.bonuses:
            if trait in book.attributes and (other := first.setdefault(trait, holding)) is not holding:
                both = say(
                    "%(first)s and %(second)s both raise %(trait)s, and only one Quality may.",
                    first=title(book, other),
                    second=title(book, holding),
                    trait=book.trait_name(trait),
                )
                message = sentences(both, _way_out(sheet, other, holding))
                yield ("raises", trait, holding), RuleProblem(ProblemCode.CONFLICT, message)


def _way_out(sheet: MorraSheet, one: Holding, other: Holding) -> str:
    old, new = sorted((one.quality, other.quality), key=lambda quality: quality.points)
    if (old.id, new.id) in sheet.book.upgrades:
        return say("Keep one; in play, %(new)s can replace %(old)s as an upgrade.", new=new.name, old=old.name)
    return say("Keep only one.")
