"""A cast's cost: each player's regret, parted friends, moved players and empty roles."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from larp.casting.solver.problem import Cast, CastingProblem, Pair, Player, SolverNeed, SolverRole, Wishes, ranking

PARTING_COST = 4
# A role meets a want when it has the topic at this level or more.
WANTED_LEVEL = 2


class WishPlaces(NamedTuple):
    """Where a role stands in a player's three lists. 0 is a first wish; the list's length means not wished for."""

    role: int
    archetype: int
    faction: int


def wish_places(player: Player, role: SolverRole) -> WishPlaces:
    return WishPlaces(
        _place(player.roles, role.id), _place(player.archetypes, role.archetype), _place(player.factions, role.faction)
    )


def misses_wants(player: Player, role: SolverRole) -> bool:
    """Whether the player wants some topics, and the role has none of them."""
    return bool(player.wants) and all(role.content.get(topic, 0) < WANTED_LEVEL for topic in player.wants)


def regret(player: Player, role: SolverRole) -> int:
    return sum(wish_places(player, role)) + misses_wants(player, role)


def cost_of(player: Player, role: SolverRole) -> float:
    return as_json_number(exact_weight(player.weight) * regret(player, role) ** 2)


def total_cost(problem: CastingProblem, cast: Cast) -> float:
    cost = Fraction(PARTING_COST * len(parted_friends(problem, cast)))
    for player_id, role_id in cast.items():
        player = problem.player[player_id]
        cost += exact_weight(player.weight) * regret(player, problem.role[role_id]) ** 2
    return as_json_number(cost)


def parted_friends(problem: CastingProblem, cast: Cast) -> list[Pair]:
    """The pairs who asked for each other and are not cast in one faction."""
    faction = {player: problem.role[role].faction for player, role in cast.items()}
    return [(one, other) for one, other in problem.friends if one not in faction or faction[one] != faction.get(other)]


def moved(problem: CastingProblem, cast: Cast) -> list[str]:
    """The players who had a role and now have another, or none."""
    return [p.id for p in problem.players if p.current is not None and cast.get(p.id) != p.current]


def unplayed(problem: CastingProblem, cast: Cast) -> list[SolverRole]:
    """The essential roles that nobody holds, then the wanted ones."""
    held = set(cast.values())
    empty = [role for role in problem.roles if role.id not in held]
    return [role for need in (SolverNeed.ESSENTIAL, SolverNeed.WANTED) for role in empty if role.need is need]


@lru_cache(maxsize=1024)
def exact_weight(weight: float) -> Fraction:
    """The weight as it was meant, so that three costs of 0.1 make 0.3, and three of 0.3333333333333333 make 1."""
    simple = Fraction(weight).limit_denominator(1000)
    return simple if float(simple) == weight else Fraction(str(weight))


def as_json_number(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _place(wishes: Wishes, wanted: str) -> int:
    return ranking(wishes).get(wanted, len(wishes))
