"""The problem as arrays: players and roles become indices, in an order drawn from the seed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import blake2b
from math import gcd, lcm

import numpy as np
from numpy.typing import NDArray

from larp.casting.solver.objective import Counts, Objective
from larp.casting.solver.problem import Apart, CastingProblem, Pair, Player, SolverNeed, SolverQuota, Wishes, ranking
from larp.casting.solver.scoring import PARTING_COST, WANTED_LEVEL, exact_weight

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

BLOCK_CELLS = 1 << 16
MOST_UNITS = 10**10


@dataclass(frozen=True)
class Groups:
    """The factions, or the Archetypes. The last group holds only `no_role`."""

    index: Mapping[str, int]
    of_role: Ints
    roles: Sequence[Ints]
    min: Floats
    max: Floats


class ProblemArrays:
    """Being left out is one more role, `no_role`, so that a cast is an array with a role for every player.

    Nothing here depends on the order of the problem's lists, which is why that order never decides a tie.
    """

    def __init__(self, problem: CastingProblem, seed: int) -> None:
        self.seed = seed
        self.players = [problem.player[id_] for id_ in self._drawn(problem.player)]
        factions = self._drawn([*(r.faction for r in problem.roles), *(q.id for q in problem.factions)])
        archetypes = self._drawn([*(r.archetype for r in problem.roles), *(q.id for q in problem.archetypes)])
        order = _numbered(factions)
        self.roles = sorted((problem.role[id_] for id_ in self._drawn(problem.role)), key=lambda r: order[r.faction])
        self.size = len(self.players)
        self.no_role = len(self.roles)
        self.everyone = np.arange(self.size)
        self.role_index = _numbered(role.id for role in self.roles)
        self.factions = _groups(factions, [role.faction for role in self.roles], problem.factions)
        self.archetypes = _groups(archetypes, [role.archetype for role in self.roles], problem.archetypes)
        self.seats = np.array([*(min(role.seats, self.size) for role in self.roles), self.size], dtype=float)
        self.tied = [self._role_indices(problem.tied[role.id]) for role in self.roles] + [self._role_indices([])]
        self.essential, self.wanted = (
            np.array([*(role.need is need for role in self.roles), False])
            for need in (SolverNeed.ESSENTIAL, SolverNeed.WANTED)
        )
        self.needed = np.flatnonzero(self.essential | self.wanted)
        self.parts_factions = problem.apart is Apart.FACTION
        self.current = self._roles_or_none([player.current for player in self.players])
        self.locked = self._roles_or_none([player.locked for player in self.players])
        self.had_role = sum(player.current is not None for player in self.players)
        self.kept_apart = self._pairs(problem.kept_apart)
        self.kept_from = _partners(self.kept_apart)
        self.friends = self._pairs(problem.friends)
        self.friends_of = _partners(self.friends)
        self.friendly = np.flatnonzero(np.bincount(self.friends.ravel()))
        self.circles = _circles(self.friends)
        # Roles are sorted by faction: these are the factions that have any, and where each one's run starts.
        starts = np.flatnonzero(np.diff(self.factions.of_role, prepend=-1))
        self.faction_runs = self.factions.of_role[starts], starts
        self.regret = self._regrets()
        self.fits = self._fits()
        self.allowed = self._allowed()
        self.hardest_first = np.argsort(self.allowed.sum(axis=1), kind="stable")
        self._set_cost_unit()

    def blocks(self) -> Iterator[slice]:
        """The players, a few at a time, so that no step needs much memory or holds the interpreter for long."""
        step = max(1, BLOCK_CELLS // (self.no_role + 1))
        return (slice(start, min(start + step, self.size)) for start in range(0, self.size, step))

    def costs(self, objective: Objective, players: Ints, roles: Ints) -> Floats:
        """What each placement adds to the objective."""
        costs: Floats = objective.cost * self.weight[players] * self.regret[players, roles].astype(float) ** 2
        costs += objective.uncast * (roles == self.no_role) - objective.moved * (roles == self.current[players])
        return costs

    def cost_block(self, objective: Objective, block: slice, open_: Mask) -> Floats:
        """The same for some players in every role; infinite where a placement is not open."""
        costs = np.square(self.regret[block], dtype=float)
        costs *= objective.cost * self.weight[block, None]
        costs[:, self.no_role] = objective.uncast
        staying = np.flatnonzero(self.current[block] >= 0)
        costs[staying, self.current[block][staying]] -= objective.moved
        return np.where(open_[block], costs, np.inf)

    def vacancy_costs(self, objective: Objective) -> Floats:
        """What each role adds to the objective if nobody holds it."""
        return np.where(self.essential, objective.essential, 0.0) + np.where(self.wanted, objective.wanted, 0.0)

    def offset(self, objective: Objective) -> float:
        """The objective before anyone earns a reward by staying in their role or joining a friend."""
        return objective.moved * self.had_role + objective.cost * self.parting * len(self.friends)

    def value(self, objective: Objective, cast: Ints) -> float:
        one, other = cast[self.friends.T]
        together = (self.factions.of_role[one] == self.factions.of_role[other]) & (one != self.no_role)
        placed = self.costs(objective, self.everyone, cast).sum()
        placed += self.vacancy_costs(objective)[self.empty(cast)].sum()
        return float(self.offset(objective) + placed - objective.cost * self.parting * together.sum())

    @cached_property
    def least_costs(self) -> Floats:
        """What each player costs in the best role that they can take, cheapest first."""
        blocks = (self.cost_block(Objective(cost=1), block, self.allowed)[:, :-1] for block in self.blocks())
        return np.sort(np.concatenate([np.zeros(0), *(costs.min(axis=1, initial=np.inf) for costs in blocks)]))

    def empty(self, cast: Ints) -> Mask:
        empty: Mask = np.bincount(cast, minlength=self.no_role + 1) == 0
        return empty

    def counts(self, cast: Ints) -> Counts:
        essential, wanted = (int(need[self.empty(cast)].sum()) for need in (self.essential, self.wanted))
        moved = self.had_role - int((cast == self.current).sum())
        return Counts(int((cast == self.no_role).sum()), essential, moved, wanted)

    def barred_by(self, role: int) -> Ints:
        """The roles closed to a player who is kept apart from this role's holder."""
        if role == self.no_role or not self.parts_factions:
            return self.tied[role]
        return np.concatenate([self.factions.roles[self.factions.of_role[role]], self.tied[role]])

    def refused_by(self, player: Player) -> Iterator[Ints]:
        """One id may name a role, a faction and an Archetype, and then refuses all three."""
        for id_ in player.never:
            if id_ in self.role_index:
                yield self._role_indices([id_])
            for groups in (self.factions, self.archetypes):
                if id_ in groups.index:
                    yield groups.roles[groups.index[id_]]

    def named(self, cast: Ints) -> dict[str, str]:
        held = zip(self.players, cast.tolist(), strict=True)
        return {player.id: self.roles[role].id for player, role in held if role != self.no_role}

    def _drawn(self, ids: Iterable[str]) -> list[str]:
        return sorted(set(ids), key=lambda id_: blake2b(ascii((self.seed, id_)).encode(), digest_size=16).digest())

    def _role_indices(self, ids: Iterable[str]) -> Ints:
        return np.array(sorted(self.role_index[id_] for id_ in ids), dtype=np.intp)

    def _roles_or_none(self, ids: Sequence[str | None]) -> Ints:
        return np.array([-1 if id_ is None else self.role_index.get(id_, -1) for id_ in ids], dtype=np.intp)

    def _pairs(self, pairs: Sequence[Pair]) -> Ints:
        index = _numbered(player.id for player in self.players)
        return np.array(sorted(sorted((index[a], index[b])) for a, b in pairs), dtype=np.intp).reshape(-1, 2)

    def _regrets(self) -> NDArray[np.uint16]:
        regret = np.zeros((self.size, self.no_role + 1), dtype=np.uint16)
        offering: defaultdict[str, list[int]] = defaultdict(list)
        for index, role in enumerate(self.roles):
            for topic, level in role.content.items():
                if level >= WANTED_LEVEL:
                    offering[topic].append(index)
        offers = {topic: np.array(roles) for topic, roles in offering.items()}
        for row, player in zip(regret, self.players, strict=True):
            if player.wants:
                row[:] = 1
                for topic in offers.keys() & player.wants:
                    row[offers[topic]] = 0
            row += _places(player.roles, self.role_index)
            row += _places(player.factions, self.factions.index).take(self.factions.of_role)
            row += _places(player.archetypes, self.archetypes.index).take(self.archetypes.of_role)
        regret[:, self.no_role] = 0
        return regret

    def _fits(self) -> Mask:
        """Whether each role is within each player's limits and refusals."""
        fits = np.ones((self.no_role + 1, self.size), dtype=bool)
        limits: dict[str, NDArray[np.int8]] = {}
        for index, player in enumerate(self.players):
            for topic, limit in player.limits.items():
                if topic not in limits:
                    limits[topic] = np.zeros(self.size, dtype=np.int8)
                limits[topic][index] = limit
            for roles in self.refused_by(player):
                fits[roles, index] = False
        for row, role in zip(fits, self.roles, strict=False):
            for topic, level in role.content.items():
                row &= limits.get(topic, 0) >= level
        return np.ascontiguousarray(fits.T)

    def _allowed(self) -> Mask:
        """The placements that fit and that no lock rules out. The locks must agree with each other."""
        locked = np.flatnonzero(self.locked >= 0)
        taken = np.bincount(self.locked[locked], minlength=self.no_role + 1)
        allowed: Mask = self.fits & (self.seats > taken)
        for player in locked.tolist():
            for other in self.kept_from.get(player, ()):
                allowed[other, self.barred_by(self.locked[player])] = False
        allowed[:, self.no_role] = True
        allowed[locked] = False
        allowed[locked, self.locked[locked]] = True
        return allowed

    def _set_cost_unit(self) -> None:
        """Count cost in the largest unit that keeps it whole: then a bound less than one unit short is a proof."""
        weights = {weight: exact_weight(weight) for weight in {player.weight for player in self.players}}
        parts = [*weights.values(), Fraction(PARTING_COST if len(self.friends) else 0)]
        unit = Fraction(gcd(*(p.numerator for p in parts)) or 1, lcm(*(p.denominator for p in parts)))
        dearest = max(parts) * max(int(self.regret.max(initial=0)), 1) ** 2
        whole = dearest / unit <= MOST_UNITS
        self.unit = unit if whole else dearest / 1_000_000
        self.cost_step = 1 if whole else 1_000_000 / MOST_UNITS
        in_units = {weight: float(value / self.unit) for weight, value in weights.items()}
        self.weight = np.array([in_units[player.weight] for player in self.players], dtype=float)
        self.parting = float(parts[-1] / self.unit)
        self.dearest = max(float(dearest / self.unit), 1)


def _numbered(ids: Iterable[str]) -> dict[str, int]:
    return {id_: number for number, id_ in enumerate(ids)}


def _groups(ids: Sequence[str], of_roles: Sequence[str], quotas: Sequence[SolverQuota]) -> Groups:
    index = _numbered(ids)
    of_role = np.array([*(index[id_] for id_ in of_roles), len(ids)], dtype=np.intp)
    least, most = np.zeros(len(ids) + 1), np.full(len(ids) + 1, np.inf)
    for quota in quotas:
        least[index[quota.id]] = quota.min
        most[index[quota.id]] = np.inf if quota.max is None else quota.max
    return Groups(index, of_role, [np.flatnonzero(of_role == group) for group in range(len(ids) + 1)], least, most)


def _partners(pairs: Ints) -> dict[int, list[int]]:
    partners: dict[int, list[int]] = {}
    for one, other in pairs.tolist():
        partners.setdefault(one, []).append(other)
        partners.setdefault(other, []).append(one)
    return partners


def _circles(friends: Ints) -> Ints:
    """For each pair, a number shared by all the pairs that friendships connect it to."""
    circle_of = {player: [player] for player in friends.ravel().tolist()}
    for one, other in friends.tolist():
        smaller, larger = sorted((circle_of[one], circle_of[other]), key=len)
        if smaller is not larger:
            larger += smaller
            circle_of.update(dict.fromkeys(smaller, larger))
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(circle_of[one][0], len(numbers)) for one in friends[:, 0]], dtype=np.intp)


def _places(wishes: Wishes, index: Mapping[str, int]) -> NDArray[np.uint16]:
    places = np.full(len(index) + 1, len(wishes), dtype=np.uint16)
    for id_, place in ranking(wishes).items():
        if id_ in index:
            places[index[id_]] = place
    return places
