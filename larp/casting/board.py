"""A draft laid out for a caster: factions as columns, and why each player is where they are."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from larp.accounts.models import Actor
from larp.casting import drafts, wording
from larp.casting.entrants import Entrant
from larp.casting.models import Draft, Group
from larp.casting.parts import Part
from larp.casting.quotas import Bounds, group_names
from larp.casting.snapshot import Snapshot
from larp.casting.tally import Wish, wishes_met
from larp.events.models import Event, Staff
from larp.events.rights import Privacy, open_answers, require
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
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


def open_snapshot(actor: Actor, event: Event) -> Snapshot:
    """A snapshot to show a caster. It holds limits, so the reading is logged."""
    require(actor, event, Staff.CASTER)
    snapshot = Snapshot(event)
    open_answers(actor, event, Privacy.CALIBRATION)
    return snapshot


class Board:
    def __init__(self, actor: Actor, event: Event, draft: Draft) -> None:
        self.actor, self.event, self.draft = actor, event, draft
        self.snapshot = open_snapshot(actor, event)
        self.seats = {key: seat for key, seat in drafts.seats_of(draft).items() if key in self.snapshot.entrants}
        self.cast = drafts.cast_of(self.seats)

    def entrant(self, player: int) -> Entrant:
        if player not in self.snapshot.entrants:
            raise NotFound(_("That person is not one of this event's players. They may have cancelled."))
        return self.snapshot.entrants[player]

    def is_own(self, player: int) -> bool:
        return self.entrant(player).account_id == self.actor.id

    def part_of(self, player: int) -> Part | None:
        return self.snapshot.parts[self.cast[player]] if player in self.cast else None

    def wishes_met(self, player: int, role: int) -> dict[str, Wish]:
        return wishes_met(self.snapshot, player, role)

    def refused_by(self, player: int) -> list[str]:
        entrant, parts, names = self.entrant(player), self.snapshot.parts, group_names(self.snapshot.genre)
        return [
            *(parts[role].title for role in entrant.refused_roles if role in parts),
            *(names.get((Group.ARCHETYPE, key), key) for key in entrant.refused_archetypes),
            *(names.get((Group.FACTION, key), key) for key in entrant.refused_factions),
        ]

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        """Each role's players."""
        holders: dict[int, list[int]] = {role: [] for role in self.snapshot.parts}
        for player, role in self.cast.items():
            holders[role].append(player)
        return holders

    def has_room(self, part: Part) -> bool:
        return part.seats is None or len(self.holders[part.id]) < part.seats

    def columns(self, search: str = "") -> list[Column]:
        """Those with no role come first. The search is for players' names and roles' titles."""
        wanted, snapshot = fold(search), self.snapshot
        titled = {part.id for part in snapshot.parts.values() if wanted in fold(part.title)}
        filled, found = Counter[str](), defaultdict(list)
        for entrant in snapshot.entrants.values():
            part = self.part_of(entrant.id)
            filled[key := part.faction if part else UNCAST] += 1
            if (part and part.id in titled) or wanted in entrant.folded_name:
                found[key].append(entrant)
        columns = [Column(UNCAST, _("No role"), filled[UNCAST], Bounds(), None, found[UNCAST])]
        for key, name in ({each.id: each.name for each in snapshot.genre.factions} or {"": _("Cast")}).items():
            seats = seats_in([part for part in snapshot.parts.values() if part.faction == key])
            columns.append(Column(key, name, filled[key], snapshot.bounds(key), seats, found[key]))
        return columns

    def archetypes(self) -> list[tuple[str, int, Bounds]]:
        """Each Archetype's name, players and quota."""
        filled = Counter(self.snapshot.parts[role].archetype for role in self.cast.values())
        return [
            (each.name, filled[each.id], self.snapshot.quotas.get((Group.ARCHETYPE, each.id), Bounds()))
            for each in self.snapshot.genre.archetypes
        ]

    def why(self, player: int) -> list[str]:
        """What stands in the way of their first wish, or of any role. Of themselves, a caster learns nothing."""
        if self.is_own(player):
            return []
        if player not in self.cast:
            return wording.why_uncast(self.snapshot, self.cast, player)
        if misfits := self.snapshot.misfits(player, self.cast[player]):
            return wording.sentences(self.snapshot, misfits)
        current = self.snapshot.standing if self.draft.keeps_published else {}
        return wording.why_not_first_wish(self.snapshot, self.cast, player, self.draft.balance, current=current)

    def roles_for(self, player: int) -> list[Part]:
        """The roles within the player's limits, best first. Flags are not looked at, so the list gives none away."""
        parts = [part for part in self.snapshot.parts.values() if part.seats != 0]
        fitting = [part for part in parts if self.snapshot.fits(player, part.id)]
        return sorted(fitting, key=lambda part: self.snapshot.regret(player, part.id))

    def best_role_in(self, player: int, faction: str) -> Part:
        """Where a player who is dropped on a column lands."""
        held = self.part_of(player)

        def distance(part: Part) -> tuple[int, ...]:
            changes_archetype = held is not None and held.archetype != part.archetype
            fits, regret = self.snapshot.fits(player, part.id), self.snapshot.regret(player, part.id)
            return not fits, not self.has_room(part), changes_archetype, regret

        if held and held.faction == faction:
            return held
        parts = [part for part in self.snapshot.parts.values() if part.faction == faction]
        if not parts:
            raise NotFound(_("That faction has no roles. Add one under Roles."))
        return min(parts, key=distance)


def seats_in(parts: list[Part]) -> int | None:
    return None if any(part.seats is None for part in parts) else sum(part.seats or 0 for part in parts)
