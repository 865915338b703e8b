"""What the search minimises."""

from typing import NamedTuple


class Counts(NamedTuple):
    """The aims that come before cost, in order: players left out, empty essential roles, moves, empty wanted roles."""

    uncast: int
    essential: int
    moved: int
    wanted: int


class Objective(NamedTuple):
    """What to minimise: so much for each one of the counts, and for each unit of cost."""

    uncast: float = 0
    essential: float = 0
    moved: float = 0
    wanted: float = 0
    cost: float = 0

    def charge(self, counts: Counts) -> float:
        return sum(price * count for price, count in zip(self, counts, strict=False))
