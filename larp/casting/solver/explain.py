"""Why a player has no role, or not the one they wanted most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from larp.casting.solver.hard_rules import Seating
from larp.casting.solver.problem import Cast, CastingProblem, Player, SolverNeed, SolverRole, ranking
from larp.casting.solver.reasons import DisplayNames, Reason, ReasonKind
from larp.casting.solver.scoring import regret

PERSONAL = (ReasonKind.NEVER, ReasonKind.LIMIT)


@dataclass(frozen=True)
class Explanation:
    """The reason in short, what stands in the way of the nearest role, and the changes that would open it."""

    reason: Reason
    obstacles: tuple[Reason, ...] = ()
    fixes: tuple[Reason, ...] = ()

    @property
    def involves_avoid(self) -> bool:
        return any(obstacle.involves_avoid for obstacle in self.obstacles)

    def for_casters(self) -> "Explanation":
        """This explanation with all that it says of keep-apart flags taken out, even their number."""
        return Explanation(self.reason, tuple(dict.fromkeys(o.for_casters() for o in self.obstacles)), self.fixes)

    def sentence(self, names: DisplayNames | None = None) -> str:
        return " ".join(reason.sentence(names) for reason in (self.reason, *self.obstacles, *self.fixes))


def why_uncast(problem: CastingProblem, cast: Cast, player_id: str) -> Explanation:
    """Why the player has no role, and the smallest change that seats them without moving anyone."""
    return uncast_among(Seating(problem, cast), problem.player[player_id], problem.roles)


def uncast_among(seating: Seating, player: Player, roles: Sequence[SolverRole]) -> Explanation:
    who = (player.id,)
    if not any(role.seats for role in seating.problem.roles):
        return Explanation(Reason(ReasonKind.NO_ROLES, who), fixes=(Reason(ReasonKind.ADD_ROLE, who),))
    role, obstacles = _nearest(seating, player, roles)
    if not obstacles:
        return Explanation(Reason(ReasonKind.UNPLACED, who, role.id), fixes=(Reason(ReasonKind.PLACE, who, role.id),))
    kind = ReasonKind.FITS_NO_ROLE if any(obstacle.kind in PERSONAL for obstacle in obstacles) else ReasonKind.NO_ROOM
    return Explanation(Reason(kind, who, role.id), obstacles, _fixes(player, obstacles))


def why_not_first_wish(problem: CastingProblem, cast: Cast, player_id: str) -> Explanation | None:
    """What stands between the player and the role they would like most. None if they have it."""
    player = problem.player[player_id]
    who = (player.id,)
    seating = Seating(problem, cast)
    held = seating.role_of.get(player.id)
    if not problem.roles:
        return Explanation(Reason(ReasonKind.NO_ROLES, who))
    wanted = _first_wishes(player, problem.roles)
    if held in wanted:
        named_first = ranking(player.roles).get(held.id) == 0
        return (
            None
            if named_first or not regret(player, held)
            else Explanation(Reason(ReasonKind.NO_SUCH_ROLE, who, held.id))
        )
    if held is not None and not regret(player, held):
        return None
    role, obstacles = _nearest(seating, player, wanted)
    obstacles = obstacles or tuple(_trade_offs(seating, player, role)) or (Reason(ReasonKind.OPEN, who, role.id),)
    return Explanation(Reason(ReasonKind.FIRST_WISH, who, role.id), obstacles)


def _first_wishes(player: Player, roles: Sequence[SolverRole]) -> list[SolverRole]:
    """The roles that the player named first or, if they named none, those of least regret."""
    ranks = ranking(player.roles)
    if named := [role for role in roles if ranks.get(role.id) == 0]:
        return named
    regrets = [regret(player, role) for role in roles]
    least = min(regrets)
    return [role for role, its in zip(roles, regrets, strict=True) if its == least]


def _nearest(seating: Seating, player: Player, roles: Sequence[SolverRole]) -> tuple[SolverRole, tuple[Reason, ...]]:
    def distance(role: SolverRole) -> tuple[bool, bool, bool, int, int, str]:
        obstacles = seating.obstacles(player, role)
        return (
            any(obstacle.kind is ReasonKind.NEVER for obstacle in obstacles),
            any(obstacle.kind is ReasonKind.LIMIT for obstacle in obstacles),
            any(obstacle.involves_avoid for obstacle in obstacles),
            sum(abs((obstacle.count or 1) - (obstacle.limit or 0)) for obstacle in obstacles),
            regret(player, role),
            role.id,
        )

    role = min(roles, key=distance)
    return role, tuple(seating.obstacles(player, role))


def _trade_offs(seating: Seating, player: Player, wanted: SolverRole) -> Iterator[Reason]:
    if (held := seating.role_of.get(player.id)) is None:
        return
    if held.need is not SolverNeed.OPTIONAL and len(seating.holders[held.id]) == 1:
        yield Reason(ReasonKind.STORY_NEEDS, (player.id,), held.id)
    if held.id == player.current:
        yield Reason(ReasonKind.STAYS, (player.id,), held.id)
    for pair in seating.problem.friends:
        together = all(one in seating.role_of and seating.role_of[one].faction == held.faction for one in pair)
        if player.id in pair and together and wanted.faction != held.faction:
            yield Reason(ReasonKind.WITH_FRIEND, pair, faction=held.faction)
    if regret(player, wanted) >= regret(player, held):
        yield Reason(ReasonKind.AS_GOOD, (player.id,), held.id, wanted.id)


def _fixes(player: Player, obstacles: Sequence[Reason]) -> tuple[Reason, ...]:
    """Changes that staff may make. A limit, a refusal or a flag is the player's alone to loosen."""
    fixes = []
    for found in obstacles:
        match found.kind:
            case ReasonKind.SEATS:
                fixes.append(Reason(ReasonKind.ADD_SEAT, role=found.role, limit=found.count))
            case ReasonKind.OVER_QUOTA:
                fixes.append(
                    Reason(ReasonKind.RAISE_QUOTA, faction=found.faction, archetype=found.archetype, limit=found.count)
                )
            case ReasonKind.LIMIT:
                fixes.append(Reason(ReasonKind.SOFTEN, role=found.role, topic=found.topic, limit=found.limit))
            case _:
                return (Reason(ReasonKind.ADD_ROLE, (player.id,)),)
    return tuple(fixes)
