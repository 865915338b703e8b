"""Energy and story points in play: what each act costs, and whether a Star can do it."""

from collections.abc import Iterator

from rules.core_rpg.inputs import CoreHappening
from rules.core_rpg.sheet import StarSheet
from rules.errors import BadInput, quoted
from rules.verdicts import ProblemCode, RuleProblem

SHAKE_OFF_COST = 2
WEAKNESS_COST = 3
REWARDS = {
    "Good roleplaying": range(1, 2),
    "Good storytelling": range(1, 4),
    "A personal goal": range(2, 5),
    "A party goal": range(3, 6),
    "A fine Training Montage": range(1, 3),
}
"""The story points that each is worth."""


def damage(attribute: str, points: int, shaken_off: int = 0) -> CoreHappening:
    """The energy lost to a blow, and the story points paid to shake off part of it as it lands."""
    if not 0 <= shaken_off <= points:
        raise BadInput("", f"No more can be shaken off than was dealt, which is {points}.")
    lose = {attribute: points - shaken_off} if points > shaken_off else {}
    return CoreHappening(cost=SHAKE_OFF_COST * shaken_off, lose=lose)


def talent_use(sheet: StarSheet, talent_id: str, with_story_points: bool) -> CoreHappening:
    talent = sheet.pack.talent.get(talent_id)
    if talent is None or talent.use is None or talent_id not in sheet.qualities:
        raise BadInput("", f"This Star holds no Talent {quoted(talent_id)} that costs anything to use.")
    use = talent.use
    if with_story_points:
        if use.story_points is None:
            raise BadInput("", f"{talent.name} cannot be paid for with story points.")
        return CoreHappening(cost=use.story_points)
    if use.points > (left := sheet.energy(use.attribute)):
        raise BadInput("", f"{talent.name} takes {use.points} {sheet.pack.name_of(use.attribute)}, and {left} is left.")
    return CoreHappening(lose={use.attribute: use.points})


def check_reward(reward: str, points: int) -> None:
    if reward not in REWARDS:
        raise BadInput("", f"A reward is one of: {', '.join(REWARDS)}.")
    if points not in (worth := REWARDS[reward]):
        raise BadInput("", f"{reward} is worth {in_words(worth)}. For more, make an award on the Direct tab.")


def in_words(worth: range) -> str:
    return f"{worth[0]} to {worth[-1]}" if len(worth) > 1 else str(worth[0])


def problems(sheet: StarSheet, happening: CoreHappening) -> Iterator[RuleProblem]:
    attributes = {each.id for each in sheet.pack.attributes}
    for named in (*happening.lose, *happening.restore, *filter(None, [happening.heal])):
        if named not in attributes:
            yield RuleProblem(ProblemCode.UNKNOWN, f"{quoted(named)} is not an Attribute.")
    if happening.cost > max(0, sheet.balance):
        message = f"This costs {happening.cost} story points and the balance is {sheet.balance}."
        yield RuleProblem(ProblemCode.INSUFFICIENT, message)
    if happening.heal and sheet.just_healed and not happening.new_scene:
        yield RuleProblem(
            ProblemCode.TWICE_IN_A_ROW, "Only one Attribute heals between two scenes. Play a scene, or rest."
        )
