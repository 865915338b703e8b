"""The hard rules, checked on plain ids. This shares no code with the search, so that it can judge its casts."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from larp.casting.solver.problem import Apart, Cast, CastingProblem, Player, SolverQuota, SolverRole
from larp.casting.solver.reasons import Reason, ReasonKind


def violations(problem: CastingProblem, cast: Cast) -> list[Reason]:
    """Every hard rule that the cast breaks: none, for a valid cast."""
    return list(Seating(problem, cast).violations())


def misfits(player: Player, role: SolverRole) -> list[Reason]:
    """The player's refusals and limits that rule the role out: none, if it fits."""
    who = (player.id,)
    found = []
    if role.id in player.never:
        found.append(Reason(ReasonKind.NEVER, who, role.id))
    if role.faction in player.never:
        found.append(Reason(ReasonKind.NEVER, who, role.id, faction=role.faction))
    if role.archetype in player.never:
        found.append(Reason(ReasonKind.NEVER, who, role.id, archetype=role.archetype))
    for topic, level in role.content.items():
        if level > (limit := player.limits.get(topic, 0)):
            found.append(Reason(ReasonKind.LIMIT, who, role.id, topic=topic, limit=limit, count=level))
    return found


def quotas_of(problem: CastingProblem, kind: ReasonKind) -> Iterator[tuple[SolverQuota, Reason]]:
    """Each quota, with a reason of that kind which names its faction or Archetype."""
    yield from ((quota, Reason(kind, faction=quota.id)) for quota in problem.factions)
    yield from ((quota, Reason(kind, archetype=quota.id)) for quota in problem.archetypes)


class Seating:
    """A cast, counted once so that many questions can be asked of it."""

    def __init__(self, problem: CastingProblem, cast: Cast) -> None:
        self.problem = problem
        self.cast = cast
        self.role_of = {p: problem.role[r] for p, r in cast.items() if p in problem.player and r in problem.role}
        self.holders: defaultdict[str, list[str]] = defaultdict(list)
        for player, role in self.role_of.items():
            self.holders[role.id].append(player)
        self.in_faction = Counter(role.faction for role in self.role_of.values())
        self.in_archetype = Counter(role.archetype for role in self.role_of.values())
        self._faction_quota = {quota.id: quota for quota in problem.factions}
        self._archetype_quota = {quota.id: quota for quota in problem.archetypes}

    def violations(self) -> Iterator[Reason]:
        for player_id, role_id in self.cast.items():
            if player_id not in self.problem.player:
                yield Reason(ReasonKind.UNKNOWN_PLAYER, (player_id,), role_id)
            elif role_id not in self.problem.role:
                yield Reason(ReasonKind.UNKNOWN_ROLE, (player_id,), role_id)
            else:
                yield from misfits(self.problem.player[player_id], self.problem.role[role_id])
        for player in self.problem.players:
            if player.locked is not None and self.cast.get(player.id) != player.locked:
                yield Reason(ReasonKind.LOCK, (player.id,), player.locked)
        for role in self.problem.roles:
            if len(holders := self.holders[role.id]) > role.seats:
                yield Reason(ReasonKind.SEATS, tuple(holders), role.id, limit=role.seats, count=len(holders))
        yield from self._broken_quotas()
        for one, other in self.problem.kept_apart:
            if one in self.role_of:
                yield from self._too_close(one, self.role_of[one], other)

    def obstacles(self, player: Player, role: SolverRole) -> list[Reason]:
        """The hard rules that moving this one player to the role would break."""
        held = self.role_of.get(player.id)
        found = misfits(player, role)
        if player.locked not in (None, role.id):
            found.append(Reason(ReasonKind.LOCK, (player.id,), player.locked))
        holders = self.holders[role.id]
        if role is not held and len(holders) >= role.seats:
            found.append(Reason(ReasonKind.SEATS, tuple(holders), role.id, limit=role.seats, count=len(holders) + 1))
        factions = _shift(self._faction_quota, self.in_faction, held.faction if held else None, role.faction)
        found += [Reason(kind, faction=id_, limit=limit, count=count) for kind, id_, limit, count in factions]
        archetypes = _shift(self._archetype_quota, self.in_archetype, held.archetype if held else None, role.archetype)
        found += [Reason(kind, archetype=id_, limit=limit, count=count) for kind, id_, limit, count in archetypes]
        for other in sorted(self.problem.kept_from[player.id]):
            found += self._too_close(player.id, role, other)
        return found

    def _broken_quotas(self) -> Iterator[Reason]:
        for quota, reason in quotas_of(self.problem, ReasonKind.UNDER_QUOTA):
            count = (self.in_archetype if reason.faction is None else self.in_faction)[quota.id]
            if count < quota.min:
                yield replace(reason, limit=quota.min, count=count)
            if quota.max is not None and count > quota.max:
                yield replace(reason, kind=ReasonKind.OVER_QUOTA, limit=quota.max, count=count)

    def _too_close(self, player: str, role: SolverRole, other: str) -> Iterator[Reason]:
        if (theirs := self.role_of.get(other)) is None:
            return
        if theirs.faction == role.faction and self.problem.apart is Apart.FACTION:
            yield Reason(ReasonKind.AVOID_FACTION, (player, other), role.id, theirs.id, faction=role.faction)
        elif theirs.id in self.problem.tied[role.id]:
            yield Reason(ReasonKind.AVOID_TIE, (player, other), role.id, theirs.id)


def _shift(
    quotas: dict[str, SolverQuota], counts: Counter[str], left: str | None, joined: str
) -> Iterator[tuple[ReasonKind, str, int, int]]:
    if left == joined:
        return
    if (quota := quotas.get(joined)) and quota.max is not None and counts[joined] >= quota.max:
        yield ReasonKind.OVER_QUOTA, joined, quota.max, counts[joined] + 1
    if left is not None and (quota := quotas.get(left)) and counts[left] <= quota.min:
        yield ReasonKind.UNDER_QUOTA, left, quota.min, counts[left] - 1
