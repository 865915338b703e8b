"""Choosing beds for those who have none. Pure: people and spaces in, a room for each out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from larp.lodging.models import RoomKind


@dataclass(frozen=True, kw_only=True)
class Sleeper:
    id: int
    kind: RoomKind | None = None
    step_free: bool = False
    quiet: bool = False
    # Those whom they named, and who named them back.
    friends: frozenset[int] = frozenset()
    apart: frozenset[int] = frozenset()


@dataclass(kw_only=True)
class Space:
    id: int
    beds: int
    kind: RoomKind = RoomKind.ROOM
    step_free: bool = False
    quiet: bool = False
    sleepers: set[int] = field(default_factory=set)

    @property
    def free(self) -> int:
        return self.beds - len(self.sleepers)


def assign_rooms(sleepers: Sequence[Sleeper], spaces: Sequence[Space]) -> dict[int, int]:
    """A space's id for each sleeper who fits somewhere. Needs and flags always hold; friends share where they can."""
    chosen: dict[int, int] = {}

    def place(party: Sequence[Sleeper]) -> bool:
        fitting = [space for space in spaces if _fits(party, space)]
        if fitting:
            space = min(fitting, key=lambda each: _drawbacks(party, each))
            space.sleepers |= {each.id for each in party}
            chosen.update({each.id: space.id for each in party})
        return bool(fitting)

    needy = sum(each.step_free for each in sleepers)
    for party in sorted(_parties({each.id: each for each in sleepers}), key=_urgency):
        needy -= sum(each.step_free for each in party)
        # Friends do not come along to step-free beds that others need.
        spare = sum(space.free for space in spaces if space.step_free) - needy
        crowds_out = any(each.step_free for each in party) and len(party) > spare
        if crowds_out or not place(party):
            for each in sorted(party, key=lambda each: not each.step_free):
                if each.step_free or not crowds_out:
                    place([each])
    for each in sleepers:
        if each.id not in chosen:
            place([each])
    return chosen


def _parties(sleepers: Mapping[int, Sleeper]) -> Iterable[list[Sleeper]]:
    left = dict(sleepers)
    while left:
        party = [left.pop(next(iter(left)))]
        for member in party:
            party.extend(left.pop(friend) for friend in sorted(member.friends) if friend in left)
        yield party


def _urgency(party: Sequence[Sleeper]) -> tuple[int, ...]:
    wishes = sum(each.quiet + (each.kind is not None) for each in party)
    return not any(each.step_free for each in party), -len(party), -wishes, -sum(len(each.apart) for each in party)


def _fits(party: Sequence[Sleeper], space: Space) -> bool:
    if space.free < len(party):
        return False
    everyone = space.sleepers | {each.id for each in party}
    return all(each.apart.isdisjoint(everyone) and (space.step_free or not each.step_free) for each in party)


def _drawbacks(party: Sequence[Sleeper], space: Space) -> tuple[int, ...]:
    return (
        -sum(len(each.friends & space.sleepers) for each in party),
        sum((each.kind not in (None, space.kind)) + (each.quiet and not space.quiet) for each in party),
        space.step_free + space.quiet,
        space.free,
    )
