"""Finds the best cast one aim at a time: each of the counts in turn, then the cost."""

import sys

import numpy as np

from larp.casting.solver.arrays import Ints, ProblemArrays
from larp.casting.solver.branching import BranchAndPrice
from larp.casting.solver.greedy import greedy_cast
from larp.casting.solver.highs_model import Program
from larp.casting.solver.objective import Counts, Objective
from larp.casting.solver.pair_rules import broken_exclusions, possible_meetings
from larp.casting.solver.pricing import Prices
from larp.casting.solver.relaxation import Relaxation
from larp.casting.solver.time_limit import Stopped, TimeLimit

ANY, COST = Objective(), Objective(cost=1)
STAGES = {
    "cast": Objective(uncast=1),
    "essential": Objective(essential=1),
    "moved": Objective(moved=1),
    "wanted": Objective(wanted=1),
}
# Nodes to branch on, then the most placements to hand to HiGHS: on a larger program it is slow, and slow to stop.
EFFORTS = [(300, 50_000), (sys.maxsize, 500_000)]


class Search:
    """Holds the best cast so far, which is still there when the watch stops the search."""

    def __init__(self, tables: ProblemArrays, watch: TimeLimit) -> None:
        self.tables, self.watch = tables, watch
        self.stage = "start"
        self.best: Ints | None = None
        # The most that each count may be: at first anything, then what its stage has settled.
        self.caps = Counts(tables.size, int(tables.essential.sum()), tables.had_role, int(tables.wanted.sum()))
        self.blend = _blend(tables)
        self.bounds: dict[Objective, float] = {ANY: 0, self.blend: 0}
        self.bounds.update(zip(STAGES.values(), _least_counts(tables), strict=True))
        self.prices: Prices | None = None

    def find_any(self) -> bool:
        self._offer(self.tables.current)
        if self.best is None and self.tables.size:
            self._minimise(ANY)
        return self.best is not None

    def find_best(self) -> None:
        if not self.tables.size or self.best is None:
            return
        self.stage = "cast"
        relaxation = self._relaxation(self.blend)
        tree = self._tree(relaxation)
        self._root(relaxation)
        tree.plunge()
        tree.dive()
        for settled, (stage, objective) in enumerate(STAGES.items(), 1):
            self.stage = stage
            self._minimise(objective)
            self.caps = Counts._make(self.tables.counts(self.best)[:settled] + self.caps[settled:])
        self.stage = "cost"
        if not self._is_proven(self.blend):
            relaxation.confine({})
            relaxation.program.fix_counts(self.caps)
            self._prove(tree)

    def cost_of_best(self) -> float:
        """The cost of the best cast so far, in the arrays' units."""
        return 0 if self.best is None else self.tables.value(COST, self.best)

    def cost_bound(self) -> float:
        """A lower bound on the cost of casts with the same counts as the best, in the arrays' units."""
        if self.best is None:
            return 0
        counts = self.tables.counts(self.best)
        blended = self.bounds[self.blend] - self.blend.charge(counts)
        return max(blended, float(self.tables.least_costs[: self.tables.size - counts.uncast].sum()))

    def _minimise(self, objective: Objective) -> None:
        if not self._is_proven(objective):
            self._prove(self._tree(self._relaxation(objective)))

    def _prove(self, tree: BranchAndPrice) -> None:
        """Each step is slower than the last, and is needed far less often."""
        objective = tree.relaxation.objective
        prices = self._root(tree.relaxation)
        if not self._is_proven(objective):
            tree.dive()
        for nodes, most in EFFORTS:
            if not self._is_proven(objective) and self._step(objective) == 1:
                tree.explore(self.bounds[objective], nodes, lambda bound: self._raise_bound(objective, bound))
            if self._is_proven(objective):
                return
            if placements := prices.within(max(self._cutoff(objective) - prices.bound, 0), most):
                self._finish(objective, placements)
                return
        raise Stopped

    def _relaxation(self, objective: Objective) -> Relaxation:
        relaxation = Relaxation(self.tables, objective, self.caps, self.watch)
        if self.best is not None:
            relaxation.program.add_placements(self.tables.everyone, self.best)
        return relaxation

    def _root(self, relaxation: Relaxation) -> Prices:
        objective = relaxation.objective
        for prices in relaxation.rounds():
            self._raise_bound(objective, prices.bound)
            self.prices = prices
            self._offer(relaxation.draft())
            if self._is_proven(objective):
                break
        return prices

    def _tree(self, relaxation: Relaxation) -> BranchAndPrice:
        return BranchAndPrice(relaxation, self._offer, lambda: self._cutoff(relaxation.objective))

    def _finish(self, objective: Objective, placements: tuple[Ints, Ints]) -> None:
        """Hand HiGHS the integer program over every placement that a better cast could use."""
        bare = COST if objective == self.blend else objective
        constant = self._cutoff(objective) - self._cutoff(bare)
        program = Program(self.tables, bare, self.caps, self.watch)
        program.add_placements(*placements)
        program.add_exclusions(broken_exclusions(program, np.ones(len(program.player))))
        program.add_meetings(possible_meetings(program))
        program.solve_whole(
            self._cutoff(bare) + self._step(bare) / 2,
            self._offer,
            lambda bound: self._raise_bound(objective, min(bound + constant - 1e-3, self._cutoff(objective))),
        )

    def _offer(self, draft: Ints) -> None:
        prices = np.zeros(self.tables.no_role + 1) if self.prices is None else self.prices.of_role
        cast = greedy_cast(self.tables, self.blend, draft, prices)
        if cast is not None and (self.best is None or self._rank(cast) < self._rank(self.best)):
            self.best = cast

    def _rank(self, cast: Ints) -> tuple[float, ...]:
        return (*self.tables.counts(cast), self.tables.value(COST, cast))

    def _raise_bound(self, objective: Objective, bound: float) -> None:
        self.bounds[objective] = max(self.bounds[objective], bound)

    def _is_proven(self, objective: Objective) -> bool:
        return self.bounds[objective] > self._cutoff(objective)

    def _cutoff(self, objective: Objective) -> float:
        return 0 if self.best is None else self.tables.value(objective, self.best) - self._step(objective)

    def _step(self, objective: Objective) -> float:
        """The least by which one cast can beat another."""
        return self.tables.cost_step if objective.cost else 1


def _blend(tables: ProblemArrays) -> Objective:
    """All the aims in one. It nearly always leads to the best cast; the stages then prove it."""
    cost = tables.dearest + tables.parting
    wanted = 2 * cost if tables.wanted.any() else 0
    moved = 2 * (cost + wanted) if tables.had_role else 0
    essential = 2 * (cost + wanted + moved) if tables.essential.any() else 0
    return Objective(4 * (cost + wanted + moved + essential), essential, moved, wanted, cost=1)


def _least_counts(tables: ProblemArrays) -> Counts:
    """What each count must come to, as far as is plain without a search."""
    unplayable = ~tables.allowed.any(axis=0)
    essential, wanted = (int(need[unplayable].sum()) for need in (tables.essential, tables.wanted))
    return Counts(_must_sit_out(tables), essential, _must_move(tables), wanted)


def _must_sit_out(tables: ProblemArrays) -> int:
    room = [tables.allowed[:, :-1].any(axis=1).sum()]
    for groups in (tables.factions, tables.archetypes):
        room.append(np.minimum(np.bincount(groups.of_role, tables.seats, len(groups.max)), groups.max)[:-1].sum())
    return int(tables.size - min(room))


def _must_move(tables: ProblemArrays) -> int:
    holders = np.flatnonzero(tables.current >= 0)
    return int(tables.had_role - tables.allowed[holders, tables.current[holders]].sum())
