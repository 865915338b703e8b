"""What a relaxation's duals say about every placement, including those that the model does not hold."""

import numpy as np

from larp.casting.solver.arrays import Floats, Ints, Mask
from larp.casting.solver.friends import MeetingPrices
from larp.casting.solver.highs_model import EPSILON, TOTAL_NOISE, Program

NEW_PER_PLAYER = 3


class Prices:
    """A Lagrangian bound, and the placements and meetings that would improve the relaxation.

    The bound is computed here over all open placements, and holds for any duals. So it does not rest on the
    relaxation having converged, nor on its noise, nor on the tolerances of HiGHS.
    """

    def __init__(self, program: Program, duals: Floats, open_: Mask) -> None:
        self.program, self.tables = program, program.tables
        tables = self.tables
        self.duals = duals = np.where(np.isfinite(np.where(duals > 0, program.lower, program.upper)), duals, 0)
        self.of_role = -(duals[program.role_row] + duals[program.faction_row] + duals[program.archetype_row])
        self._pair_duals: dict[int, list[tuple[float, Mask]]] = {}
        for row in (program.stay_row + 1 + np.flatnonzero(duals[program.stay_row + 1 :])).tolist():
            for player, roles in program.pair_rows[row]:
                self._pair_duals.setdefault(player, []).append((duals[row], roles))
        self.least = np.zeros(tables.size)
        self.placements: list[tuple[Ints, Ints]] = []
        self.meetings: list[tuple[int, int]] = []
        self._friendly = tables.friendly if program.reward else tables.friendly[:0]
        self._loss = np.full((len(self._friendly), len(tables.factions.roles)), np.inf)
        self._lent = np.zeros_like(self._loss)
        for block in tables.blocks():
            program.watch.check()
            self._price(block, open_)
        rows = tables.size + np.flatnonzero(duals[tables.size :])
        rents = duals[rows] * np.where(duals[rows] > 0, program.lower[rows], program.upper[rows])
        bound = tables.offset(program.objective) + self.least.sum() + rents.sum() - self._price_meetings(open_)
        vacancies = np.minimum(program.vacancy_costs - duals[program.vacancy_rows].sum(axis=1), 0).sum()
        self.rounding = EPSILON + 1e-14 * float(np.abs(self.least).sum() + np.abs(rents).sum() - vacancies)
        self.bound = float(bound + vacancies) - self.rounding

    def within(self, gap: float, most: int) -> tuple[Ints, Ints] | None:
        """The only placements that a cast at most `gap` above the bound can use, unless there are too many.

        For prices with no one confined.
        """
        players, roles = [], []
        for block in self.tables.blocks():
            self.program.watch.check()
            excess = self._reduced(block, self.tables.allowed) - self.least[block, None]
            among_friendly, rows = self._friendly_in(block)
            excess[rows] -= self._lent[among_friendly][:, self.tables.factions.of_role]
            row, role = np.nonzero(excess <= gap + self.rounding)
            if (most := most - len(row)) < 0:
                return None
            players.append(row + block.start)
            roles.append(role)
        return np.concatenate(players), np.concatenate(roles)

    def binding_rows(self) -> Mask:
        """The rows that hold the bound up by more than noise could."""
        return np.abs(self.duals) > TOTAL_NOISE

    def _reduced(self, block: slice, open_: Mask) -> Floats:
        costs = self.tables.cost_block(self.program.objective, block, open_)
        costs += self.of_role
        if stay := self.duals[self.program.stay_row]:
            staying = np.flatnonzero(self.tables.current[block] >= 0)
            costs[staying, self.tables.current[block][staying]] -= stay
        for player in range(block.start, block.stop):
            for dual, roles in self._pair_duals.get(player, ()):
                costs[player - block.start, roles] -= dual
        return costs

    def _friendly_in(self, block: slice) -> tuple[slice, Ints]:
        among_friendly = slice(*np.searchsorted(self._friendly, [block.start, block.stop]))
        return among_friendly, self._friendly[among_friendly] - block.start

    def _price(self, block: slice, open_: Mask) -> None:
        costs = self._reduced(block, open_)
        self.least[block] = least = costs.min(axis=1)
        among_friendly, rows = self._friendly_in(block)
        staffed, starts = self.tables.faction_runs
        self._loss[among_friendly, staffed] = np.minimum.reduceat(costs[rows], starts, axis=1) - least[rows, None]
        tolerance = 2 * self.program.noise
        keen = np.flatnonzero(least - self.duals[block] < -tolerance)
        gains = np.where(self.program.held[block][keen], np.inf, costs[keen] - self.duals[block][keen, None])
        # Many roles tie. Without a shake, every player would ask for the same few.
        gains *= 1 + 0.3 * self.program.rng.random(gains.shape, dtype=np.float32)
        for _ in range(NEW_PER_PLAYER):
            best = gains.argmin(axis=1)
            good = gains[np.arange(len(keen)), best] < -tolerance
            self.placements.append((block.start + keen[good], best[good]))
            gains[np.arange(len(keen)), best] = np.inf

    def _price_meetings(self, open_: Mask) -> float:
        if not len(self._friendly):
            return 0
        prices = MeetingPrices(self.program, self.duals, self._loss)
        self._lent = prices.lent
        pairs, factions = prices.wanted()
        self.meetings = list(zip(pairs.tolist(), factions.tolist(), strict=True))
        ways_in: dict[int, list[int]] = {}
        for pair, faction in self.meetings:
            for player in self.tables.friends[pair].tolist():
                ways_in.setdefault(player, []).append(faction)
        for player, wanted in ways_in.items():
            [costs] = self._reduced(slice(player, player + 1), open_)
            choices = (self.tables.factions.roles[faction] for faction in dict.fromkeys(wanted))
            best = np.array([roles[costs[roles].argmin()] for roles in choices], dtype=np.intp)
            best = best[np.isfinite(costs[best])]
            self.placements.append((np.full(len(best), player), best))
        return prices.uncovered
