"""C.O.R.E. at the table: the exact odds of a roll."""

from fractions import Fraction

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
