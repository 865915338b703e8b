"""Automatic faction maximums, which keep a popular faction from swallowing the event.

They guide the solver and bind nobody: they give way whenever that casts more players, fills more of the roles
that the story needs, or moves fewer.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from larp.casting import solver
from larp.casting.snapshot import Snapshot, faction_id

TIMES_AN_EVEN_SHARE = 2
SMALLEST_MAXIMUM = 8


def automatic_maximums(snapshot: Snapshot, problem: solver.CastingProblem) -> dict[str, int]:
    """Return a maximum for each faction with endless seats and none of its own. None is below its present size."""
    parts = [part for part in snapshot.parts.values() if part.seats != 0 and snapshot.bounds(part.faction).most != 0]
    share = len(snapshot.entrants) / max(1, len({part.faction for part in parts}))
    most = max(SMALLEST_MAXIMUM, ceil(TIMES_AN_EVEN_SHARE * share))
    pinned = (player.locked or player.current for player in problem.players)
    present = Counter(snapshot.parts[int(role)].faction for role in pinned if role)
    endless = {part.faction: snapshot.bounds(part.faction) for part in parts if part.seats is None}
    return {
        faction: max(most, bounds.least, present[faction])
        for faction, bounds in endless.items()
        if bounds.most is None and most < len(snapshot.entrants)
    }


def with_maximums(problem: solver.CastingProblem, maximums: Mapping[str, int]) -> solver.CastingProblem:
    """Return the problem with these faction maximums added."""
    most = {faction_id(faction): number for faction, number in maximums.items()}
    factions = [replace(quota, max=most.get(quota.id)) if quota.max is None else quota for quota in problem.factions]
    return replace(problem, factions=factions)


def may_have_cost(solution: solver.Solution) -> bool:
    """Whether solving without the maximums might do better on any aim but cost."""
    no_room = any(why.reason.kind is not solver.ReasonKind.FITS_NO_ROLE for why in solution.uncast.values())
    return solution.cast is None or no_room or solution.moved > 0 or bool(solution.unplayed)


def is_better(problem: solver.CastingProblem, free: solver.Solution, guided: solver.Solution) -> bool:
    if free.cast is None or guided.cast is None:
        return guided.cast is None
    return _shortfall(problem, free) < _shortfall(problem, guided)


def _shortfall(problem: solver.CastingProblem, solution: solver.Solution) -> tuple[int, ...]:
    empty = Counter(problem.role[role].need for role in solution.unplayed)
    return len(solution.uncast), empty[solver.SolverNeed.ESSENTIAL], solution.moved, empty[solver.SolverNeed.WANTED]
