"""Explains each player left out and each role left empty. Judging every pair is slow, so arrays pick the nearest."""

from collections import defaultdict
from functools import cache

import numpy as np

from larp.casting.solver.arrays import Floats, Ints, ProblemArrays
from larp.casting.solver.explain import Explanation, uncast_among
from larp.casting.solver.hard_rules import Seating
from larp.casting.solver.problem import Player
from larp.casting.solver.scoring import unplayed
from larp.casting.solver.vacancies import why_unplayed

# As in explain.py: a refusal is further off than any limit, a limit than a flag, and a flag than a seat or a quota.
FLAG, LIMIT, REFUSAL = 1e3, 1e6, 1e12


def explain_uncast(seating: Seating, tables: ProblemArrays, cast: Ints) -> dict[str, Explanation]:
    full = _full(tables, cast)
    demands = _Demands(tables)
    explained = {}
    for row in np.flatnonzero(cast == tables.no_role).tolist():
        player = tables.players[row]
        fits = tables.fits[row]
        distance = full + (np.where(fits, 0, LIMIT) if fits[:-1].any() else demands.distance(player))
        for other in tables.kept_from.get(row, ()):
            distance[tables.barred_by(cast[other])] += FLAG
        nearest = np.flatnonzero(distance[:-1] == distance[:-1].min(initial=np.inf))
        roles = [tables.roles[nearest[tables.regret[row, nearest].argmin()]]] if len(nearest) else []
        explained[player.id] = uncast_among(seating, player, roles)
    return {player.id: explained[player.id] for player in seating.problem.players if player.id in explained}


def explain_unplayed(seating: Seating, tables: ProblemArrays, cast: Ints) -> dict[str, Explanation]:
    if not (roles := unplayed(seating.problem, seating.cast)):
        return {}
    candidates = _Candidates(tables, cast)
    return {role.id: why_unplayed(seating, role, candidates.nearest(tables.role_index[role.id])) for role in roles}


class _Candidates:
    """Orders the players for an empty role as `vacancies.py` does."""

    def __init__(self, tables: ProblemArrays, cast: Ints) -> None:
        self.tables, self.cast = tables, cast
        alone = np.bincount(cast, minlength=tables.no_role + 1)[cast] == 1
        self.leaves_essential, self.leaves_wanted = alone & tables.essential[cast], alone & tables.wanted[cast]
        self.refusals: defaultdict[str, list[int]] = defaultdict(list)
        for row, player in enumerate(tables.players):
            for id_ in player.never:
                self.refusals[id_].append(row)
        self.limits = cache(lambda topic: np.array([player.limits.get(topic, 0) for player in tables.players]))
        self.partners = np.concatenate([tables.kept_apart, tables.kept_apart[:, ::-1]])
        self.quotas = [
            (groups, np.bincount(groups.of_role[cast], minlength=len(groups.max)))
            for groups in (tables.factions, tables.archetypes)
        ]

    def nearest(self, index: int) -> list[Player]:
        """The nearest player, if there is any player."""
        tables, role = self.tables, self.tables.roles[index]
        refused, flagged, barred = (
            np.zeros(size, dtype=bool) for size in (tables.size, tables.size, tables.no_role + 1)
        )
        for id_ in (role.id, role.faction, role.archetype):
            refused[self.refusals.get(id_, [])] = True
        barred[tables.barred_by(index)] = True
        flagged[self.partners[barred[self.cast[self.partners[:, 1]]], 0]] = True
        excess = np.zeros(tables.size)
        for topic, level in role.content.items():
            excess += np.maximum(level - self.limits(topic), 0)
        blocks = (tables.locked >= 0).astype(int)
        for groups, count in self.quotas:
            left, joined = groups.of_role[self.cast], groups.of_role[index]
            blocks += (left != joined) * ((count <= groups.min)[left] + int(count[joined] >= groups.max[joined]))
        stays = self.cast == tables.current
        needed = self.leaves_essential | (self.leaves_wanted & tables.wanted[index])
        rows = tables.everyone
        for key in (refused, excess, flagged, needed, blocks, self.leaves_essential, self.leaves_wanted, stays):
            rows = rows[key[rows] == key[rows].min()] if len(rows) else rows
        return [tables.players[rows[tables.regret[rows, index].argmin()]]] if len(rows) else []


def _full(tables: ProblemArrays, cast: Ints) -> Floats:
    """For each role, how many of its seats, its faction and its Archetype have no room."""
    full: Floats = (np.bincount(cast, minlength=tables.no_role + 1) >= tables.seats).astype(float)
    for groups in (tables.factions, tables.archetypes):
        full += (np.bincount(groups.of_role[cast], minlength=len(groups.max)) >= groups.max)[groups.of_role]
    return full


class _Demands:
    def __init__(self, tables: ProblemArrays) -> None:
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
        distance: Floats = LIMIT * np.bincount(self.role, excess, self.tables.no_role + 1).astype(float)
        for roles in self.tables.refused_by(player):
            distance[roles] += REFUSAL
        return distance
