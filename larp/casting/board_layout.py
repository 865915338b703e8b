"""A draft's players grouped for the board, with its counts and filters. It is the same for every caster."""

from dataclasses import dataclass, field
from functools import cached_property

from larp.casting import drafts, solver
from larp.casting.explanations import describe_reasons
from larp.casting.models import Draft, Group, Need
from larp.casting.players import POOR_REGRET, Entrant
from larp.casting.quotas import Bounds
from larp.casting.role_summaries import RoleSummary, seats_in
from larp.casting.snapshot import Snapshot, archetype_id
from larp.casting.statistics import CastStatistics, measure_cast
from larp.foundation.i18n import _
from larp.foundation.text import fold

UNCAST = "-"


@dataclass(frozen=True)
class BoardFilter:
    name: str
    players: set[int]
    bounds: Bounds = field(default_factory=Bounds)


@dataclass(frozen=True)
class BoardGroup:
    # A faction's id, or UNCAST.
    key: str
    name: str
    filled: int
    bounds: Bounds
    # None where some role has no limit.
    seats: int | None
    # Those that the search finds, and the written or needed roles that it finds without a player.
    players: list[Entrant]
    empty: list[RoleSummary]


class BoardLayout:
    def __init__(self, snapshot: Snapshot, draft: Draft) -> None:
        self.snapshot, self.maximums, self._keeps_published = snapshot, draft.balance, draft.keeps_published
        self.seats = {key: seat for key, seat in drafts.seats_of(draft).items() if key in snapshot.entrants}
        self.cast = drafts.cast_of(self.seats)

    def part_of(self, player: int) -> RoleSummary | None:
        return self.snapshot.parts[self.cast[player]] if player in self.cast else None

    @cached_property
    def holders(self) -> dict[int, list[int]]:
        """Each role's players."""
        holders: dict[int, list[int]] = {role: [] for role in self.snapshot.parts}
        for player, role in self.cast.items():
            holders[role].append(player)
        return holders

    @cached_property
    def tally(self) -> CastStatistics:
        return measure_cast(self.snapshot, self.cast)

    @cached_property
    def faults(self) -> list[str]:
        return describe_reasons(self.snapshot, self.snapshot.violations(self.cast))

    @cached_property
    def unplayed(self) -> list[RoleSummary]:
        return self.snapshot.unplayed(self.cast)

    @cached_property
    def regrets(self) -> dict[int, int]:
        return {player: self.snapshot.regret(player, role) for player, role in self.cast.items()}

    @cached_property
    def misfits(self) -> set[int]:
        return {player for player, role in self.cast.items() if not self.snapshot.fits(player, role)}

    @cached_property
    def problem(self) -> solver.CastingProblem:
        """The hard rules with the draft's locks, and the roles that the solver was to keep."""
        current = self.snapshot.standing if self._keeps_published else {}
        locks = {player: seat.role_id for player, seat in self.seats.items() if seat.locked}
        return self.snapshot.pinned(current=current, locks=locks)

    @cached_property
    def filters(self) -> dict[str, BoardFilter]:
        """The sets of players that the board can be narrowed to, by the key that its address holds."""
        snapshot = self.snapshot
        held = {player: snapshot.parts[role] for player, role in self.cast.items()}
        filters = {
            "written": BoardFilter(_("Written roles"), {player for player, part in held.items() if part.written}),
            "poor": BoardFilter(
                _("Far from their wishes"), {p for p, off in self.regrets.items() if off >= POOR_REGRET}
            ),
            "moved": BoardFilter(_("Moved"), {p for p, role in snapshot.standing.items() if self.cast.get(p) != role}),
            "locked": BoardFilter(_("Locked"), {player for player, seat in self.seats.items() if seat.locked}),
            "misfit": BoardFilter(_("Does not fit"), self.misfits),
        }
        for each in snapshot.genre.archetypes:
            players = {player for player, part in held.items() if part.archetype == each.id}
            bounds = snapshot.quotas.get((Group.ARCHETYPE, each.id), Bounds())
            filters[archetype_id(each.id)] = BoardFilter(each.name, players, bounds)
        return filters

    def bands(self, search: str = "", only: str = "") -> list[BoardGroup]:
        """Those with no role come first. The search is for players' names and roles' titles; ``only`` is a filter."""
        snapshot, wanted = self.snapshot, fold(search)
        names = {each.id: each.name for each in snapshot.genre.factions} or {"": _("Cast")}
        if any(not part.faction for part in snapshot.parts.values()):
            names.setdefault("", _("No faction"))
        titled = {part.id for part in snapshot.parts.values() if not wanted or wanted in fold(part.title)}
        kept = self.filters[only].players if only in self.filters else snapshot.entrants
        bands = []
        for key, name in ({UNCAST: _("No role")} | names).items():
            parts, members = [part for part in snapshot.parts.values() if part.faction == key], self._members[key]
            found = [e for e in members if e.id in kept and (self.cast.get(e.id) in titled or wanted in e.folded_name)]
            empty = [part for part in parts if part.id in titled and only in ("", "written") and self._is_vacant(part)]
            seats = None if key == UNCAST else seats_in(parts)
            bands.append(
                BoardGroup(key, name, len(members), snapshot.bounds(key), seats, found, sorted(empty, key=_order))
            )
        return bands

    def _is_vacant(self, part: RoleSummary) -> bool:
        return not self.holders[part.id] and (part.need is not Need.OPTIONAL or (part.written and part.seats != 0))

    @cached_property
    def _members(self) -> dict[str, list[Entrant]]:
        """By faction: the written roles' players, the most needed first, then the rest by name."""
        keys = [UNCAST, "", *(each.id for each in self.snapshot.genre.factions)]
        members: dict[str, list[Entrant]] = {key: [] for key in keys}
        for entrant in sorted(self.snapshot.entrants.values(), key=lambda each: _order(self.part_of(each.id))):
            part = self.part_of(entrant.id)
            members.setdefault(part.faction if part else UNCAST, []).append(entrant)
        return members


def _order(part: RoleSummary | None) -> tuple[bool, int]:
    return (False, list(Need).index(part.need)) if part and part.written else (True, 0)
