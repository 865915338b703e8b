"""The casting board of one draft: why each player has their role, and where else they could go."""

from dataclasses import replace
from functools import cached_property
from itertools import islice

from larp.accounts.models import Actor
from larp.casting import explanations, solver
from larp.casting.board_layout import BoardLayout
from larp.casting.demand import Demand
from larp.casting.models import Draft, Group
from larp.casting.players import Entrant
from larp.casting.quotas import group_names
from larp.casting.role_summaries import RoleSummary
from larp.casting.snapshot import Snapshot, as_text
from larp.casting.statistics import WishRank, wishes_met
from larp.events.models import Event, Staff
from larp.events.rights import Privacy, open_answers, require
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _

MOST_SWAPS = 300


def open_snapshot(actor: Actor, event: Event) -> Snapshot:
    """A snapshot to show a caster. It holds limits, so the reading is logged."""
    require(actor, event, Staff.CASTER)
    snapshot = Snapshot(event)
    _log_reading(actor, event)
    return snapshot


def open_demand(actor: Actor, event: Event) -> Demand:
    require(actor, event, Staff.CASTER)
    demand = Demand(Snapshot(event))
    _log_reading(actor, event)
    return demand


def _log_reading(actor: Actor, event: Event) -> None:
    # After the reading: writing the entry takes SQLite's one lock.
    open_answers(actor, event, Privacy.CALIBRATION)


class Board:
    def __init__(self, actor: Actor, event: Event, draft: Draft) -> None:
        require(actor, event, Staff.CASTER)
        self.actor, self.event, self.draft = actor, event, draft
        self.layout = layout = BoardLayout(Snapshot(event), draft)
        self.snapshot, self.seats, self.cast = layout.snapshot, layout.seats, layout.cast
        _log_reading(actor, event)

    def entrant(self, player: int) -> Entrant:
        if player not in self.snapshot.entrants:
            raise NotFound(_("That person is not one of this event's players. They may have cancelled."))
        return self.snapshot.entrants[player]

    def is_own(self, player: int) -> bool:
        return self.entrant(player).account_id == self.actor.id

    @cached_property
    def seating(self) -> solver.Seating:
        """The draft under the rules that this caster may hear of: all but the flags that they are a party to."""
        problem, snapshot = self.layout.problem, self.snapshot
        own = next((each.id for each in snapshot.entrants.values() if each.account_id == self.actor.id), None)
        if own is not None:
            parties = {str(own), *problem.kept_from[str(own)]}
            players = [
                replace(
                    each,
                    avoid=[other for other in each.avoid if str(own) not in (each.id, other)],
                    locked=None if int(each.id) in snapshot.stayers else each.locked,
                )
                if each.id in parties
                else each
                for each in problem.players
            ]
            problem = replace(problem, players=players)
        return solver.Seating(problem, as_text(self.cast))

    def wishes_met(self, player: int, role: int) -> dict[str, WishRank]:
        return wishes_met(self.snapshot, player, role)

    def refused_by(self, player: int) -> list[str]:
        entrant, parts, names = self.entrant(player), self.snapshot.parts, group_names(self.snapshot.genre)
        return [
            *(parts[role].title for role in entrant.refused_roles if role in parts),
            *(names.get((Group.ARCHETYPE, key), key) for key in entrant.refused_archetypes),
            *(names.get((Group.FACTION, key), key) for key in entrant.refused_factions),
        ]

    def has_room(self, part: RoleSummary) -> bool:
        return part.seats is None or len(self.layout.holders[part.id]) < part.seats

    def why(self, player: int) -> list[str]:
        """What stands in the way of their first wish, or of any role. Of themselves, a caster learns nothing."""
        if self.is_own(player):
            return []
        if player not in self.cast:
            return explanations.why_uncast(self.snapshot, self.seating.problem, self.cast, player)
        if misfits := self.snapshot.misfits(player, self.cast[player]):
            return explanations.describe_reasons(self.snapshot, misfits)
        return explanations.why_not_first_wish(
            self.snapshot, self.seating.problem, self.cast, player, self.layout.maximums
        )

    def roles_for(self, player: int) -> list[RoleSummary]:
        """The roles within the player's limits, best first. Flags are not looked at, so the list gives none away."""
        parts = [part for part in self.snapshot.parts.values() if part.seats != 0]
        fitting = [part for part in parts if self.snapshot.fits(player, part.id)]
        return sorted(fitting, key=lambda part: self.snapshot.regret(player, part.id))

    def swaps_for(self, player: int) -> list[Entrant]:
        """Some players who could change roles with this one, within both their limits. Flags are not looked at."""

        def fits(one: int, other: int) -> bool:
            return other not in self.cast or self.snapshot.fits(one, self.cast[other])

        others = (each for each in self.snapshot.entrants.values() if self.cast.get(each.id) != self.cast.get(player))
        return list(islice((each for each in others if fits(player, each.id) and fits(each.id, player)), MOST_SWAPS))

    def best_role_in(self, player: int, faction: str) -> RoleSummary:
        """Where a player who is dropped on a column lands."""
        held = self.layout.part_of(player)

        def distance(part: RoleSummary) -> tuple[int, ...]:
            changes_archetype = held is not None and held.archetype != part.archetype
            fits, regret = self.snapshot.fits(player, part.id), self.snapshot.regret(player, part.id)
            return not fits, not self.has_room(part), changes_archetype, regret

        if held and held.faction == faction:
            return held
        parts = [part for part in self.snapshot.parts.values() if part.faction == faction]
        if not parts:
            raise NotFound(_("There are no roles there. Add one under Roles."))
        return min(parts, key=distance)
