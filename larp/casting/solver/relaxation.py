"""The linear relaxation, solved by adding placements and pair rules as they turn out to matter."""

import numpy as np

from larp.casting.solver.pair_rules import broken_exclusions
from larp.casting.solver.pricing import Prices
from larp.casting.solver.program import Program
from larp.casting.solver.tables import Caps, Floats, Ints, Mask, Objective, Tables
from larp.casting.solver.watch import Watch


class Relaxation:
    def __init__(self, tables: Tables, objective: Objective, caps: Caps, watch: Watch) -> None:
        self.tables = tables
        self.program = Program(tables, objective, caps, watch)
        self.program.add_slack(10 * (1 + objective.uncast + objective.moved + objective.cost * tables.dearest))
        self.program.add_placements(tables.everyone, np.where(tables.locked >= 0, tables.locked, tables.bench))
        self.open = tables.allowed.copy()
        self.rng = np.random.default_rng(0)
        self.shares: Floats = np.zeros(0)

    def solve(self) -> Floats:
        """The duals of the best shares over the placements held, once these break no rule."""
        while True:
            self.shares, duals = self.program.relax()
            if not (broken := broken_exclusions(self.program, self.shares)):
                return duals
            self.program.add_exclusions(broken)

    def price(self) -> Prices:
        return Prices(self.program, self.solve(), self.open, self.rng)

    def extend(self, prices: Prices) -> bool:
        """Add what the prices call for. False when there is nothing: the relaxation is then solved."""
        players, roles = (np.concatenate(side) for side in zip(*prices.placements, strict=True))
        return bool(self.program.add_placements(players, roles) + self.program.add_meetings(prices.meetings))

    def confine(self, player: int, roles: Mask) -> None:
        self.open[player] = self.tables.allowed[player] & roles
        theirs = np.flatnonzero(self.program.player == player)
        upper = self.open[player, self.program.role[theirs]].astype(float)
        columns = self.program.column[theirs].astype(np.int32)
        self.program.highs.changeColsBounds(len(theirs), columns, np.zeros(len(theirs)), upper)

    def draft(self) -> Ints:
        return self.program.cast_from(self.shares)
