"""Why an essential or wanted role has no player, and who comes nearest."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

from larp.casting.solver.explain import PERSONAL, Explanation
from larp.casting.solver.hard_rules import Seating
from larp.casting.solver.problem import Player, SolverNeed, SolverRole
from larp.casting.solver.reasons import Reason, ReasonKind
from larp.casting.solver.scoring import regret


def why_unplayed(seating: Seating, role: SolverRole, players: Sequence[Player]) -> Explanation:
    """What keeps the nearest of these players from the role, and the changes that would let them take it."""
    if not role.seats:
        return Explanation(
            Reason(ReasonKind.NO_SEAT, role=role.id), fixes=(Reason(ReasonKind.ADD_SEAT, role=role.id, limit=1),)
        )
    if not players:
        return Explanation(Reason(ReasonKind.NO_PLAYERS, role=role.id))
    [player] = nearest_players(seating, role, players, 1)
    who, obstacles = (player.id,), tuple(seating.obstacles(player, role))
    if personal := tuple(obstacle for obstacle in obstacles if obstacle.kind in PERSONAL):
        return Explanation(Reason(ReasonKind.NOBODY_FITS, who, role.id), personal, _fixes(personal))
    if held_back := (*obstacles, *_trade_offs(seating, player, role)):
        return Explanation(Reason(ReasonKind.NOBODY_FREE, who, role.id), held_back, _fixes(held_back))
    return Explanation(Reason(ReasonKind.UNFILLED, who, role.id))


def nearest_players(seating: Seating, role: SolverRole, players: Iterable[Player], count: int) -> list[Player]:
    """Those with the least in their way, then with the least to leave behind, then who would like the role most."""

    def distance(player: Player) -> tuple[int, ...]:
        obstacles, left = seating.obstacles(player, role), _left_empty(seating, player)
        return (
            any(found.kind is ReasonKind.NEVER for found in obstacles),
            sum((found.count or 0) - (found.limit or 0) for found in obstacles if found.kind is ReasonKind.LIMIT),
            any(found.involves_avoid for found in obstacles),
            _is_needed_elsewhere(seating, player, role),
            sum(found.kind in (ReasonKind.LOCK, ReasonKind.OVER_QUOTA, ReasonKind.UNDER_QUOTA) for found in obstacles),
            left is SolverNeed.ESSENTIAL,
            left is SolverNeed.WANTED,
            _stays(seating, player),
            regret(player, role),
        )

    return nsmallest(count, players, key=distance)


def _left_empty(seating: Seating, player: Player) -> SolverNeed:
    """The need of the role that would be empty without the player."""
    held = seating.role_of.get(player.id)
    return held.need if held and len(seating.holders[held.id]) == 1 else SolverNeed.OPTIONAL


def _is_needed_elsewhere(seating: Seating, player: Player, role: SolverRole) -> bool:
    left = _left_empty(seating, player)
    return left is SolverNeed.ESSENTIAL or (left is SolverNeed.WANTED and role.need is not SolverNeed.ESSENTIAL)


def _stays(seating: Seating, player: Player) -> bool:
    return player.current is not None and seating.cast.get(player.id) == player.current


def _trade_offs(seating: Seating, player: Player, role: SolverRole) -> Iterator[Reason]:
    if _is_needed_elsewhere(seating, player, role):
        yield Reason(ReasonKind.NEEDED_ELSEWHERE, (player.id,), seating.cast[player.id])
    elif role.need is SolverNeed.WANTED and _stays(seating, player):
        yield Reason(ReasonKind.STAYS, (player.id,), player.current)


def _fixes(obstacles: Sequence[Reason]) -> tuple[Reason, ...]:
    """Changes that staff may make: none, unless they remove every obstacle."""
    fixes = []
    for found in obstacles:
        match found.kind:
            case ReasonKind.OVER_QUOTA | ReasonKind.UNDER_QUOTA:
                kind = ReasonKind.RAISE_QUOTA if found.kind is ReasonKind.OVER_QUOTA else ReasonKind.LOWER_QUOTA
                fixes.append(Reason(kind, faction=found.faction, archetype=found.archetype, limit=found.count))
            case ReasonKind.LIMIT:
                fixes.append(Reason(ReasonKind.SOFTEN, role=found.role, topic=found.topic, limit=found.limit))
            case ReasonKind.LOCK:
                fixes.append(Reason(ReasonKind.UNLOCK, found.players))
            case _:
                return ()
    return tuple(fixes)
