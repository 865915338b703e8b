"""The casting solver: a problem in, a cast out. It knows nothing of the web or the database."""

from larp.casting.solver.explain import Explanation, why_not_first_wish, why_uncast
from larp.casting.solver.hard_rules import Seating, misfits, violations
from larp.casting.solver.problem import Cast, Player, Problem, Quota, Role, Wishes
from larp.casting.solver.reading import MalformedProblem, doubts, parse_problem, read_problem
from larp.casting.solver.reasons import Kind, Names, Reason
from larp.casting.solver.scoring import Places, cost_of, moved, parted_friends, places, regret, total_cost
from larp.casting.solver.solving import Progress, Solution, solve

__all__ = [
    "Cast",
    "Explanation",
    "Kind",
    "MalformedProblem",
    "Names",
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
    "moved",
    "parse_problem",
    "parted_friends",
    "places",
    "read_problem",
    "regret",
    "solve",
    "total_cost",
    "violations",
    "why_not_first_wish",
    "why_uncast",
]
