"""A conflict's terms: what a Star adds to the dice, how many it throws, and against what."""

from dataclasses import dataclass

from rules.core_rpg.inputs import CoreHappening
from rules.core_rpg.sheet import StarSheet
from rules.errors import BadInput, quoted
from rules.views import PointSource
from rules.words import joined, say

DESCRIPTION = 2
MONEY_SHOT = 2
MOST_STUNT = 3
BONUS_DIE_COST = 5
OPPOSED = 5
UNOPPOSED = 10
STORY_CHANGES = {say("Minor"): 5, say("Significant"): 10, say("Major"): 15, say("Critical"): 20}
EASED_BY_DAMAGE = 2
USUAL_DAMAGE = 1


@dataclass(frozen=True, slots=True)
class Scope:
    """How much of a conflict one roll settles. The Director picks it by the conflict's weight in the story."""

    name: str
    summary: str
    next_roll: str
    """What follows within the same conflict. Empty where one roll ends it."""
    same_opponent: bool = False


SCOPES = {
    "time-lapse": Scope(
        say("Time-Lapse"), say("One roll settles it all. For what has little danger or bearing on the story."), ""
    ),
    "normal": Scope(
        say("Normal"),
        say("One roll for each opponent. For real danger that cannot end the story."),
        say("Next opponent"),
    ),
    "slow-motion": Scope(
        say("Slow-Motion"),
        say("One roll for each blow or ploy. For what the story hangs on."),
        say("Next blow"),
        same_opponent=True,
    ),
}
USUAL_SCOPE = "normal"


@dataclass(frozen=True, slots=True)
class Approach:
    """A player's choices for one roll: the traits, and whatever adds to or takes from them."""

    attribute: str
    skill: str
    strength: bool = False
    weakness: bool = False
    description: int = 0
    """1 where the Skill's description helps, and -1 where it hinders."""
    money_shot: int = 0
    """Energy burned."""
    stunt: int = 0
    bonus_die: bool = False
    other: int = 0

    @property
    def price(self) -> CoreHappening:
        """The story points and energy that the roll costs, whether it succeeds or not."""
        lose = {self.attribute: self.money_shot} if self.money_shot else {}
        return CoreHappening(cost=BONUS_DIE_COST * self.bonus_die, lose=lose)


def pool(sheet: StarSheet, approach: Approach) -> list[PointSource]:
    """Each part of what is added to the dice. Energy burned on a Money Shot still counts towards its own roll."""
    parts = _traits(sheet, approach.attribute, approach.skill)
    if not 0 <= approach.money_shot <= parts[0].points:
        raise BadInput(
            "",
            say(
                "A Money Shot burns energy, and %(attribute)s has %(energy)s left.",
                attribute=parts[0].name,
                energy=parts[0].points,
            ),
        )
    if not 0 <= approach.stunt <= MOST_STUNT:
        raise BadInput("", say("A stunt adds up to %(most_stunt)s.", most_stunt=MOST_STUNT))
    extras = (
        PointSource(say("Strength"), DESCRIPTION * approach.strength),
        PointSource(say("Weakness"), -DESCRIPTION * approach.weakness),
        PointSource(say("Description"), DESCRIPTION * approach.description),
        PointSource(say("Money Shot"), MONEY_SHOT * approach.money_shot),
        PointSource(say("Stunt"), approach.stunt),
        PointSource(say("Other"), approach.other),
    )
    return parts + [each for each in extras if each.points]


def dice_count(sheet: StarSheet, approach: Approach) -> int:
    mastery = sum(sheet.pack.talent[each.talent].bonus_dice for each in sheet.held if each.skill == approach.skill)
    return 1 + mastery + approach.bonus_die


def opposed(opponent: StarSheet, attribute: str, skill: str) -> int:
    return opposed_by(sum(part.points for part in _traits(opponent, attribute, skill)))


def opposed_by(attribute_and_skill: int) -> int:
    return attribute_and_skill + OPPOSED


def unopposed(story_change: str, more_damage: int = 0) -> int:
    """The Difficulty of an unopposed roll. Each further point of damage that failure would deal lowers it."""
    if story_change not in STORY_CHANGES:
        raise BadInput("", say("The change to the story is one of %(names)s.", names=joined(", ", STORY_CHANGES)))
    return UNOPPOSED + STORY_CHANGES[story_change] - EASED_BY_DAMAGE * more_damage


def story_change_at(difficulty: int, more_damage: int) -> str:
    """The change to the story that an unopposed roll was for."""
    return next((name for name in STORY_CHANGES if unopposed(name, more_damage) == difficulty), "")


def _traits(sheet: StarSheet, attribute: str, skill: str) -> list[PointSource]:
    pack = sheet.pack
    if attribute not in pack.traits or attribute in pack.skill or skill not in pack.skill:
        raise BadInput(
            "",
            say(
                "%(attribute)s and %(skill)s are not an Attribute and a Skill of %(game)s.",
                attribute=quoted(attribute),
                skill=quoted(skill),
                game=pack.name,
            ),
        )
    return [PointSource(pack.name_of(trait), sheet.energy(trait)) for trait in (attribute, skill)]
