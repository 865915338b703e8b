"""The rows that keep two players apart or reward two friends, made only where some placements call for them."""

from collections.abc import Iterator

import numpy as np

from larp.casting.solver.arrays import Floats
from larp.casting.solver.highs_model import EPSILON, Program, Term


def broken_exclusions(program: Program, shares: Floats) -> list[list[Term]]:
    """The keep-apart rules that these shares break. With every share at 1, all that the placements could break."""
    tables = program.tables
    spread: dict[int, dict[int, float]] = {player: {} for player in tables.kept_from}
    used = (shares > EPSILON) & (program.role != tables.no_role)
    for player, role, share in zip(*(a[used].tolist() for a in (program.player, program.role, shares)), strict=True):
        if player in spread:
            spread[player][role] = share
    return [rule for one, other in tables.kept_apart.tolist() for rule in _broken(program, spread, one, other)]


def _broken(program: Program, spread: dict[int, dict[int, float]], one: int, other: int) -> Iterator[list[Term]]:
    tables = program.tables
    faction_of = tables.factions.of_role
    in_faction: dict[int, dict[int, float]] = {one: {}, other: {}}
    if tables.parts_factions:
        for player, totals in in_faction.items():
            for role, share in spread[player].items():
                totals[faction_of[role]] = totals.get(faction_of[role], 0) + share
    for faction, share in in_faction[one].items():
        if faction in in_faction[other] and share + in_faction[other][faction] > 1 + 10 * EPSILON:
            yield [Term(one, program.in_faction(faction)), Term(other, program.in_faction(faction))]
    for role, share in spread[one].items():
        faction = faction_of[role]
        ties = (tie for tie in tables.tied[role].tolist() if faction_of[tie] != faction or not tables.parts_factions)
        tied = sum(spread[other].get(tie, 0) for tie in ties)
        if tied and share + tied + in_faction[other].get(faction, 0) > 1 + 10 * EPSILON:
            held, barred = np.zeros((2, tables.no_role + 1), dtype=bool)
            held[role] = barred[tables.barred_by(role)] = True
            yield [Term(one, held), Term(other, barred)]


def possible_meetings(program: Program) -> list[tuple[int, int]]:
    """Each (pair of friends, faction) where both have a placement."""
    tables = program.tables
    if not program.reward:
        return []
    present = np.zeros((tables.size, len(tables.factions.roles)), dtype=bool)
    present[program.player, tables.factions.of_role[program.role]] = True
    pairs, factions = np.nonzero(present[tables.friends[:, 0], :-1] & present[tables.friends[:, 1], :-1])
    return list(zip(pairs.tolist(), factions.tolist(), strict=True))
