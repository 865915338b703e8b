"""``solve``: find the best cast, check it independently, and explain who is left out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from larp.casting.solver.arrays import ProblemArrays
from larp.casting.solver.explain import Explanation
from larp.casting.solver.explain_unmatched import explain_uncast, explain_unplayed
from larp.casting.solver.hard_rules import Seating
from larp.casting.solver.infeasibility import plain_clash, smallest_clash
from larp.casting.solver.problem import Cast, CastingProblem
from larp.casting.solver.reasons import DisplayNames, Reason, ReasonKind
from larp.casting.solver.scoring import as_json_number, moved, total_cost
from larp.casting.solver.search import Search
from larp.casting.solver.time_limit import Stopped, TimeLimit

DEFAULT_SECONDS = 60


@dataclass(frozen=True)
class SolverProgress:
    """`stage` is `start`, `cast`, `essential`, `moved`, `wanted` or `cost`. The figures are of the best cast so far."""

    stage: str
    seconds: float
    cast: int | None = None
    unplayed: int | None = None
    moved: int | None = None
    cost: float | None = None
    bound: float | None = None


@dataclass(frozen=True)
class Solution:
    """With no `cast`, `clashes` says why: if `proven`, none exists; if not, the search was stopped too early."""

    cast: Cast | None
    uncast: Mapping[str, Explanation] = field(default_factory=dict)
    unplayed: Mapping[str, Explanation] = field(default_factory=dict)
    moved: int = 0
    cost: float = 0
    bound: float = 0
    proven: bool = False
    clashes: tuple[Reason, ...] = ()
    cancelled: bool = False

    @property
    def clash_involves_avoid(self) -> bool:
        return any(reason.involves_avoid for reason in self.clashes)

    def as_json(self, names: DisplayNames | None = None) -> dict[str, object]:
        """The output of `larp cast solve`. A clash names players who are kept apart, so it is not for casters."""
        if self.cast is None:
            return {"cast": None, "reasons": [r.sentence(names) for r in self.clashes], "proven": self.proven}
        return {
            "cast": dict(self.cast),
            "uncast": {player: why.for_casters().sentence(names) for player, why in self.uncast.items()},
            "unplayed": {role: why.for_casters().sentence(names) for role, why in self.unplayed.items()},
            "moved": self.moved,
            "cost": self.cost,
            "bound": self.bound,
            "proven": self.proven,
        }


def solve(
    problem: CastingProblem,
    *,
    seconds: float | None = DEFAULT_SECONDS,
    seed: int = 0,
    progress: Callable[[SolverProgress], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Solution:
    """The best cast, or the best found when time ran out or `cancelled()` became true.

    Both callbacks are called on the caller's thread, at most five times a second.
    """
    watch = TimeLimit(seconds, cancelled)
    if clash := plain_clash(problem):
        return Solution(None, proven=True, clashes=tuple(clash))
    search = Search(ProblemArrays(problem, seed), watch)
    # Checking and explaining a cast takes about as long as it took to get here.
    watch.hold_back(watch.elapsed)
    if progress is not None:
        watch.on_poll = lambda: progress(_progress(search))
    proven = False
    with suppress(Stopped):
        if not search.find_any():
            clash = smallest_clash(problem, search)
            return Solution(None, proven=True, clashes=tuple(clash), cancelled=watch.was_cancelled)
        search.find_best()
        proven = True
    if search.best is None:
        return Solution(None, clashes=(Reason(ReasonKind.STOPPED),), cancelled=watch.was_cancelled)
    found = search.tables.named(search.best)
    cast = {player.id: found[player.id] for player in problem.players if player.id in found}
    seating = Seating(problem, cast)
    if broken := next(seating.violations(), None):
        raise RuntimeError(f"The solver's cast breaks a hard rule ({broken.kind}), and was thrown away.")
    cost = total_cost(problem, cast)
    bound = cost if proven else min(_bound(search), cost)
    uncast = explain_uncast(seating, search.tables, search.best)
    unplayed = explain_unplayed(seating, search.tables, search.best)
    moves = len(moved(problem, cast))
    return Solution(cast, uncast, unplayed, moves, cost, bound, proven, cancelled=watch.was_cancelled)


def _progress(search: Search) -> SolverProgress:
    tables, elapsed = search.tables, search.watch.elapsed
    if search.best is None:
        return SolverProgress(search.stage, elapsed)
    counts = tables.counts(search.best)
    cost = as_json_number(Fraction(search.cost_of_best()) * tables.unit)
    cast, unplayed = tables.size - counts.uncast, counts.essential + counts.wanted
    return SolverProgress(search.stage, elapsed, cast, unplayed, counts.moved, cost, min(_bound(search), cost))


def _bound(search: Search) -> float:
    units = search.cost_bound()
    return as_json_number(Fraction(ceil(units) if search.tables.cost_step == 1 else units) * search.tables.unit)
