"""C.O.R.E. at the table: the exact odds of a roll, and its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.errors import BadInput
from rules.odds import Die, check_faces
from rules.words import say

SIDES = 10


def chance(pool: int, difficulty: int, dice: int = 1) -> Fraction:
    """The chance that the highest of `dice` d10 and the pool meet the Difficulty.

    A 10 adds one more die, once. A 1 is a Fumble, which troubles the story but may still succeed.
    """
    needed = difficulty - pool
    if needed <= SIDES:
        return _highest_reaches(needed, dice)
    return _highest_reaches(SIDES, dice) * _highest_reaches(needed - SIDES, dice=1)


def _highest_reaches(face: int, dice: int) -> Fraction:
    lower_faces = min(max(face - 1, 0), SIDES)
    return 1 - Fraction(lower_faces, SIDES) ** dice


@dataclass(frozen=True, slots=True)
class ConflictOutcome:
    total: int
    short: int
    """By how much it missed, which is also the story points that would turn it into a success."""
    critical: bool
    fumble: bool

    @property
    def succeeded(self) -> bool:
        return not self.short


def throw(die: Die, count: int) -> list[int]:
    dice = [die(SIDES) for _ in range(count)]
    return [*dice, die(SIDES)] if max(dice) == SIDES else dice


def resolve(pool: int, difficulty: int, dice: Sequence[int], count: int = 1) -> ConflictOutcome:
    """``dice`` is the ``count`` that were thrown together, then a Critical's extra die."""
    check_faces(dice, SIDES)
    highest, extra = max(dice[:count], default=0), dice[count:]
    if len(dice) < count or len(extra) > (highest == SIDES):
        raise BadInput(
            "",
            say(
                "This roll is %(count)sd10, with one more die only after a 10. You gave %(other_count)s.",
                count=count,
                other_count=len(dice),
            ),
        )
    if highest == SIDES and not extra:
        raise BadInput("", say("A 10 is a Critical. Roll one more die, and add it at the end."))
    total = pool + highest + sum(extra)
    return ConflictOutcome(total, max(0, difficulty - total), critical=highest == SIDES, fumble=highest == 1)
