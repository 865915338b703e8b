"""Judging a new Star."""

from collections.abc import Iterator

from rules.core_rpg import purchases
from rules.core_rpg.inputs import Star, StarDetails
from rules.core_rpg.pack import STAGE_NAMES, STAGES, CorePack
from rules.core_rpg.sheet import StarSheet, start
from rules.errors import quoted
from rules.verdicts import CreationVerdict, Pool, ProblemCode, RuleProblem
from rules.words import say, say_count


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
        Pool("skills", say("Skill points"), pack.numbers.skill_points, sum(star.skills.values())),
        Pool(
            "rehearsal", say("Rehearsal Points"), pack.numbers.rehearsal_points, purchases.total(pack, star.rehearsal)
        ),
    )


def problems(sheet: StarSheet) -> tuple[RuleProblem, ...]:
    found = (*_backstory_problems(sheet.pack, sheet.star), *choice_problems(sheet))
    return tuple(dict.fromkeys((*found, *details_problems(sheet.pack, sheet.star))))


def choice_problems(sheet: StarSheet) -> Iterator[RuleProblem]:
    """What is wrong with the points and Talents, whether or not the Backstory is whole."""
    pack, star = sheet.pack, sheet.star
    for skill in star.skills:
        if skill not in pack.skill:
            yield purchases.unknown(pack, say("Skill"), skill, list(pack.skill))
    for pool in pools(pack, star):
        if pool.left < 0:
            message = say(
                "That is %(spent)s %(points)s, and a new Star has %(total)s. Take back %(number)s.",
                spent=pool.spent,
                points=pool.name,
                total=pool.total,
                number=-pool.left,
            )
            yield RuleProblem(ProblemCode.OVER_BUDGET, message)
    if star.talent and star.talent.trait is not None:
        yield RuleProblem(ProblemCode.BAD_CHOICE, say("The free Talent cannot be traded for a level. Choose a Talent."))
    for trait in sheet.sources:
        yield from purchases.above_cap(sheet, trait)
    yield from purchases.problems(sheet, star.purchases)


def details_problems(pack: CorePack, details: StarDetails) -> Iterator[RuleProblem]:
    attributes = [each.id for each in pack.attributes]
    for given in (*details.strengths, *details.weaknesses):
        if given not in attributes:
            yield purchases.unknown(pack, say("Attribute"), given, attributes)
    for given in details.descriptions:
        if given not in pack.skill:
            yield purchases.unknown(pack, say("Skill"), given, list(pack.skill))
    most = pack.numbers.most_goals
    if (extra := len(details.stated_goals) - most) > 0:
        yield RuleProblem(
            ProblemCode.BAD_CHOICE,
            say_count(
                "A Star has at most %(num)s goal at a time. Drop %(extra)s.",
                "A Star has at most %(num)s goals at a time. Drop %(extra)s.",
                most,
                extra=extra,
            ),
        )


def missing_words(sheet: StarSheet) -> Iterator[str]:
    pack, details = sheet.pack, sheet.details
    trained = [skill for skill in pack.skills if sheet.rating(skill.id)]
    for kind, traits, given in (
        (say("strength"), pack.attributes, details.strengths),
        (say("weakness"), pack.attributes, details.weaknesses),
        (say("description"), trained, details.descriptions),
    ):
        if blank := [trait.name for trait in traits if not given.get(trait.id)]:
            yield say("No %(kind)s yet for %(names)s.", kind=kind, names=", ".join(blank))
    if pack.numbers.most_goals and not details.stated_goals:
        yield say("No goal yet. Reaching one earns story points.")


def _backstory_problems(pack: CorePack, star: Star) -> Iterator[RuleProblem]:
    strangers = [each for each in star.backstory if each not in pack.event]
    for given in strangers:
        yield purchases.unknown(pack, say("Backstory event"), given, list(pack.event))
    for stage in STAGES:
        chosen = [
            pack.event[each].name for each in star.backstory if each in pack.event and pack.event[each].stage == stage
        ]
        if len(chosen) > 1:
            yield RuleProblem(
                ProblemCode.BAD_CHOICE,
                say(
                    "A Backstory has one %(stage)s event. Keep one of %(names)s.",
                    stage=STAGE_NAMES[stage],
                    names=", ".join(chosen[:6]),
                ),
            )
        # A misspelt event may be this stage's, and is already reported.
        elif not chosen and not (strangers and len(star.backstory) >= len(STAGES)):
            yield RuleProblem(
                ProblemCode.BAD_CHOICE,
                say("The Backstory has no %(stage)s event. Choose one.", stage=STAGE_NAMES[stage]),
            )


def _unfinished(pack: CorePack, star: Star) -> Iterator[str]:
    skills, rehearsal = pools(pack, star)
    if skills.left > 0:
        yield say("Skill points left to place: %(left)s.", left=skills.left)
    if pack.talents and not star.talent:
        yield say("No free Talent yet.")
    if rehearsal.left >= min(pack.numbers.skill_price, pack.numbers.attribute_price, *(t.price for t in pack.talents)):
        yield say("Rehearsal Points left: %(left)s. They are lost if not spent now.", left=rehearsal.left)
    for kind, given, known in (
        (say("Archetype"), star.archetype, pack.archetypes),
        (say("faction"), star.faction, pack.factions),
    ):
        if given and all(each.id != given for each in known):
            yield say(
                "%(game)s has no %(kind)s %(given)s. It changes no rule.",
                game=pack.name,
                kind=kind,
                given=quoted(given),
            )


def _own_descriptions(pack: CorePack, star: Star) -> Iterator[str]:
    """The descriptions that a player made up, for the Director to check: each is worth two points on a roll."""
    for attribute in pack.attributes:
        for kind, given, examples in (
            (say("strength"), star.strengths, attribute.strengths),
            (say("weakness"), star.weaknesses, attribute.weaknesses),
        ):
            if (text := given.get(attribute.id)) and text not in examples:
                yield say(
                    "The player's own %(attribute)s %(kind)s: %(text)s", attribute=attribute.name, kind=kind, text=text
                )
    for skill in pack.skills:
        if (text := star.descriptions.get(skill.id)) and text not in skill.descriptions:
            yield say("The player's own %(skill)s description: %(text)s", skill=skill.name, text=text)
