"""Prices the meetings of friends that the model does not hold yet."""

import numpy as np

from larp.casting.solver.arrays import Floats, Ints
from larp.casting.solver.highs_model import Program

NEVER_THERE = 1e30
PASSES = 4
NEW_PER_CIRCLE = 2


class MeetingPrices:
    """A meeting's reward must be covered by the duals of its two rows, or it could improve the relaxation.

    A meeting that is not held has no rows, so its duals are ours to choose. They are *lent* out of what each
    friend would lose by going to that faction, which leaves every player's cheapest placement as it was.
    """

    def __init__(self, program: Program, duals: Floats, loss: Floats) -> None:
        """`loss` has a row for each of the tables' friendly players, and a column for each faction."""
        self.program = program
        self.one, self.other = np.searchsorted(program.tables.friendly, program.tables.friends).T
        self.due = np.full((len(self.one), loss.shape[1]), program.reward)
        self.due[:, -1] = 0
        held = tuple(np.array([*program.meetings], dtype=np.intp).reshape(-1, 2).T)
        rows = np.array([*program.meetings.values()], dtype=np.intp).reshape(-1, 2)
        self.due[held] = 0
        self.lent = np.zeros_like(loss)
        for _ in range(PASSES):
            self._lend(np.maximum(np.minimum(loss, NEVER_THERE) - self.lent, 0))
        uncovered = self.due.copy()
        uncovered[held] = program.reward - duals[rows].sum(axis=1)
        # A pair meets in one faction at most.
        self.uncovered = float(np.maximum(uncovered.max(axis=1), 0).sum())

    def wanted(self) -> tuple[Ints, Ints]:
        """Pairs and factions worth adding. A circle of friends tries the same factions, or it would never gather."""
        circles = self.program.tables.circles
        due = np.where(self.due > 4 * self.program.noise, self.due, 0)
        appeal = _summed(circles, due, circles.max() + 1)
        appeal *= 1 + 0.1 * self.program.rng.random(appeal.shape)
        best = np.argsort(-appeal, axis=1)[circles, :NEW_PER_CIRCLE]
        pairs, choices = np.nonzero(np.take_along_axis(due, best, axis=1))
        return pairs, best[pairs, choices]

    def _lend(self, spare: Floats) -> None:
        """Each player offers equal parts to their pairs that are still short."""
        short = (self.due > 0).astype(float)
        offer = spare / np.maximum(_summed(self.one, short, len(spare)) + _summed(self.other, short, len(spare)), 1)
        offered = offer[self.one] + offer[self.other]
        taken = np.minimum(self.due / np.maximum(offered, 1e-12), 1)
        self.due = np.maximum(self.due - offered, 0)
        for side in (self.one, self.other):
            self.lent += _summed(side, taken * offer[side], len(spare))


def _summed(groups: Ints, rows: Floats, count: int) -> Floats:
    width = rows.shape[1]
    cells = (groups[:, None] * width + np.arange(width)).ravel()
    return np.bincount(cells, rows.ravel(), count * width).astype(float).reshape(count, width)
