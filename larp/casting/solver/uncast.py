"""Explains everyone who is left out. Judging each role for each of them is slow, so arrays pick the nearest first."""

import numpy as np

from larp.casting.solver.explain import Explanation, uncast_among
from larp.casting.solver.hard_rules import Seating
from larp.casting.solver.problem import Player
from larp.casting.solver.tables import Floats, Ints, Tables

# As in explain.py: a refusal is further off than any limit, a limit than a flag, and a flag than a seat or a quota.
FLAG, LIMIT, REFUSAL = 1e3, 1e6, 1e12


def explain_uncast(seating: Seating, tables: Tables, cast: Ints) -> dict[str, Explanation]:
    full = _full(tables, cast)
    demands = _Demands(tables)
    explained = {}
    for row in np.flatnonzero(cast == tables.bench).tolist():
        player = tables.players[row]
        fits = tables.fits[row]
        distance = full + (np.where(fits, 0, LIMIT) if fits[:-1].any() else demands.distance(player))
        for other in tables.kept_from.get(row, ()):
            distance[tables.barred_by(cast[other])] += FLAG
        nearest = np.flatnonzero(distance[:-1] == distance[:-1].min(initial=np.inf))
        roles = [tables.roles[nearest[tables.regret[row, nearest].argmin()]]] if len(nearest) else []
        explained[player.id] = uncast_among(seating, player, roles)
    return {player.id: explained[player.id] for player in seating.problem.players if player.id in explained}


def _full(tables: Tables, cast: Ints) -> Floats:
    """For each role, how many of its seats, its faction and its Archetype have no room."""
    full: Floats = (np.bincount(cast, minlength=tables.bench + 1) >= tables.seats).astype(float)
    for groups in (tables.factions, tables.archetypes):
        full += (np.bincount(groups.of_role[cast], minlength=len(groups.max)) >= groups.max)[groups.of_role]
    return full


class _Demands:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.topics: dict[str, int] = {}
        demands = [
            (index, self.topics.setdefault(topic, len(self.topics)), level)
            for index, role in enumerate(tables.roles)
            for topic, level in role.content.items()
        ]
        self.role, self.topic, self.level = np.array(demands, dtype=np.intp).reshape(-1, 3).T

    def distance(self, player: Player) -> Floats:
        limits = np.array([player.limits.get(topic, 0) for topic in self.topics])
        excess = np.maximum(self.level - limits[self.topic], 0)
        distance: Floats = LIMIT * np.bincount(self.role, excess, self.tables.bench + 1).astype(float)
        for roles in self.tables.refused_by(player):
            distance[roles] += REFUSAL
        return distance
