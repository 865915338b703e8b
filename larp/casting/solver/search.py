"""Finds the best cast one objective at a time: most cast, then fewest moved, then least cost."""

import numpy as np

from larp.casting.solver.greedy import greedy_cast
from larp.casting.solver.pair_rules import broken_exclusions, possible_meetings
from larp.casting.solver.program import Program
from larp.casting.solver.relaxation import Relaxation
from larp.casting.solver.tables import Caps, Ints, Objective, Tables
from larp.casting.solver.watch import Watch

ANY, UNCAST, MOVED, COST = Objective(), Objective(uncast=1), Objective(moved=1), Objective(cost=1)


class Search:
    def __init__(self, tables: Tables, watch: Watch) -> None:
        self.tables, self.watch = tables, watch
        self.best: Ints | None = None
        self.stage = "start"
        self.bound = 0.0
        self.caps = Caps(tables.size, tables.had_role)

    def find_any(self) -> bool:
        self.offer(greedy_cast(self.tables, COST, self.tables.current, np.zeros(self.tables.bench + 1)))
        if self.best is None and self.tables.size:
            self._minimise(ANY)
        return self.best is not None

    def find_best(self) -> None:
        if not self.tables.size or self.best is None:
            return
        for self.stage, objective in (("cast", UNCAST), ("moved", MOVED), ("cost", COST)):
            self._minimise(objective)
            counts = self.tables.counts(self.best)
            self.caps = Caps(counts.uncast, self.caps.moved if objective is UNCAST else counts.moved)

    def cost_bound(self) -> float:
        return self.bound if self.stage == "cost" else 0

    def offer(self, cast: Ints | None) -> None:
        if cast is not None and (self.best is None or self._rank(cast) < self._rank(self.best)):
            self.best = cast

    def _rank(self, cast: Ints) -> tuple[float, ...]:
        return tuple(self.tables.value(objective, cast) for objective in (UNCAST, MOVED, COST))

    def _cutoff(self, objective: Objective) -> float:
        if self.best is None:
            return 0
        return self.tables.value(objective, self.best) - (1 if self.tables.whole_costs or objective != COST else 1e-3)

    def _minimise(self, objective: Objective) -> None:
        self.bound = 0
        if self._cutoff(objective) < 0:
            return
        relaxation = Relaxation(self.tables, objective, self.caps, self.watch)
        if self.best is not None:
            relaxation.program.add_placements(self.tables.everyone, self.best)
        while True:
            prices = relaxation.price()
            self.bound = max(self.bound, prices.bound)
            draft = relaxation.draft()
            if self.bound > self._cutoff(objective) or not relaxation.extend(prices):
                break
        self.offer(greedy_cast(self.tables, objective, draft, prices.of_role))
        if self.bound > (cutoff := self._cutoff(objective)):
            return
        program = Program(self.tables, objective, self.caps, self.watch)
        program.add_placements(*prices.within(cutoff - prices.bound))
        program.add_exclusions(broken_exclusions(program, np.ones(len(program.player))))
        program.add_meetings(possible_meetings(program))
        program.solve_whole(cutoff + 0.5, self.offer, lambda bound: None)
