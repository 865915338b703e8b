"""Morra at the table: the exact odds of a Dramatic Moment."""

from fractions import Fraction
from itertools import product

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
