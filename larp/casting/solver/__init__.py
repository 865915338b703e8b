"""The casting solver: a problem in, a cast out. It knows nothing of the web or the database."""

from larp.casting.solver.casting_file import MalformedProblem, doubts, parse_problem, read_problem
from larp.casting.solver.explain import Explanation, why_not_first_wish, why_uncast
from larp.casting.solver.hard_rules import Seating, misfits, violations
from larp.casting.solver.problem import Apart, Cast, CastingProblem, Player, SolverNeed, SolverQuota, SolverRole, Wishes
from larp.casting.solver.reasons import DisplayNames, Reason, ReasonKind
from larp.casting.solver.scoring import (
    WANTED_LEVEL,
    WishPlaces,
    cost_of,
    misses_wants,
    moved,
    parted_friends,
    regret,
    total_cost,
    unplayed,
    wish_places,
)
from larp.casting.solver.solving import Solution, SolverProgress, solve
from larp.casting.solver.vacancies import nearest_players, why_unplayed

__all__ = [
    "WANTED_LEVEL",
    "Apart",
    "Cast",
    "CastingProblem",
    "DisplayNames",
    "Explanation",
    "MalformedProblem",
    "Player",
    "Reason",
    "ReasonKind",
    "Seating",
    "Solution",
    "SolverNeed",
    "SolverProgress",
    "SolverQuota",
    "SolverRole",
    "WishPlaces",
    "Wishes",
    "cost_of",
    "doubts",
    "misfits",
    "misses_wants",
    "moved",
    "nearest_players",
    "parse_problem",
    "parted_friends",
    "read_problem",
    "regret",
    "solve",
    "total_cost",
    "unplayed",
    "violations",
    "why_not_first_wish",
    "why_uncast",
    "why_unplayed",
    "wish_places",
]
