"""Before solving: what players want against what there is, and who will be hard to cast."""

import enum
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from larp.casting.models import Group, Need
from larp.casting.players import Entrant, Ranked
from larp.casting.quotas import Bounds
from larp.casting.role_summaries import RoleSummary, seats_in
from larp.casting.snapshot import Snapshot, archetype_id, faction_id

FEW_ROLES = 3


class DemandCount(enum.StrEnum):
    """The counts of players on a line."""

    FIRST = "first"
    WISHED = "wished"
    ABLE = "able"


@dataclass(frozen=True)
class DemandRow:
    # The solver's id of the faction, Archetype or role.
    key: str
    name: str
    # Equal first wishes each count.
    first: int
    wished: int
    # Those whom no limit or refusal keeps out of all its roles.
    able: int
    least: int
    # Its seats or its maximum, whichever is lower.
    room: int | None
    need: Need = Need.OPTIONAL

    @property
    def is_short(self) -> bool:
        return min(self.able, self.least if self.room is None else self.room) < self.least


class Demand:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._parts, self._entrants = list(snapshot.parts.values()), list(snapshot.entrants.values())
        self._newcomers = [each for each in self._entrants if not each.brought]
        self.returning = len(self._entrants) - len(self._newcomers)
        self.seats = seats_in(self._parts)
        self._fits = _fit_table(snapshot)

    @cached_property
    def factions(self) -> list[DemandRow]:
        counts = _counts(each.factions for each in self._newcomers)
        return [
            self._line(each.id, each.name, counts, Group.FACTION, self.snapshot.bounds(each.id))
            for each in self.snapshot.genre.factions
        ]

    @cached_property
    def archetypes(self) -> list[DemandRow]:
        counts, quotas = _counts(each.archetypes for each in self._newcomers), self.snapshot.quotas
        return [
            self._line(each.id, each.name, counts, Group.ARCHETYPE, quotas.get((Group.ARCHETYPE, each.id), Bounds()))
            for each in self.snapshot.genre.archetypes
        ]

    @cached_property
    def roles(self) -> list[DemandRow]:
        """Those that players can rank or the story needs: any that fit nobody, then the most wished for."""
        first, wished = _counts(each.roles for each in self._newcomers)
        lines = [
            DemandRow(key := str(part.id), part.title, first[key], wished[key], int(able), 0, part.seats, part.need)
            for part, able in zip(self._parts, self._fits.sum(axis=0), strict=True)
            if part.has_teaser or part.need is not Need.OPTIONAL
        ]
        return sorted(lines, key=lambda line: (line.able > 0, -line.first, -line.wished))

    @cached_property
    def hard_to_cast(self) -> list[tuple[Entrant, int]]:
        """Each with the number of roles that they fit, fewest first. For a returning player, one is enough."""
        few = min(FEW_ROLES, len(self._parts) - 1)
        counted = zip(self._entrants, map(int, self._fits.sum(axis=1)), strict=True)
        found = [(entrant, count) for entrant, count in counted if count <= (0 if entrant.brought else max(few, 0))]
        return sorted(found, key=lambda pair: pair[1])

    def line_for(self, key: str) -> DemandRow | None:
        return next((line for line in (*self.factions, *self.archetypes, *self.roles) if line.key == key), None)

    def players_behind(self, line: DemandRow, count: DemandCount) -> list[Entrant]:
        """Those whom one of the line's counts counts."""
        if count is DemandCount.ABLE:
            able = self._fits[:, self._columns(line.key)].sum(axis=1)
            return [entrant for entrant, fits in zip(self._entrants, able, strict=True) if fits]
        places = ((entrant, self.place_of(entrant, line)) for entrant in self._newcomers)
        return [entrant for entrant, place in places if place == 1 or (place and count is DemandCount.WISHED)]

    def place_of(self, entrant: Entrant, line: DemandRow) -> int | None:
        """Where the line stands in the player's wishes, from 1."""
        group, _colon, key = line.key.rpartition(":")
        ranked = {"": entrant.roles, Group.FACTION: entrant.factions, Group.ARCHETYPE: entrant.archetypes}[group]
        return next((place for place, equals in enumerate(ranked, 1) if key in equals and not entrant.brought), None)

    def roles_fitting(self, entrant: Entrant) -> list[RoleSummary]:
        row = self._fits[self._entrants.index(entrant)]
        return [part for part, fits in zip(self._parts, row, strict=True) if fits]

    def _columns(self, key: str) -> list[int]:
        roles = self.snapshot.problem.roles
        return [index for index, role in enumerate(roles) if key in (role.id, role.faction, role.archetype)]

    def _line(self, key: str, name: str, counts: tuple[Counter[str], ...], group: Group, bounds: Bounds) -> DemandRow:
        id_ = faction_id(key) if group is Group.FACTION else archetype_id(key)
        columns = self._columns(id_)
        rooms = seats_in([self._parts[index] for index in columns]), bounds.most
        room = min((each for each in rooms if each is not None), default=None)
        able = int(self._fits[:, columns].any(axis=1).sum())
        return DemandRow(id_, name, counts[0][key], counts[1][key], able, bounds.least, room)


def _counts(lists: Iterable[Ranked]) -> tuple[Counter[str], Counter[str]]:
    first, wished = Counter[str](), Counter[str]()
    for ranked in lists:
        first.update(ranked[0] if ranked else ())
        wished.update(key for equals in ranked for key in equals)
    return first, wished


def _fit_table(snapshot: Snapshot) -> NDArray[np.bool_]:
    """Players by roles. Asking the snapshot of each pair would take a minute in a large event."""
    players, roles = snapshot.problem.players, snapshot.problem.roles
    fits = np.tile(np.array([role.seats > 0 for role in roles], bool), (len(players), 1))
    for topic in {topic for role in roles for topic in role.content}:
        limits = np.array([player.limits.get(topic, 0) for player in players], int)
        fits &= limits[:, None] >= np.array([role.content.get(topic, 0) for role in roles])
    columns: dict[str, list[int]] = {}
    for column, role in enumerate(roles):
        for key in (role.id, role.faction, role.archetype):
            columns.setdefault(key, []).append(column)
    for row, player in enumerate(players):
        for key in player.never:
            fits[row, columns.get(key, [])] = False
    return fits
