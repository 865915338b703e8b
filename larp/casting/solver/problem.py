"""The solver's input: players, roles, quotas, locks and pairs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

Cast = Mapping[str, str]
"""Each cast player's role, by id."""

Wishes = Sequence[str | Sequence[str]]
"""Ids, best first. An inner list holds equal wishes."""

Pair = tuple[str, str]


class SolverNeed(StrEnum):
    """How much the story needs a role to be played, the most first."""

    ESSENTIAL = auto()
    WANTED = auto()
    OPTIONAL = auto()


class Apart(StrEnum):
    """What two players who are kept apart may not share: a faction or a tie, or only a tie."""

    FACTION = auto()
    TIES = auto()


@dataclass(frozen=True)
class SolverQuota:
    """How many players a faction or an Archetype takes."""

    id: str
    min: int = 0
    max: int | None = None


@dataclass(frozen=True)
class SolverRole:
    id: str
    faction: str
    archetype: str
    seats: int = 1
    content: Mapping[str, int] = field(default_factory=dict)
    ties: Sequence[str] = ()
    need: SolverNeed = SolverNeed.OPTIONAL


@dataclass(frozen=True)
class Player:
    id: str
    roles: Wishes = ()
    archetypes: Wishes = ()
    factions: Wishes = ()
    never: Sequence[str] = ()
    limits: Mapping[str, int] = field(default_factory=dict)
    avoid: Sequence[str] = ()
    with_: Sequence[str] = ()
    locked: str | None = None
    current: str | None = None
    weight: float = 1
    wants: Sequence[str] = ()


@dataclass(frozen=True)
class CastingProblem:
    """Ids must be unique and a lock must name a role. A tie, `avoid` or `with` that names nobody has no effect."""

    roles: Sequence[SolverRole] = ()
    players: Sequence[Player] = ()
    factions: Sequence[SolverQuota] = ()
    archetypes: Sequence[SolverQuota] = ()
    apart: Apart = Apart.FACTION

    @cached_property
    def role(self) -> Mapping[str, SolverRole]:
        return {role.id: role for role in self.roles}

    @cached_property
    def player(self) -> Mapping[str, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def tied(self) -> Mapping[str, set[str]]:
        """The roles tied to each role, whichever side lists the tie. One of several seats may be tied to itself."""
        return _both_ways({role.id: role.ties for role in self.roles})

    @cached_property
    def kept_from(self) -> Mapping[str, set[str]]:
        """The players kept apart from each player, whichever of them asked."""
        return _both_ways({player.id: set(player.avoid) - {player.id} for player in self.players})

    @cached_property
    def kept_apart(self) -> Sequence[Pair]:
        return sorted((one, other) for one, others in self.kept_from.items() for other in others if one < other)

    @cached_property
    def friends(self) -> Sequence[Pair]:
        """The pairs who name each other in `with`."""
        named = {(player.id, other) for player in self.players for other in player.with_}
        return sorted((one, other) for one, other in named if one < other and (other, one) in named)


def ranking(wishes: Wishes) -> dict[str, int]:
    """The place of each id wished for. One listed twice keeps its better place."""
    ranks: dict[str, int] = {}
    for place, wish in enumerate(wishes):
        for wanted in [wish] if isinstance(wish, str) else wish:
            ranks.setdefault(wanted, place)
    return ranks


def _both_ways(links: Mapping[str, Iterable[str]]) -> dict[str, set[str]]:
    linked: dict[str, set[str]] = {one: set() for one in links}
    for one, others in links.items():
        for other in others:
            if other in linked:
                linked[one].add(other)
                linked[other].add(one)
    return linked
