"""Energy and story points in play: what each act costs, and whether a Star can do it."""

from collections.abc import Iterator

from rules.core_rpg.inputs import CoreHappening
from rules.core_rpg.sheet import StarSheet
from rules.errors import BadInput, quoted
from rules.verdicts import ProblemCode, RuleProblem
from rules.words import joined, say, say_count, span

SHAKE_OFF_COST = 2
WEAKNESS_COST = 3
REWARDS = {
    say("Good roleplaying"): range(1, 2),
    say("Good storytelling"): range(1, 4),
    say("A personal goal"): range(2, 5),
    say("A party goal"): range(3, 6),
    say("A fine Training Montage"): range(1, 3),
}
"""The story points that each is worth."""


def damage(attribute: str, points: int, shaken_off: int = 0) -> CoreHappening:
    """The energy lost to a blow, and the story points paid to shake off part of it as it lands."""
    if not 0 <= shaken_off <= points:
        raise BadInput("", say("No more can be shaken off than was dealt, which is %(points)s.", points=points))
    lose = {attribute: points - shaken_off} if points > shaken_off else {}
    return CoreHappening(cost=SHAKE_OFF_COST * shaken_off, lose=lose)


def talent_use(sheet: StarSheet, talent_id: str, with_story_points: bool) -> CoreHappening:
    talent = sheet.pack.talent.get(talent_id)
    if talent is None or talent.use is None or talent_id not in sheet.qualities:
        raise BadInput(
            "", say("This Star holds no Talent %(talent_id)s that costs anything to use.", talent_id=quoted(talent_id))
        )
    use = talent.use
    if with_story_points:
        if use.story_points is None:
            raise BadInput("", say("%(talent)s cannot be paid for with story points.", talent=talent.name))
        return CoreHappening(cost=use.story_points)
    if use.points > (left := sheet.energy(use.attribute)):
        raise BadInput(
            "",
            say(
                "%(talent)s takes %(energy)s %(attribute)s, and %(left)s is left.",
                talent=talent.name,
                energy=use.points,
                attribute=sheet.pack.name_of(use.attribute),
                left=left,
            ),
        )
    return CoreHappening(lose={use.attribute: use.points})


def check_reward(reward: str, points: int) -> None:
    if reward not in REWARDS:
        raise BadInput("", say("A reward is one of: %(names)s.", names=joined(", ", REWARDS)))
    if points not in (worth := REWARDS[reward]):
        raise BadInput(
            "",
            say(
                "%(reward)s is worth %(worth)s. For more, make an award on the Direct tab.",
                reward=reward,
                worth=in_words(worth),
            ),
        )


def in_words(worth: range) -> str:
    return span(worth[0], worth[-1])


def problems(sheet: StarSheet, happening: CoreHappening) -> Iterator[RuleProblem]:
    attributes = {each.id for each in sheet.pack.attributes}
    for named in (*happening.lose, *happening.restore, *filter(None, [happening.heal])):
        if named not in attributes:
            yield RuleProblem(ProblemCode.UNKNOWN, say("%(name)s is not an Attribute.", name=quoted(named)))
    if happening.cost > max(0, sheet.balance):
        message = say_count(
            "This costs %(num)s story point and the balance is %(balance)s.",
            "This costs %(num)s story points and the balance is %(balance)s.",
            happening.cost,
            balance=sheet.balance,
        )
        yield RuleProblem(ProblemCode.INSUFFICIENT, message)
    if happening.heal and sheet.just_healed and not happening.new_scene:
        yield RuleProblem(
            ProblemCode.TWICE_IN_A_ROW, say("Only one Attribute heals between two scenes. Play a scene, or rest.")
        )
