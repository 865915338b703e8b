"""How well a cast meets the players' wishes."""

import enum
from collections import Counter
from dataclasses import dataclass

from larp.casting.snapshot import Cast, Snapshot
from larp.foundation.i18n import _l

KINDS = ("role", "archetype", "faction")


class WishRank(enum.IntEnum):
    FIRST = 0
    SECOND = 1
    THIRD = 2
    LOWER = 3
    UNWISHED = 4

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    WishRank.FIRST: _l("First wish"),
    WishRank.SECOND: _l("Second wish"),
    WishRank.THIRD: _l("Third wish"),
    WishRank.LOWER: _l("A lower wish"),
    WishRank.UNWISHED: _l("Not a wish"),
}


@dataclass(frozen=True)
class CastStatistics:
    cast: int
    uncast: int
    # The essential and wanted roles, and those of them that nobody holds.
    needed: int
    unplayed: int
    # Those cast who want a topic that some role offers, and those of them whose role has one.
    wanting: int
    wants_met: int
    # From the roles that they already have.
    moved: int
    cost: float
    # By kind of wish, among the players who made one of that kind.
    wishes: dict[str, Counter[WishRank]]


def wishes_met(snapshot: Snapshot, player: int, role: int) -> dict[str, WishRank]:
    """Where the role stands in each list that the player gave."""
    lengths = snapshot.wish_counts(player)
    return {
        kind: WishRank(min(place, WishRank.LOWER)) if place < length else WishRank.UNWISHED
        for kind, place, length in zip(KINDS, snapshot.places(player, role), lengths, strict=True)
        if length
    }


def measure_cast(snapshot: Snapshot, cast: Cast) -> CastStatistics:
    """Count who is cast, which wishes are met and which roles are empty."""
    cast = {player: role for player, role in cast.items() if player in snapshot.entrants}
    wishes = {kind: Counter[WishRank]() for kind in KINDS}
    for player, role in cast.items():
        for kind, wish in wishes_met(snapshot, player, role).items():
            wishes[kind][wish] += 1
    wants = Counter(snapshot.meets_wants(player, role) for player, role in cast.items())
    return CastStatistics(
        cast=len(cast),
        uncast=len(snapshot.entrants) - len(cast),
        needed=len(snapshot.unplayed({})),
        unplayed=len(snapshot.unplayed(cast)),
        wanting=wants[True] + wants[False],
        wants_met=wants[True],
        moved=sum(cast.get(player) != role for player, role in snapshot.standing.items()),
        cost=snapshot.cost(cast),
        wishes={kind: counts for kind, counts in wishes.items() if counts},
    )
