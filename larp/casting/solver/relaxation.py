"""The linear relaxation, solved by adding placements and pair rules as they turn out to matter."""

from collections.abc import Iterator, Mapping

import numpy as np

from larp.casting.solver.arrays import Floats, Ints, Mask, ProblemArrays
from larp.casting.solver.highs_model import TOTAL_NOISE, Program
from larp.casting.solver.objective import Counts, Objective
from larp.casting.solver.pair_rules import broken_exclusions
from larp.casting.solver.pricing import Prices
from larp.casting.solver.time_limit import TimeLimit

Confines = Mapping[int, Mask]
"""For some players, the only roles that they may take."""

# The first prices are wild. Meetings chosen by them are useless, and slow every later solve.
ROUNDS_WITHOUT_MEETINGS = 6


class Relaxation:
    def __init__(self, tables: ProblemArrays, objective: Objective, caps: Counts, watch: TimeLimit) -> None:
        self.tables, self.objective = tables, objective
        dearest = 1 + objective.charge(Counts(1, 1, 1, 1)) + objective.cost * tables.dearest
        self.program = Program(tables, objective, caps, watch, noise=max(TOTAL_NOISE / tables.size, 1e-11 * dearest))
        self.program.add_slack(4 * dearest)
        self.open = tables.allowed.copy()
        self.confines: Confines = {}
        self.shares: Floats = np.zeros(0)
        self.value = 0.0
        self._extensions = 0

    def solve(self) -> None:
        """Find the best shares of the placements held, with no keep-apart rule broken."""
        self._relax()
        while self._add_broken_rules():
            self._relax()

    def rounds(self) -> Iterator[Prices]:
        """Solve over all placements, yielding after each round. The caller may stop early."""
        while True:
            prices = Prices(self.program, self._relax(), self.open)
            yield prices
            if not self._add_broken_rules() + self._extend(prices):
                return

    def confine(self, confines: Confines) -> None:
        changed = np.zeros(self.tables.size, dtype=bool)
        for player in {*self.confines, *confines}:
            if confines.get(player) is not self.confines.get(player):
                self.open[player] = self.tables.allowed[player] & confines.get(player, True)
                changed[player] = True
        self.confines = confines
        self.program.reopen(changed, self.open)

    def draft(self) -> Ints:
        return self.program.cast_from(self.shares)

    def _relax(self) -> Floats:
        self.shares, duals, self.value = self.program.relax()
        return duals

    def _add_broken_rules(self) -> int:
        self.program.add_exclusions(broken := broken_exclusions(self.program, self.shares))
        return len(broken)

    def _extend(self, prices: Prices) -> int:
        players, roles = (np.concatenate(side) for side in zip(*prices.placements, strict=True))
        added = self.program.add_placements(players, roles)
        self._extensions += 1
        if added and self._extensions <= ROUNDS_WITHOUT_MEETINGS:
            return added
        return added + self.program.add_meetings(prices.meetings)
