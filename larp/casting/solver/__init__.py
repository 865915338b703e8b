"""The casting solver: a problem in, a cast out. It knows nothing of the web or the database."""

from larp.casting.solver.explain import Explanation, why_not_first_wish, why_uncast
from larp.casting.solver.hard_rules import Seating, misfits, violations
from larp.casting.solver.problem import Apart, Cast, Need, Player, Problem, Quota, Role, Wishes
from larp.casting.solver.reading import MalformedProblem, doubts, parse_problem, read_problem
from larp.casting.solver.reasons import Kind, Names, Reason
from larp.casting.solver.scoring import (
    WANTED_LEVEL,
    Places,
    cost_of,
    misses_wants,
    moved,
    parted_friends,
    places,
    regret,
    total_cost,
    unplayed,
)
from larp.casting.solver.solving import Progress, Solution, solve
from larp.casting.solver.vacancies import nearest_players, why_unplayed

__all__ = [
    "WANTED_LEVEL",
    "Apart",
    "Cast",
    "Explanation",
    "Kind",
    "MalformedProblem",
    "Names",
    "Need",
    "Places",
    "Player",
    "Problem",
    "Progress",
    "Quota",
    "Reason",
    "Role",
    "Seating",
    "Solution",
    "Wishes",
    "cost_of",
    "doubts",
    "misfits",
    "misses_wants",
    "moved",
    "nearest_players",
    "parse_problem",
    "parted_friends",
    "places",
    "read_problem",
    "regret",
    "solve",
    "total_cost",
    "unplayed",
    "violations",
    "why_not_first_wish",
    "why_uncast",
    "why_unplayed",
]
