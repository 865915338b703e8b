"""The baseline: the textbook integer program, with every placement and every rule written out, on the same HiGHS.

python -m benchmarks.casting_plain FILE SECONDS
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from time import monotonic

import highspy

from larp.casting.solver import (
    Apart,
    CastingProblem,
    SolverNeed,
    cost_of,
    misfits,
    moved,
    parse_problem,
    total_cost,
    unplayed,
)
from larp.casting.solver.scoring import PARTING_COST

INF = highspy.kHighsInf


class PlainProgram:
    def __init__(self, problem: CastingProblem) -> None:
        self.problem = problem
        self.placements = [(p, r) for p in problem.players for r in problem.roles if not misfits(p, r)]
        self.costs = [float(cost_of(player, role)) for player, role in self.placements]
        self.rows: list[tuple[float, float, dict[int, float]]] = []
        self.columns: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for column, (player, role) in enumerate(self.placements):
            for key in (
                ("player", player.id),
                ("role", role.id),
                ("faction", role.faction),
                ("archetype", role.archetype),
                ("in faction", player.id, role.faction),
                ("in role", player.id, role.id),
            ):
                self.columns[key].append(column)
        self._add_counts()
        self._add_pairs()

    def solve(self, seconds: float) -> dict[str, object]:
        """One aim at a time, each held at its best while the next is solved."""
        deadline, highs, proven = monotonic() + seconds, self._model(), True
        every, values = range(len(self.costs)), []
        for aim in self._aims():
            highs.changeColsCost(len(every), list(every), [aim.get(column, 0) for column in every])
            highs.setOptionValue("time_limit", max(deadline - monotonic(), 0.0))
            highs.run()
            proven = highs.getModelStatus() != highspy.HighsModelStatus.kTimeLimit
            if highs.getSolution().value_valid:
                values = highs.getSolution().col_value
            if not proven or not values:
                break
            highs.addRow(-INF, highs.getObjectiveValue() + 0.5, len(aim), list(aim), list(aim.values()))
        if not values:
            return {"cast": None, "proven": proven}
        shares = zip(self.placements, values, strict=False)
        cast = {player.id: role.id for (player, role), share in shares if share > 0.5}
        moves, cost = len(moved(self.problem, cast)), total_cost(self.problem, cast)
        empty = [role.id for role in unplayed(self.problem, cast)]
        return {"cast": cast, "unplayed": empty, "moved": moves, "cost": cost, "proven": proven}

    def _aims(self) -> list[dict[int, float]]:
        cast = range(len(self.placements))
        staying = [column for column, (player, role) in enumerate(self.placements) if player.current == role.id]
        counts = cast, self.columns["played", SolverNeed.ESSENTIAL], staying, self.columns["played", SolverNeed.WANTED]
        return [*(dict.fromkeys(columns, -1.0) for columns in counts if columns), dict(enumerate(self.costs))]

    def _add_counts(self) -> None:
        for player in self.problem.players:
            self._row(0, 1, [("player", player.id)])
            if player.locked is not None:
                self._row(1, 1, [("in role", player.id, player.locked)])
        for role in self.problem.roles:
            self._row(0, role.seats, [("role", role.id)])
            if role.need is not SolverNeed.OPTIONAL:
                self.columns["played", role.need].append(len(self.costs))
                self._row(0, INF, [("role", role.id)])
                self.rows[-1][2][len(self.costs)] = -1
                self.costs.append(0)
        for kind, quotas in (("faction", self.problem.factions), ("archetype", self.problem.archetypes)):
            for quota in quotas:
                self._row(quota.min, INF if quota.max is None else quota.max, [(kind, quota.id)])

    def _add_pairs(self) -> None:
        factions = sorted({role.faction for role in self.problem.roles})
        for one, other in self.problem.kept_apart:
            for faction in factions if self.problem.apart is Apart.FACTION else ():
                self._row(0, 1, [("in faction", one, faction), ("in faction", other, faction)])
            for role, ties in self.problem.tied.items():
                if ties:
                    self._row(0, 1, [("in role", one, role), *(("in role", other, tie) for tie in sorted(ties))])
        for friends in self.problem.friends:
            for faction in factions:
                self.costs.append(-PARTING_COST)
                for friend in friends:
                    self._row(0, INF, [("in faction", friend, faction)])
                    self.rows[-1][2][len(self.costs) - 1] = -1

    def _row(self, least: float, most: float, keys: Iterable[tuple[str, ...]]) -> None:
        self.rows.append((least, most, {column: 1 for key in keys for column in self.columns[key]}))

    def _model(self) -> highspy.Highs:
        model, costs = highspy.HighsLp(), self.costs
        model.num_col_, model.num_row_ = len(costs), len(self.rows)
        model.col_cost_, model.col_lower_, model.col_upper_ = costs, [0] * len(costs), [1] * len(costs)
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(costs)
        model.row_lower_, model.row_upper_ = [row[0] for row in self.rows], [row[1] for row in self.rows]
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_ = [0, *accumulate(len(row[2]) for row in self.rows)]
        model.a_matrix_.index_ = [column for row in self.rows for column in row[2]]
        model.a_matrix_.value_ = [value for row in self.rows for value in row[2].values()]
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.passModel(model)
        return highs


if __name__ == "__main__":
    deadline = monotonic() + float(sys.argv[2])
    program = PlainProgram(parse_problem(Path(sys.argv[1]).read_bytes()))
    print(json.dumps(program.solve(deadline - monotonic())))
