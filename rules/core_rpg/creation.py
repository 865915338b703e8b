"""Judging a new Star."""

from collections.abc import Iterator

from rules.core_rpg import purchases
from rules.core_rpg.inputs import Star, StarDetails
from rules.core_rpg.pack import STAGES, CorePack
from rules.core_rpg.sheet import StarSheet, start
from rules.errors import quoted
from rules.verdicts import CreationVerdict, Pool, ProblemCode, RuleProblem


def judge(pack: CorePack, star: Star) -> CreationVerdict:
    sheet = start(pack, star)
    return CreationVerdict(
        problems=problems(sheet),
        warnings=(*_unfinished(pack, star), *missing_words(sheet)),
        points=pools(pack, star),
        for_director=tuple(_own_descriptions(pack, star)),
        prices=purchases.prices(start(pack, star.model_copy(update={"rehearsal": ()})), star.rehearsal),
    )


def pools(pack: CorePack, star: Star) -> tuple[Pool, Pool]:
    return (
        Pool("skills", "Skill points", pack.numbers.skill_points, sum(star.skills.values())),
        Pool("rehearsal", "Rehearsal Points", pack.numbers.rehearsal_points, purchases.total(pack, star.rehearsal)),
    )


def problems(sheet: StarSheet) -> tuple[RuleProblem, ...]:
    found = (*_backstory_problems(sheet.pack, sheet.star), *choice_problems(sheet))
    return tuple(dict.fromkeys((*found, *details_problems(sheet.pack, sheet.star))))


def choice_problems(sheet: StarSheet) -> Iterator[RuleProblem]:
    """What is wrong with the points and Talents, whether or not the Backstory is whole."""
    pack, star = sheet.pack, sheet.star
    for skill in star.skills:
        if skill not in pack.skill:
            yield purchases.unknown(pack, "Skill", skill, list(pack.skill))
    for pool in pools(pack, star):
        if pool.left < 0:
            message = f"That is {pool.spent} {pool.name}, and a new Star has {pool.total}. Take back {-pool.left}."
            yield RuleProblem(ProblemCode.OVER_BUDGET, message)
    if star.talent and star.talent.trait is not None:
        yield RuleProblem(ProblemCode.BAD_CHOICE, "The free Talent cannot be traded for a level. Choose a Talent.")
    for trait in sheet.sources:
        yield from purchases.above_cap(sheet, trait)
    yield from purchases.problems(sheet, star.purchases)


def details_problems(pack: CorePack, details: StarDetails) -> Iterator[RuleProblem]:
    attributes = [each.id for each in pack.attributes]
    for given in (*details.strengths, *details.weaknesses):
        if given not in attributes:
            yield purchases.unknown(pack, "Attribute", given, attributes)
    for given in details.descriptions:
        if given not in pack.skill:
            yield purchases.unknown(pack, "Skill", given, list(pack.skill))
    most = pack.numbers.most_goals
    if (extra := len(details.stated_goals) - most) > 0:
        yield RuleProblem(ProblemCode.BAD_CHOICE, f"A Star has at most {most} goals at a time. Drop {extra}.")


def missing_words(sheet: StarSheet) -> Iterator[str]:
    pack, details = sheet.pack, sheet.details
    trained = [skill for skill in pack.skills if sheet.rating(skill.id)]
    for kind, traits, given in (
        ("strength", pack.attributes, details.strengths),
        ("weakness", pack.attributes, details.weaknesses),
        ("description", trained, details.descriptions),
    ):
        if blank := [trait.name for trait in traits if not given.get(trait.id)]:
            yield f"No {kind} yet for {', '.join(blank)}."
    if pack.numbers.most_goals and not details.stated_goals:
        yield "No goal yet. Reaching one earns story points."


def _backstory_problems(pack: CorePack, star: Star) -> Iterator[RuleProblem]:
    strangers = [each for each in star.backstory if each not in pack.event]
    for given in strangers:
        yield purchases.unknown(pack, "Backstory event", given, list(pack.event))
    for stage in STAGES:
        chosen = [
            pack.event[each].name for each in star.backstory if each in pack.event and pack.event[each].stage == stage
        ]
        if len(chosen) > 1:
            yield RuleProblem(
                ProblemCode.BAD_CHOICE, f"A Backstory has one {stage} event. Keep one of {', '.join(chosen[:6])}."
            )
        # A misspelt event may be this stage's, and is already reported.
        elif not chosen and not (strangers and len(star.backstory) >= len(STAGES)):
            yield RuleProblem(ProblemCode.BAD_CHOICE, f"The Backstory has no {stage} event. Choose one.")


def _unfinished(pack: CorePack, star: Star) -> Iterator[str]:
    skills, rehearsal = pools(pack, star)
    if skills.left > 0:
        yield f"Skill points left to place: {skills.left}."
    if pack.talents and not star.talent:
        yield "No free Talent yet."
    if rehearsal.left >= min(pack.numbers.skill_price, pack.numbers.attribute_price, *(t.price for t in pack.talents)):
        yield f"Rehearsal Points left: {rehearsal.left}. They are lost if not spent now."
    for kind, given, known in (
        ("Archetype", star.archetype, pack.archetypes),
        ("faction", star.faction, pack.factions),
    ):
        if given and all(each.id != given for each in known):
            yield f"{pack.name} has no {kind} {quoted(given)}. It changes no rule."


def _own_descriptions(pack: CorePack, star: Star) -> Iterator[str]:
    """The descriptions that a player made up, for the Director to check: each is worth two points on a roll."""
    for attribute in pack.attributes:
        for kind, given, examples in (
            ("strength", star.strengths, attribute.strengths),
            ("weakness", star.weaknesses, attribute.weaknesses),
        ):
            if (text := given.get(attribute.id)) and text not in examples:
                yield f"The player's own {attribute.name} {kind}: {text}"
    for skill in pack.skills:
        if (text := star.descriptions.get(skill.id)) and text not in skill.descriptions:
            yield f"The player's own {skill.name} description: {text}"
