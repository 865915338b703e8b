"""The casting problem as a HiGHS model that holds only the placements and pair rules met so far."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import highspy
import numpy as np

from larp.casting.solver.arrays import Floats, Ints, Mask, ProblemArrays
from larp.casting.solver.objective import Counts, Objective
from larp.casting.solver.time_limit import Stopped, TimeLimit

INF = highspy.kHighsInf
EPSILON = 1e-6
TOTAL_NOISE = 0.05
ITERATIONS_BETWEEN_CHECKS = 1000
Status = highspy.HighsModelStatus


class Term(NamedTuple):
    """1 if the player holds one of the roles."""

    player: int
    roles: Mask


class Program:
    """Rows, in order: players, roles, factions, Archetypes, empty essential and empty wanted roles (if the story needs
    any), those who stay in their role, then pair rules.

    A column is a placement, a *meeting* (two friends in one faction, rewarded), a *vacancy* (which takes a seat of an
    essential or wanted role in a player's stead, at a price), or slack on a row.

    Countless casts tie. HiGHS breaks such ties with new noise on every run, and so wanders for a thousand steps
    after the smallest change. Here each column's cost gets up to `noise` added once, and keeps it.
    """

    def __init__(
        self, tables: ProblemArrays, objective: Objective, caps: Counts, watch: TimeLimit, noise: float = 0
    ) -> None:
        self.tables, self.objective, self.caps, self.watch = tables, objective, caps, watch
        self.noise, self.rng = noise, np.random.default_rng(0)
        self._costs = np.zeros(0)
        self.reward = objective.cost * tables.parting
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("threads", 1)
        self.highs.changeObjectiveOffset(tables.offset(objective))
        factions, archetypes, ones = tables.factions, tables.archetypes, np.ones(tables.size)
        self.role_row = tables.size + np.arange(tables.no_role + 1)
        self.faction_row = self.role_row[-1] + 1 + factions.of_role
        self.archetype_row = self.faction_row[-1] + 1 + archetypes.of_role
        vacant = [caps.essential, caps.wanted] if len(tables.needed) else []
        self.essential_row = int(self.archetype_row[-1]) + 1
        self.wanted_row, self.stay_row = self.essential_row + 1, self.essential_row + len(vacant)
        least = [np.where(groups.min > 0, groups.min, -INF) for groups in (factions, archetypes)]
        stay = tables.had_role - caps.moved
        needed = tables.essential | tables.wanted
        seats = np.maximum(tables.seats, needed)[:-1]
        self.lower = np.concatenate([ones, np.where(needed, 1, -INF), *least, [-INF] * len(vacant), [stay or -INF]])
        self.upper = np.concatenate([ones, seats, [caps.uncast], factions.max, archetypes.max, vacant, [INF]])
        self.highs.addRows(len(self.lower), self.lower, self.upper, 0, _ints([]), _ints([]), np.zeros(0))
        self.player = np.zeros(0, dtype=np.intp)
        self.role = np.zeros(0, dtype=np.intp)
        self.column = np.zeros(0, dtype=np.intp)
        self.held = np.zeros_like(tables.allowed)
        self.terms: defaultdict[int, list[tuple[int, Mask]]] = defaultdict(list)
        self.pair_rows: dict[int, Sequence[Term]] = {}
        self.meetings: dict[tuple[int, int], tuple[int, int]] = {}
        self._in_faction: dict[int, Mask] = {}
        self.vacancy_costs = tables.vacancy_costs(objective)[tables.needed]
        totals = np.where(tables.essential, self.essential_row, self.wanted_row)
        self.vacancy_rows = np.stack([self.role_row, totals], axis=1)[tables.needed]
        entries = np.arange(self.vacancy_rows.size)
        self._add_columns(self.vacancy_costs, 1, entries // 2, self.vacancy_rows.ravel(), np.ones(len(entries)))

    def in_faction(self, faction: int) -> Mask:
        if faction not in self._in_faction:
            self._in_faction[faction] = self.tables.factions.of_role == faction
        return self._in_faction[faction]

    def add_slack(self, penalty: float) -> None:
        """Let minimums and caps be missed at a price, so that the relaxation is solvable with any placements."""
        counts = [self.role_row[-1], self.stay_row, *_distinct(self.vacancy_rows[:, 1])]
        minimums = self.lower[: self.stay_row] > 0
        minimums[self.role_row] = False
        rows = [*np.flatnonzero(minimums), *counts, *counts]
        signs = np.repeat([1.0, -1.0], [len(rows) - len(counts), len(counts)])
        self._add_columns(np.full(len(rows), penalty), INF, np.arange(len(rows)), np.array(rows), signs)

    def add_placements(self, players: Ints, roles: Ints) -> int:
        new = ~self.held[players, roles]
        width = self.tables.no_role + 1
        players, roles = np.divmod(_distinct(players[new] * width + roles[new]), width)
        self.held[players, roles] = True
        each = np.arange(len(players))
        staying = each[self.tables.current[players] == roles]
        columns = [each, each, each, each, staying]
        rows = [players, self.role_row[roles], self.faction_row[roles], self.archetype_row[roles]]
        rows.append(np.full(len(staying), self.stay_row))
        starts = np.searchsorted(players, np.arange(self.tables.size + 1)).tolist()
        for player, terms in self.terms.items():
            if terms and (start := starts[player]) < (end := starts[player + 1]):
                theirs = roles[start:end]
                term, placement = np.nonzero([mask[theirs] for _, mask in terms])
                columns.append(start + placement)
                rows.append(np.array([row for row, _ in terms])[term])
        column, row = np.concatenate(columns), np.concatenate(rows)
        binding = np.isfinite(self.lower[row]) | np.isfinite(self.upper[row]) | (row == self.stay_row)
        costs = self.tables.costs(self.objective, players, roles)
        added = self._add_columns(costs, 1, column[binding], row[binding], np.ones(binding.sum()))
        self.player = np.concatenate([self.player, players])
        self.role = np.concatenate([self.role, roles])
        self.column = np.concatenate([self.column, added])
        return len(added)

    def add_exclusions(self, rules: Sequence[Sequence[Term]]) -> None:
        """At most one term of each rule may hold."""
        self._add_pair_rows(rules, -INF, 1)

    def add_meetings(self, meetings: Iterable[tuple[int, int]]) -> int:
        """Reward each (pair of friends, faction), as far as both friends are in that faction."""
        new = [meeting for meeting in meetings if meeting not in self.meetings]
        first = len(self.lower)
        sides = [[Term(int(one), self.in_faction(f))] for pair, f in new for one in self.tables.friends[pair]]
        self._add_pair_rows(sides, 0, INF)
        each = np.arange(len(sides))
        self._add_columns(np.full(len(new), -self.reward), 1, each // 2, first + each, -np.ones(len(sides)))
        self.meetings.update({meeting: (first + 2 * n, first + 2 * n + 1) for n, meeting in enumerate(new)})
        return len(new)

    def fix_counts(self, counts: Counts) -> None:
        rows = {int(self.role_row[-1]): counts.uncast, self.stay_row: self.tables.had_role - counts.moved}
        if len(self.tables.needed):
            rows |= {self.essential_row: counts.essential, self.wanted_row: counts.wanted}
        for row, count in rows.items():
            self.lower[row] = self.upper[row] = count
            self.highs.changeRowBounds(row, count, count)

    def reopen(self, players: Mask, open_: Mask) -> None:
        theirs = np.flatnonzero(players[self.player])
        upper = open_[self.player[theirs], self.role[theirs]].astype(float)
        self.highs.changeColsBounds(len(theirs), _ints(self.column[theirs]), np.zeros(len(theirs)), upper)

    def relax(self) -> tuple[Floats, Floats, float]:
        """Solve with fractions allowed: each placement's share, each row's dual, and the objective less its noise."""
        self.highs.setOptionValue("dual_simplex_cost_perturbation_multiplier", 0.0)
        self.highs.setOptionValue("dual_feasibility_tolerance", 1e-9)
        self.highs.setOptionValue("presolve", "off")
        self.highs.setOptionValue("simplex_iteration_limit", ITERATIONS_BETWEEN_CHECKS)
        while True:
            self.watch.check()
            self.highs.setOptionValue("time_limit", self.highs.getRunTime() + self.watch.left)
            self.highs.run()
            if self.highs.getModelStatus() == Status.kTimeLimit:
                raise Stopped
            if self.highs.getModelStatus() != Status.kIterationLimit:
                break
        solution = self.highs.getSolution()
        values = np.array(solution.col_value)
        objective = self.tables.offset(self.objective) + float((values * self._costs).sum())
        return values[self.column], np.array(solution.row_dual), objective

    def solve_whole(self, cutoff: float, found: Callable[[Ints], None], bounded: Callable[[float], None]) -> None:
        """Search these placements for the best cast within the cutoff, reporting casts and bounds on the way."""
        count = self.highs.getNumCol()
        self.highs.changeColsIntegrality(count, _ints(range(count)), np.ones(count, dtype=np.uint8))
        self.highs.setOptionValue("mip_rel_gap", 0.0)
        self.highs.setOptionValue("objective_bound", cutoff)
        self.highs.setOptionValue("time_limit", self.watch.left)

        def poll(event: highspy.HighsCallbackEvent) -> None:
            bounded(event.data_out.mip_dual_bound)
            event.interrupt(self.watch.should_stop())

        self.highs.cbMipInterrupt.subscribe(poll)
        self.highs.cbMipImprovingSolution.subscribe(
            lambda event: found(self.cast_from(np.array(event.data_out.mip_solution)[self.column]))
        )
        self.highs.run()
        status = self.highs.getModelStatus()
        if self.highs.getSolution().value_valid:
            found(self.cast_from(np.array(self.highs.getSolution().col_value)[self.column]))
        if status not in (Status.kOptimal, Status.kInfeasible, Status.kObjectiveBound):
            raise Stopped

    def cast_from(self, shares: Floats) -> Ints:
        """Each player's role, or -1 where no role has most of them."""
        cast = np.full(self.tables.size, -1)
        chosen = shares > 0.5 + EPSILON
        cast[self.player[chosen]] = self.role[chosen]
        return cast

    def _add_columns(self, costs: Floats, upper: float, column: Ints, row: Ints, values: Floats) -> Ints:
        first, count = self.highs.getNumCol(), len(costs)
        order = np.argsort(column, kind="stable")
        starts = np.searchsorted(column[order], np.arange(count))
        bounds = np.zeros(count), np.full(count, float(upper))
        self._costs = np.concatenate([self._costs, costs])
        noisy = costs + self.noise * self.rng.random(count)
        self.highs.addCols(count, noisy, *bounds, len(row), _ints(starts), _ints(row[order]), values[order])
        return np.arange(first, first + count)

    def _add_pair_rows(self, rules: Sequence[Sequence[Term]], lower: float, upper: float) -> None:
        if not rules:
            return
        order = np.argsort(self.player, kind="stable")
        starts = np.searchsorted(self.player[order], np.arange(self.tables.size + 1))
        roles, columns = self.role[order], self.column[order]
        entries = []
        for row, terms in enumerate(rules, len(self.lower)):
            self.pair_rows[row] = terms
            parts = []
            for player, mask in terms:
                self.terms[player].append((row, mask))
                theirs = slice(starts[player], starts[player + 1])
                parts.append(columns[theirs][mask[roles[theirs]]])
            entries.append(np.concatenate(parts))
        index = np.concatenate(entries)
        row_starts = np.cumsum([0, *map(len, entries[:-1])])
        lowers, uppers = np.full(len(rules), float(lower)), np.full(len(rules), float(upper))
        self.highs.addRows(len(rules), lowers, uppers, len(index), _ints(row_starts), _ints(index), np.ones(len(index)))
        self.lower, self.upper = np.concatenate([self.lower, lowers]), np.concatenate([self.upper, uppers])


def _distinct(values: Ints) -> Ints:
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) > 0]


def _ints(values: Sequence[int] | Ints) -> "np.typing.NDArray[np.int32]":
    return np.asarray(values, dtype=np.int32)
