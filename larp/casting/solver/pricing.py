"""What a relaxation's duals say about every placement, including those that the model does not hold."""

import numpy as np

from larp.casting.solver.program import EPSILON, Program
from larp.casting.solver.tables import Floats, Ints, Mask

NEW_PER_PLAYER = 3


class Prices:
    """A Lagrangian bound, and the placements and meetings that would improve the relaxation.

    The bound is computed here over all placements, and holds for any duals. So it does not rest on the
    relaxation having converged, nor on the tolerances of HiGHS.
    """

    def __init__(self, program: Program, duals: Floats, open_: Mask) -> None:
        self.program, self.tables, self.open = program, program.tables, open_
        tables = self.tables
        self.duals = duals = np.where(np.isfinite(np.where(duals > 0, program.lower, program.upper)), duals, 0)
        self.of_role = -(duals[program.role_row] + duals[program.faction_row] + duals[program.archetype_row])
        self._pair_duals: dict[int, Floats] = {}
        for row in (program.stay_row + 1 + np.flatnonzero(duals[program.stay_row + 1 :])).tolist():
            for player, roles in program.pair_rows[row]:
                self._pair_duals[player] = self._pair_duals.get(player, 0) + duals[row] * roles
        self.least = np.zeros(tables.size)
        self.placements: list[tuple[Ints, Ints]] = []
        self.meetings: list[tuple[int, int]] = []
        self._friendly = np.zeros(tables.size, dtype=bool)
        self._friendly[tables.friends.ravel()] = bool(program.reward)
        self._excess: dict[int, Floats] = {}
        self._lent: dict[int, Floats] = {}
        for block in tables.blocks():
            program.watch.check()
            self._price(block)
        rows = tables.size + np.flatnonzero(duals[tables.size :])
        rents = duals[rows] * np.where(duals[rows] > 0, program.lower[rows], program.upper[rows])
        bound = tables.offset(program.objective) + self.least.sum() + rents.sum() + self._price_meetings()
        self.rounding = EPSILON + 1e-13 * float(np.abs(self.least).sum() + np.abs(rents).sum())
        self.bound = float(bound) - self.rounding

    def within(self, gap: float) -> tuple[Ints, Ints]:
        """The only placements that a cast at most `gap` above the bound can use."""
        players, roles = [], []
        for block in self.tables.blocks():
            self.program.watch.check()
            excess = self._reduced(block) - self.least[block, None]
            for player in range(block.start, block.stop):
                if player in self._lent:
                    excess[player - block.start] -= self._lent[player][self.tables.factions.of_role]
            row, role = np.nonzero(excess <= gap + self.rounding)
            players.append(row + block.start)
            roles.append(role)
        return np.concatenate(players), np.concatenate(roles)

    def _reduced(self, block: slice) -> Floats:
        costs = self.tables.cost_block(self.program.objective, block, self.open)
        costs += self.of_role
        if stay := self.duals[self.program.stay_row]:
            staying = np.flatnonzero(self.tables.current[block] >= 0)
            costs[staying, self.tables.current[block][staying]] -= stay
        for player in range(block.start, block.stop):
            if player in self._pair_duals:
                costs[player - block.start] -= self._pair_duals[player]
        return costs

    def _price(self, block: slice) -> None:
        costs = self._reduced(block)
        self.least[block] = least = costs.min(axis=1)
        for row in np.flatnonzero(self._friendly[block]).tolist():
            self._excess[block.start + row] = costs[row] - least[row]
        costs -= self.duals[block, None]
        tolerance = 2 * self.program.noise
        keen = np.flatnonzero(least - self.duals[block] < -tolerance)
        gains = np.where(self.program.held[block][keen], np.inf, costs[keen])
        # Many roles tie. Without noise, every player would ask for the same few.
        gains *= 1 + 0.3 * self.program.rng.random(gains.shape, dtype=np.float32)
        for _ in range(NEW_PER_PLAYER):
            best = gains.argmin(axis=1)
            good = gains[np.arange(len(keen)), best] < -tolerance
            self.placements.append((block.start + keen[good], best[good]))
            gains[np.arange(len(keen)), best] = np.inf

    def _price_meetings(self) -> float:
        """Give the meetings that the model lacks their duals, out of what the two friends lose by going there."""
        program, factions = self.program, self.tables.factions
        if not self._excess:
            return 0
        staffed = np.array([faction for faction, roles in enumerate(factions.roles) if len(roles)])
        starts = np.searchsorted(factions.of_role, staffed)
        spare = {}
        for player, excess in self._excess.items():
            spare[player] = np.full(len(factions.roles), 1e30)
            spare[player][staffed] = np.minimum(np.minimum.reduceat(excess, starts), 1e30)
            self._lent[player] = np.zeros(len(factions.roles))
        due = np.full((len(self.tables.friends), len(factions.roles)), program.reward)
        due[:, -1] = 0
        unpaid = np.zeros_like(due)
        for meeting, (first, second) in program.meetings.items():
            due[meeting] = 0
            unpaid[meeting] = program.reward - self.duals[first] - self.duals[second]
        for pair, friends in enumerate(self.tables.friends.tolist()):
            both = spare[friends[0]] + spare[friends[1]]
            part = np.minimum(due[pair] / np.maximum(both, 1e-12), 1)
            short = np.maximum(due[pair] - both, 0)
            unpaid[pair] += short
            for player in friends:
                lent = part * spare[player]
                self._lent[player] += lent
                spare[player] -= lent
            if short.max() > 4 * program.noise:
                for faction in np.argsort(-short * (1 + 0.1 * program.rng.random(len(short))))[:2].tolist():
                    if short[faction] > 4 * program.noise:
                        self._propose(pair, faction, friends)
        return -float(np.maximum(unpaid.max(axis=1), 0).sum())

    def _propose(self, pair: int, faction: int, friends: list[int]) -> None:
        roles = self.tables.factions.roles[faction]
        self.meetings.append((pair, faction))
        self.placements.append((np.array(friends), roles[[self._excess[one][roles].argmin() for one in friends]]))
