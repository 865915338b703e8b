"""A valid cast in one pass, so that there is something to return however early the search is stopped."""

import numpy as np

from larp.casting.solver.arrays import Floats, Ints, Mask, ProblemArrays
from larp.casting.solver.objective import Objective


def greedy_cast(tables: ProblemArrays, objective: Objective, draft: Ints, prices: Floats) -> Ints | None:
    """Keep what is valid in the draft and give the rest their cheapest open role. None if a minimum is missed."""
    seating = _Seating(tables)
    for player in np.flatnonzero(tables.locked >= 0).tolist():
        seating.seat(player, tables.locked[player])
    for player in np.flatnonzero((draft >= 0) & (draft != tables.no_role) & (tables.locked < 0)).tolist():
        if seating.can_take(player, role := int(draft[player])):
            seating.seat(player, role)
    hardest_first = tables.hardest_first
    for player in hardest_first[seating.cast[hardest_first] == tables.no_role].tolist():
        seating.seat_cheapest(player, seating.open_to(player), objective, prices)
    for player in hardest_first[::-1].tolist():
        if not (short := seating.short()).any():
            break
        seating.move_to_fill(player, short, objective, prices)
    return seating.cast if seating.meets_minimums() else None


class _Seating:
    def __init__(self, tables: ProblemArrays) -> None:
        self.tables = tables
        self.cast = np.full(tables.size, tables.no_role)
        self.free = tables.seats.copy()
        self.quotas = [(groups, np.zeros(len(groups.min))) for groups in (tables.factions, tables.archetypes)]

    def seat(self, player: int, role: int) -> None:
        for its, change in ((self.cast[player], -1), (role, 1)):
            if its != self.tables.no_role:
                self.free[its] -= change
                for groups, count in self.quotas:
                    count[groups.of_role[its]] += change
        self.cast[player] = role

    def can_take(self, player: int, role: int) -> bool:
        if player in self.tables.kept_from:
            return bool(self.open_to(player)[role])
        room = all(count[groups.of_role[role]] < groups.max[groups.of_role[role]] for groups, count in self.quotas)
        return bool(room and self.free[role] > 0 and self.tables.allowed[player, role])

    def open_to(self, player: int) -> Mask:
        roles: Mask = self.tables.allowed[player] & (self.free > 0)
        for groups, count in self.quotas:
            roles &= (count < groups.max)[groups.of_role]
        for other in self.tables.kept_from.get(player, ()):
            roles[self.tables.barred_by(self.cast[other])] = False
        roles[self.tables.no_role] = False
        return roles

    def seat_cheapest(self, player: int, roles: Mask, objective: Objective, prices: Floats) -> bool:
        tables, faction_of = self.tables, self.tables.factions.of_role
        if len(choices := np.flatnonzero(roles)):
            costs = tables.costs(objective, np.array([player]), choices) + prices[choices]
            if len(tables.needed):
                costs -= (tables.vacancy_costs(objective) * (self.free == tables.seats))[choices]
            for friend in tables.friends_of.get(player, ()):
                costs -= objective.cost * tables.parting * (faction_of[choices] == faction_of[self.cast[friend]])
            self.seat(player, int(choices[costs.argmin()]))
        return bool(len(choices))

    def move_to_fill(self, player: int, short: Mask, objective: Objective, prices: Floats) -> None:
        """Move the player to a role that a minimum needs, unless another minimum needs them where they are."""
        if not (short & self.tables.allowed[player]).any():
            return
        held = int(self.cast[player])
        self.seat(player, self.tables.no_role)
        roles = self.open_to(player) & short
        for groups, count in self.quotas:
            if count[group := groups.of_role[held]] < groups.min[group]:
                roles &= groups.of_role == group
        if not self.seat_cheapest(player, roles, objective, prices):
            self.seat(player, held)

    def short(self) -> Mask:
        factions, archetypes = ((count < groups.min)[groups.of_role] for groups, count in self.quotas)
        return factions | archetypes

    def meets_minimums(self) -> bool:
        return all((count >= groups.min).all() for groups, count in self.quotas)
