"""Everything that casting an event depends on, read at one moment and put in the solver's terms.

A snapshot holds limits and flags. It checks no rights: whoever shows any of it to a person does.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from larp.casting import solver
from larp.casting.content import topic_names
from larp.casting.models import FlagClash, Group, Placement
from larp.casting.players import Entrant, Ranked, entrants_of
from larp.casting.quotas import Bounds, faction_bounds, quotas_of
from larp.casting.role_summaries import RoleSummary, summarise_roles
from larp.consent import flags
from larp.database import session
from larp.events.models import Event
from larp.foundation.text import fingerprint

Cast = Mapping[int, int]
"""Role ids, by registration id."""
Pair = tuple[int, int]


class PublishedSeat(NamedTuple):
    role_id: int
    told_ties: list[str]


def faction_id(faction: str) -> str:
    """Return a faction's id for the solver, which keeps roles, factions and Archetypes in one list."""
    return f"{Group.FACTION}:{faction}"


def archetype_id(archetype: str) -> str:
    return f"{Group.ARCHETYPE}:{archetype}"


def as_text(cast: Cast) -> dict[str, str]:
    return {str(player): str(role) for player, role in cast.items()}


class Snapshot:
    def __init__(self, event: Event) -> None:
        session.flush()
        self.genre, self.seed, self.topics = event.genre, event.seed, topic_names(event)
        self.parts = summarise_roles(event)
        self.entrants = entrants_of(event)
        self.quotas = quotas_of(event)
        self.kept_apart = self._among_entrants(flags.kept_apart(event))
        self.friends = self._among_entrants(flags.play_with(event))
        placements = sa.select(Placement.registration_id, Placement.role_id, Placement.told_ties)
        self.published = {
            player: PublishedSeat(role, ties)
            for player, role, ties in session.execute(placements.where(Placement.event_id == event.id))
        }
        clashes = sa.select(FlagClash.one_id, FlagClash.other_id, FlagClash.mover_id).filter_by(event_id=event.id)
        # The safety team's choice for each pair, or None until they make it.
        self.movers = {
            (one, other): mover for one, other, mover in session.execute(clashes) if (one, other) in self.kept_apart
        }

    @cached_property
    def published_cast(self) -> Cast:
        return {player: held.role_id for player, held in self.published.items()}

    @cached_property
    def own_roles(self) -> Cast:
        """The role that goes with each returning player's character, where the event has one."""
        written = {part.character_id: part.id for part in self.parts.values() if part.written}
        open_roles = {(p.faction, p.archetype): p.id for p in reversed(self.parts.values()) if not p.written}
        roles = {}
        for player, entrant in self.entrants.items():
            if brought := entrant.brought:
                found = written.get(brought.id) or open_roles.get((brought.faction, brought.archetype))
                if role := (self.published[player].role_id if player in self.published else found):
                    roles[player] = role
        return roles

    @cached_property
    def standing(self) -> Cast:
        """The roles that players already have: published ones, and returning players' own."""
        published = {player: held.role_id for player, held in self.published.items() if player in self.entrants}
        return {**self.own_roles, **published}

    @cached_property
    def at_odds(self) -> list[Pair]:
        """The pairs who are kept apart, and cannot both keep the roles that they already have."""
        held = {player: self.parts[role] for player, role in self.standing.items() if self.fits(player, role)}
        pairs = [(one, other) for one, other in sorted(self.kept_apart) if one in held and other in held]
        # Where there are factions, a role that has none counts as one by itself.
        shared = {(a, b) for a, b in pairs if self.genre.factions and held[a] is held[b]}
        return [(a, b) for a, b in pairs if (a, b) in shared or held[a].is_close_to(held[b])]

    @cached_property
    def stayers(self) -> Cast:
        """Those who keep their role because the safety team chose the other to move."""
        decided = {pair: mover for pair in self.at_odds if (mover := self.movers.get(pair))}
        staying = {player for pair in decided for player in pair} - set(decided.values())
        undecided = {player for pair in self.at_odds if pair not in decided for player in pair}
        return {player: self.standing[player] for player in staying - undecided}

    @property
    def undecided(self) -> list[Pair]:
        """The pairs at odds of whom nobody has been chosen to move."""
        return [pair for pair in self.at_odds if self.movers.get(pair) is None]

    @cached_property
    def fingerprint(self) -> str:
        """Changes when someone joins or leaves, or changes a limit, a refusal or a flag."""
        players = {
            player.id: (player.limits, sorted(player.never), sorted(player.avoid), player.locked)
            for player in self.problem.players
        }
        return fingerprint(players)

    @cached_property
    def inputs(self) -> str:
        """What a draft is solved from: `fingerprint`, and then one of all that the cost counts."""
        wishes = {
            each.id: (each.roles, each.archetypes, each.factions, sorted(each.wants), sorted(each.with_), each.weight)
            for each in self.problem.players
        }
        return self.fingerprint + fingerprint(wishes)

    @cached_property
    def recast_fingerprint(self) -> str:
        """Changes with anything that could change the recast to propose."""
        problem = self.problem
        rules = [vars(each) for each in (*problem.roles, *problem.players, *problem.factions, *problem.archetypes)]
        ties = {part.id: part.told_ties for part in self.parts.values()}
        movers = sorted(filter(None, self.movers.values()))
        return fingerprint([rules, ties, self.published, self.own_roles, movers])

    @cached_property
    def problem(self) -> solver.CastingProblem:
        """The hard rules that hold for every draft."""
        factions = {each.id: faction_bounds(self.genre, self.quotas, each.id) for each in self.genre.factions}
        archetypes = {key: bounds for (group, key), bounds in self.quotas.items() if group is Group.ARCHETYPE}
        return solver.CastingProblem(
            roles=list(self._roles.values()),
            players=[
                replace(player, locked=str(self.stayers[id_])) if id_ in self.stayers else player
                for id_, player in self._players.items()
            ],
            factions=[solver.SolverQuota(faction_id(key), *bounds) for key, bounds in factions.items()],
            archetypes=[solver.SolverQuota(archetype_id(key), *bounds) for key, bounds in archetypes.items()],
            apart=solver.Apart.FACTION if self.genre.factions else solver.Apart.TIES,
        )

    def pinned(self, *, current: Cast, locks: Cast) -> solver.CastingProblem:
        """The problem with these players moved only if they must be, and those locked. A lock never beats a limit."""
        movers = set(self.movers.values())
        current = {**current, **self.own_roles}
        players = []
        for id_, player in zip(self._players, self.problem.players, strict=True):
            lockable = id_ in locks and id_ not in movers and self.fits(id_, locks[id_])
            locked = player.locked or (str(locks[id_]) if lockable else None)
            players.append(replace(player, locked=locked, current=str(current[id_]) if id_ in current else None))
        return replace(self.problem, players=players)

    def misfits(self, player: int, role: int) -> list[solver.Reason]:
        return solver.misfits(self._players[player], self._roles[role])

    def fits(self, player: int, role: int) -> bool:
        """Whether the player's own limits and refusals allow the role. Flags are not looked at."""
        return not self.misfits(player, role)

    def regret(self, player: int, role: int) -> int:
        return solver.regret(self._players[player], self._roles[role])

    def places(self, player: int, role: int) -> solver.WishPlaces:
        return solver.wish_places(self._players[player], self._roles[role])

    def wish_counts(self, player: int) -> tuple[int, int, int]:
        """How many places their lists of roles, Archetypes and factions have."""
        wishes = self._players[player]
        return len(wishes.roles), len(wishes.archetypes), len(wishes.factions)

    def meets_wants(self, player: int, role: int) -> bool | None:
        """Whether the role has a topic that the player wants. None if no role has any."""
        wishes = self._players[player]
        return not solver.misses_wants(wishes, self._roles[role]) if wishes.wants else None

    def unplayed(self, cast: Cast) -> list[RoleSummary]:
        """The essential roles that nobody holds, then the wanted ones."""
        return [self.parts[int(role.id)] for role in solver.unplayed(self.problem, as_text(cast))]

    def cost(self, cast: Cast) -> float:
        return solver.total_cost(self.problem, as_text(cast))

    def bounds(self, faction: str) -> Bounds:
        return faction_bounds(self.genre, self.quotas, faction)

    def violations(self, cast: Cast) -> list[solver.Reason]:
        """The independent check of the hard rules."""
        return solver.violations(self.problem, as_text(cast))

    @cached_property
    def _roles(self) -> dict[int, solver.SolverRole]:
        return {id_: self._role(part) for id_, part in self.parts.items()}

    def _role(self, part: RoleSummary) -> solver.SolverRole:
        # In a Genre with factions, a role that has none shares one with no other role.
        alone = self.genre.factions and not part.faction
        return solver.SolverRole(
            id=str(part.id),
            faction=faction_id(f"/{part.id}" if alone else part.faction),
            archetype=archetype_id(part.archetype),
            seats=max(1, len(self.entrants)) if part.seats is None else part.seats,
            content=part.content,
            ties=[str(other) for other in part.ties],
            need=solver.SolverNeed(part.need),
        )

    @cached_property
    def _players(self) -> dict[int, solver.Player]:
        avoid, friends = _partners(self.kept_apart), _partners(self.friends)
        return {id_: self._player(entrant, avoid[id_], friends[id_]) for id_, entrant in self.entrants.items()}

    def _player(self, entrant: Entrant, avoid: list[str], friends: list[str]) -> solver.Player:
        never = [
            *map(str, entrant.refused_roles),
            *map(archetype_id, entrant.refused_archetypes),
            *map(faction_id, entrant.refused_factions),
        ]
        player = solver.Player(
            str(entrant.id), never=never, limits=entrant.limits, avoid=avoid, with_=friends, weight=entrant.weight
        )
        if entrant.brought:
            # Not a lock: one who no longer fits their own role is left out, and blocks nobody.
            return replace(player, never=[*never, *self._all_but[self.own_roles.get(entrant.id)]])
        return replace(
            player,
            roles=self._still_there(entrant.roles),
            archetypes=[list(map(archetype_id, equals)) for equals in entrant.archetypes],
            factions=[list(map(faction_id, equals)) for equals in entrant.factions],
            wants=[topic for topic in entrant.wants if topic in self._offered],
        )

    @cached_property
    def _offered(self) -> set[str]:
        """The topics that some role has enough of to meet a want. Nobody regrets the lack of any other."""
        contents = (part.content for part in self.parts.values() if part.seats != 0)
        return {topic for content in contents for topic, level in content.items() if level >= solver.WANTED_LEVEL}

    @cached_property
    def _all_but(self) -> dict[int | None, list[str]]:
        """For each returning player's role, the fewest ids that rule out every other."""

        def ruling_out(other: solver.SolverRole, own: solver.SolverRole | None) -> str:
            if own is None or other.faction != own.faction:
                return other.faction
            return other.archetype if other.archetype != own.archetype else other.id

        roles: dict[int | None, solver.SolverRole | None] = {
            role: self._roles[role] for role in self.own_roles.values()
        }
        return {
            id_: sorted({ruling_out(other, own) for other in self._roles.values() if other is not own})
            for id_, own in (roles | {None: None}).items()
        }

    def _still_there(self, ranked: Ranked) -> list[list[str]]:
        return [left for equals in ranked if (left := [role for role in equals if int(role) in self.parts])]

    def _among_entrants(self, pairs: Iterable[Pair]) -> set[Pair]:
        return {(min(pair), max(pair)) for pair in pairs if all(player in self.entrants for player in pair)}


def _partners(pairs: Iterable[Pair]) -> defaultdict[int, list[str]]:
    partners = defaultdict(list)
    for one, other in sorted(pairs):
        partners[one].append(str(other))
        partners[other].append(str(one))
    return partners
