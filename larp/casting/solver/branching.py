"""Turns a relaxation's fractions into whole casts, by confining one player at a time."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import ceil

import numpy as np

from larp.casting.solver.arrays import Ints, Mask
from larp.casting.solver.highs_model import EPSILON
from larp.casting.solver.relaxation import Confines, Relaxation

WHOLE = 100 * EPSILON
FEW_CIRCLES = 10


class BranchAndPrice:
    """Branch and price. `cutoff()` is the highest objective value that would still improve on the best cast."""

    def __init__(self, relaxation: Relaxation, offer: Callable[[Ints], None], cutoff: Callable[[], float]) -> None:
        self.relaxation, self.offer, self.cutoff = relaxation, offer, cutoff
        tables = relaxation.tables
        # Players in pairs cause nearly all fractions. Those whose confinement raised the bound are tried first.
        self.blame = np.zeros(tables.size)
        self.blame[tables.friends.ravel()] += 0.01
        self.blame[tables.kept_apart.ravel()] += 0.01

    def plunge(self) -> None:
        """A quick dive for when many circles of friends are split: settle the surest third of them at each step."""
        relaxation, tables = self.relaxation, self.relaxation.tables
        circle_of = dict(zip(tables.friends.ravel().tolist(), tables.circles.repeat(2).tolist(), strict=True))
        while relaxation.value <= self.cutoff() + WHOLE:
            surest: dict[int, tuple[int, int]] = {}
            parts = self._parts(tables.factions.of_role)
            for player, faction in sorted(parts, key=parts.__getitem__, reverse=True):
                if player in circle_of and player not in relaxation.confines:
                    surest.setdefault(circle_of[player], (player, faction))
            if len(surest) <= (0 if relaxation.confines else FEW_CIRCLES):
                break
            settled = list(surest.values())[: ceil(len(surest) / 3)]
            confines = {player: relaxation.program.in_faction(faction) for player, faction in settled}
            relaxation.confine({**relaxation.confines, **confines})
            relaxation.solve()
            self.offer(relaxation.draft())
        if relaxation.confines:
            relaxation.confine({})
            relaxation.solve()

    def dive(self) -> None:
        """Go straight down to one cast, taking the better side of each branch."""
        relaxation = self.relaxation
        while relaxation.value <= self.cutoff() + WHOLE and (branch := self._branch()):
            before, (player, roles) = relaxation.value, branch
            inside, outside = (_confined(relaxation.confines, player, side) for side in (roles, ~roles))
            self._visit(inside, before)
            if _level(first := relaxation.value) > _level(before):
                self._visit(outside, before)
                self.blame[player] += min(first, relaxation.value) - before
                if relaxation.value > first:
                    self._visit(inside, first)
        self.offer(relaxation.draft())

    def explore(self, bound: float, nodes: int, bounded: Callable[[float], None]) -> None:
        """Search the lowest bound first and, among equals, the deepest. Report the proven bound as it rises."""
        order = count(0, -1)
        waiting: list[tuple[int, int, float, int, Confines]] = [(_level(bound), next(order), bound, -1, {})]
        unsettled = np.inf
        for _ in range(nodes):
            if not waiting or waiting[0][0] > self.cutoff():
                break
            level, _, before, player, confines = heappop(waiting)
            bound = max(self._visit(confines, level), level)
            if player >= 0:
                self.blame[player] += min(max(self.relaxation.value - before, 0), 2)
            if bound <= self.cutoff():
                if branch := self._branch():
                    player, roles = branch
                    for side in (~roles, roles):
                        child = _confined(confines, player, side)
                        heappush(waiting, (_level(bound), next(order), self.relaxation.value, player, child))
                else:
                    self.offer(self.relaxation.draft())
                    unsettled = min(unsettled, bound)
            bounded(min(waiting[0][0] if waiting else np.inf, unsettled, self.cutoff() + 1))

    def _visit(self, confines: Confines, expected: float) -> float:
        """Solve a node, and return a bound on it. New placements are sought only if it is worse than expected."""
        relaxation = self.relaxation
        relaxation.confine(confines)
        relaxation.solve()
        bound = -np.inf
        if _level(relaxation.value) > _level(expected):
            for prices in relaxation.rounds():
                if (bound := max(bound, prices.bound)) > self.cutoff():
                    return bound
                if _level(relaxation.value) <= _level(max(bound, expected)):
                    break
            relaxation.solve()
        return bound

    def _branch(self) -> tuple[int, Mask] | None:
        """A player, and roles that hold only part of them: a faction if any player is split between factions."""
        tables = self.relaxation.tables
        for group_of in (tables.factions.of_role, np.arange(tables.no_role + 1)):
            if parts := self._parts(group_of):
                player, group = max(parts, key=lambda key: (self.blame[key[0]], parts[key]))
                return player, group_of == group
        return None

    def _parts(self, group_of: Ints) -> dict[tuple[int, int], float]:
        """The share of each (player, group of roles), where it is neither all of the player nor none."""
        program, shares = self.relaxation.program, self.relaxation.shares
        parts: dict[tuple[int, int], float] = {}
        for placement in np.flatnonzero((shares > WHOLE) & (shares < 1 - WHOLE)).tolist():
            key = int(program.player[placement]), int(group_of[program.role[placement]])
            parts[key] = parts.get(key, 0) + shares[placement]
        return {key: share for key, share in parts.items() if share < 1 - 10 * WHOLE}


def _confined(confines: Confines, player: int, roles: Mask) -> Confines:
    return {**confines, player: roles & confines.get(player, True)}


def _level(value: float) -> int:
    """The least whole value that a cast at or above this one can have."""
    return ceil(value - WHOLE)
