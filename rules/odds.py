"""Reading typed dice, checking a roll's numbers, and putting a chance in words."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction

from rules.errors import BadInput, quoted
from rules.views import PointSource
from rules.words import say

MAX_ROLL = 1_000
MAX_DICE = 100
Die = Callable[[int], int]
"""Throws one die with this many sides."""


def check_roll(pool: int, difficulty: int, dice: int) -> None:
    for place, number in (("pool", pool), ("difficulty", difficulty)):
        if abs(number) > MAX_ROLL:
            raise BadInput(place, f"must be from -{MAX_ROLL:,} to {MAX_ROLL:,}")
    if not 1 <= dice <= MAX_DICE:
        raise BadInput("dice", f"must be from 1 to {MAX_DICE}")


def total(parts: Iterable[PointSource]) -> int:
    return sum(part.points for part in parts)


def read_dice(typed: str, sides: int) -> list[int]:
    """The faces in "6 6, 3+4". Six-sided dice need nothing between them, and a ten-sided die's 0 is its 10."""
    if not re.fullmatch(r"[0-9\s,.;+]*", typed):
        raise BadInput(
            "", say("Type the dice as numbers with spaces between them, not %(typed)s.", typed=quoted(typed))
        )
    if sides < 10:
        return [int(face) for face in re.findall(r"[0-9]", typed)]
    return [int(face) or sides for face in re.findall(r"[0-9]{1,3}", typed)]


def check_faces(dice: Iterable[int], sides: int) -> None:
    for face in dice:
        if not 1 <= face <= sides:
            raise BadInput("", say("A d%(sides)s shows 1 to %(sides)s, never %(face)s.", sides=sides, face=face))


def percent(chance: Fraction) -> str:
    """A chance as a percentage, never rounded to 0% or 100% unless it is exactly that."""
    if 0 < chance < 0.001:
        return say("under 0.1%%")
    if 0.999 < chance < 1:
        return say("over 99.9%%")
    return say("%(chance)s%%", chance=Decimal(f"{float(chance) * 100:.1f}"))


def exactly(chance: Fraction) -> str:
    """A chance as "13 in 18". Empty for a certain or impossible roll, or a fraction too long to read."""
    if not 1 < chance.denominator <= 10**9:
        return ""
    return say("%(times)s in %(throws)s", times=Decimal(chance.numerator), throws=Decimal(chance.denominator))
