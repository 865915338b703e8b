"""A draft's cast over a snapshot, with all that takes a look at every player. It is the same for every caster."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from larp.casting import drafts, solver
from larp.casting.balance import balanced
from larp.casting.entrants import Entrant
from larp.casting.models import Draft, Group
from larp.casting.parts import Part, seats_in
from larp.casting.quotas import Bounds
from larp.casting.snapshot import Snapshot, shown_snapshot
from larp.casting.tally import Tally, tally
from larp.casting.wording import sentences
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.foundation.recall import remembered
from larp.foundation.text import fold

UNCAST = "-"


@dataclass(frozen=True)
class Column:
    # A faction's id, or UNCAST.
    key: str
    name: str
    filled: int
    bounds: Bounds
    # None where some role has no limit.
    seats: int | None
    # Those that the search finds.
    players: list[Entrant]


class Layout:
    def __init__(self, snapshot: Snapshot, draft: Draft) -> None:
        self.snapshot, self.maximums, self._keeps_published = snapshot, draft.balance, draft.keeps_published
        self.seats = {key: seat for key, seat in drafts.seats_of(draft).items() if key in snapshot.entrants}
        self.cast = drafts.cast_of(self.seats)

    def part_of(self, player: int) -> Part | None:
        return self.snapshot.parts[self.cast[player]] if player in self.cast else None

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        """Each role's players."""
        holders: dict[int, list[int]] = {role: [] for role in self.snapshot.parts}
        for player, role in self.cast.items():
            holders[role].append(player)
        return holders

    @cached_property
    def tally(self) -> Tally:
        return tally(self.snapshot, self.cast)

    @cached_property
    def faults(self) -> list[str]:
        return sentences(self.snapshot, self.snapshot.violations(self.cast))

    @cached_property
    def as_solved(self) -> solver.Problem:
        """The problem with the roles to keep and the automatic maximums that the solver worked with."""
        current = self.snapshot.standing if self._keeps_published else {}
        return balanced(self.snapshot.pinned(current=current, locks={}), self.maximums)

    @cached_property
    def archetypes(self) -> list[tuple[str, int, Bounds]]:
        """Each Archetype's name, players and quota."""
        filled = Counter(self.snapshot.parts[role].archetype for role in self.cast.values())
        return [
            (each.name, filled[each.id], self.snapshot.quotas.get((Group.ARCHETYPE, each.id), Bounds()))
            for each in self.snapshot.genre.archetypes
        ]

    def columns(self, search: str = "") -> list[Column]:
        """Those with no role come first. The search is for players' names and roles' titles."""
        snapshot, columns = self.snapshot, []
        names = {each.id: each.name for each in snapshot.genre.factions} or {"": _("Cast")}
        if any(not part.faction for part in snapshot.parts.values()):
            names.setdefault("", _("No faction"))
        for key, name in names.items():
            seats = seats_in([part for part in snapshot.parts.values() if part.faction == key])
            columns.append(self._column(key, name, snapshot.bounds(key), seats, fold(search)))
        return [self._column(UNCAST, _("No role"), Bounds(), None, fold(search)), *columns]

    def _column(self, key: str, name: str, bounds: Bounds, seats: int | None, wanted: str) -> Column:
        found = members = self._members.get(key, [])
        if wanted:
            titled = {
                part.id for part in self.snapshot.parts.values() if part.faction == key and wanted in fold(part.title)
            }
            found = [each for each in members if self.cast.get(each.id) in titled or wanted in each.folded_name]
        return Column(key, name, len(members), bounds, seats, found)

    @cached_property
    def _members(self) -> dict[str, list[Entrant]]:
        members: dict[str, list[Entrant]] = {}
        for entrant in self.snapshot.entrants.values():
            part = self.part_of(entrant.id)
            members.setdefault(part.faction if part else UNCAST, []).append(entrant)
        return members


@remembered
def shown_layout(event: Event, draft: Draft) -> Layout:
    return Layout(shown_snapshot(event), draft)
