"""Morra at the table: a Dramatic Moment's odds and outcome, the Call Sheet and the Montage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from rules.errors import BadInput
from rules.odds import Die, check_faces
from rules.words import say

SIDES = 6
HIT = 2
# Each full five of a helper's pool lends a point, and each full five above Script Armor deals one.
STEP = 5
DIFFICULTIES = {
    say("Easy"): 6,
    say("Standard"): 10,
    say("Challenging"): 15,
    say("Heroic"): 20,
    say("Epic"): 26,
    say("Impossible"): 31,
}
"""Where each band begins."""
DOUBLE_ONE = 2
DOUBLE_SIX = 12
_TOTALS = [first + second for first, second in product(range(1, 7), repeat=2)]
_ONE_ROLL = Fraction(1, len(_TOTALS))


def chance(pool: int, difficulty: int) -> Fraction:
    """The chance that 2d6 and the Action Pool meet the Difficulty.

    A double six rolls again and adds, without limit. A double one fails, but only on the first roll.
    """
    needed = max(difficulty - pool, DOUBLE_ONE + 1)
    # A roll that stops shows less than twelve, so each full twelve needed is one more double six.
    double_sixes, rest = divmod(needed, DOUBLE_SIX)
    return _ONE_ROLL ** (double_sixes + 1) * sum(total >= rest for total in _TOTALS)


@dataclass(frozen=True, slots=True)
class MomentOutcome:
    total: int
    margin: int
    """How far the total is above the Difficulty."""
    double_one: bool
    failure_factor: int = 1

    @property
    def succeeded(self) -> bool:
        return self.margin >= 0 and not self.double_one

    @property
    def consequences(self) -> int:
        """What failing costs the one who rolled."""
        return self.failure_factor * (2 if self.double_one else 0 if self.succeeded else 1)

    @property
    def hit(self) -> int:
        """The Consequences that the roll deals, if the Difficulty was someone's Script Armor."""
        return HIT + self.margin // STEP if self.succeeded else 0

    @property
    def victory_points(self) -> int:
        return self.margin if self.succeeded else 0


def throw(die: Die) -> list[int]:
    dice = [die(SIDES), die(SIDES)]
    while sum(dice[-2:]) == DOUBLE_SIX:
        dice += [die(SIDES), die(SIDES)]
    return dice


def resolve(pool: int, difficulty: int, dice: Sequence[int], failure_factor: int = 1) -> MomentOutcome:
    """A roll's outcome. ``dice`` is every die in the order thrown: two, and two more after each double six."""
    check_faces(dice, SIDES)
    if not dice or len(dice) % 2:
        raise BadInput("", say("Give each die, two for every throw, such as 3 5."))
    *earlier, last = map(sum, zip(dice[::2], dice[1::2], strict=True))
    if last == DOUBLE_SIX:
        raise BadInput("", say("A double six rolls again. Add the next two dice, as in 6 6 3 5."))
    if any(pair != DOUBLE_SIX for pair in earlier):
        raise BadInput("", say("Only a double six rolls again, so there are too many dice."))
    return MomentOutcome(pool + sum(dice), pool + sum(dice) - difficulty, sum(dice) == DOUBLE_ONE, failure_factor)


def helper_bonus(pool: int) -> int:
    """What a helper with this Action Pool adds to another's."""
    return max(0, pool) // STEP


def softened(points: int, specializations: int, halved: bool = False) -> int:
    """The Consequences that are left: halved first, rounding up, then one fewer for each specialization spent."""
    return max(0, (-(-points // 2) if halved else points) - specializations)


@dataclass(frozen=True, slots=True)
class CallSheetPlace:
    """Someone on a Call Sheet. Of two with one count, the lower ``key`` goes first."""

    key: int
    count: int
    """Their pending Action Pool, or what they have lowered it to."""
    held: int = 0
    """0, or which of the scene's holds was theirs: 1 for the first."""


def call_order(places: Iterable[CallSheetPlace]) -> list[CallSheetPlace]:
    return sorted(places, key=lambda place: (-place.count, place.held, place.key))


def hold(places: Sequence[CallSheetPlace], key: int, after: int) -> CallSheetPlace:
    """The place of one who waits for another. Its count is frozen for the rest of the scene."""
    order = [place.key for place in call_order(places)]
    if key not in order or after not in order[order.index(key) + 1 :]:
        raise BadInput("", say("A place on the Call Sheet can only be moved later."))
    leader = next(place for place in places if place.key == after)
    return replace(leader, key=key, held=max(place.held for place in places) + 1)


@dataclass(frozen=True, slots=True)
class MontageTally:
    """How a Montage stands."""

    scores: dict[int, int]
    progress: int
    """Everyone's Victory Points together, or in a race the leader's."""
    winner: int | None
    """Whose roll ended it."""


def tally(rolls: Iterable[tuple[int, MomentOutcome]], goal: int, race: bool) -> MontageTally:
    """A Montage's scores and winner. ``rolls`` is who rolled what, in order; none counts after the goal is met."""
    scores: Counter[int] = Counter()
    progress = 0
    for key, outcome in rolls:
        scores[key] += outcome.victory_points
        progress = max(scores.values()) if race else scores.total()
        if progress >= goal:
            return MontageTally(dict(scores), progress, key)
    return MontageTally(dict(scores), progress, None)
