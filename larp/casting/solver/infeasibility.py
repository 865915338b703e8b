"""When no cast can meet the hard rules, finding the few rules that conflict."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from larp.casting.solver.arrays import ProblemArrays
from larp.casting.solver.hard_rules import misfits, quotas_of, violations
from larp.casting.solver.problem import Cast, CastingProblem, Player, SolverNeed, SolverQuota, SolverRole
from larp.casting.solver.reasons import Reason, ReasonKind
from larp.casting.solver.search import Search
from larp.casting.solver.time_limit import Stopped


def plain_clash(problem: CastingProblem) -> list[Reason]:
    """A clash that needs no search: among the locks, or between a minimum and a simple count."""
    return next(_lock_clashes(problem), None) or next(_count_clashes(problem), [])


def smallest_clash(problem: CastingProblem, failed: Search) -> list[Reason]:
    """Rules that cannot all hold, though they could without any one of them. If stopped, some may be spare."""
    watch = failed.watch
    # The last cast found is nearly right for the next set of rules, and is mended much faster than one is made.
    start: Cast = {}

    def clashes(rules: Sequence[Reason]) -> bool:
        nonlocal start
        if watch.should_stop():
            return False
        if plain_clash(reduced := _with_only(problem, rules, start)):
            return True
        search = Search(ProblemArrays(reduced, 0), watch)
        try:
            found = search.find_any()
        except Stopped:
            return False
        start = start if search.best is None else search.tables.named(search.best)
        return not found

    # A flag is blamed only when the quotas and locks alone could hold.
    every = list(_rules(problem))
    suspects = _suspects(every, failed)
    if not clashes(rules := _without_flags(suspects)) and not clashes(rules := _without_flags(every)):
        rules = suspects if clashes(suspects) else every
    rules = _narrow([], rules, clashes)
    return plain_clash(_with_only(problem, rules, {})) or [*rules, *_background(problem, rules)]


def _suspects(rules: list[Reason], failed: Search) -> list[Reason]:
    """The rules that the failed search ran up against, and the locks. Nearly always, the clash is among these."""
    if failed.prices is None:
        return rules
    program, tables, binding = failed.prices.program, failed.tables, failed.prices.binding_rows()
    pairs = (terms for row, terms in program.pair_rows.items() if row < len(binding) and binding[row])
    players = {tables.players[term.player].id for terms in pairs for term in terms}
    players |= {player.id for player in tables.players if player.locked is not None}
    factions = {role.faction for role, row in zip(tables.roles, program.faction_row, strict=False) if binding[row]}
    kinds = {role.archetype for role, row in zip(tables.roles, program.archetype_row, strict=False) if binding[row]}
    return [r for r in rules if r.faction in factions or r.archetype in kinds or players.intersection(r.players)]


def _without_flags(rules: list[Reason]) -> list[Reason]:
    return [rule for rule in rules if not rule.involves_avoid]


def _narrow(kept: list[Reason], rules: list[Reason], clashes: Callable[[Sequence[Reason]], bool]) -> list[Reason]:
    """QuickXplain: which of `rules` are needed for a clash, given `kept`. Earlier rules are preferred."""
    if len(rules) <= 1:
        return rules
    first, second = rules[: len(rules) // 2], rules[len(rules) // 2 :]
    if clashes(kept + first):
        return _narrow(kept, first, clashes)
    second = _narrow(kept + first, second, clashes)
    return second if clashes(kept + second) else _narrow(kept + second, first, clashes) + second


def _rules(problem: CastingProblem) -> Iterator[Reason]:
    for quota, reason in quotas_of(problem, ReasonKind.MINIMUM):
        if quota.min:
            yield replace(reason, limit=quota.min)
    for quota, reason in quotas_of(problem, ReasonKind.MAXIMUM):
        if quota.max is not None:
            yield replace(reason, limit=quota.max)
    yield from (Reason(ReasonKind.LOCK, (p.id,), p.locked) for p in problem.players if p.locked is not None)
    yield from (Reason(ReasonKind.KEPT_APART, pair) for pair in problem.kept_apart)


def _with_only(problem: CastingProblem, rules: Sequence[Reason], start: Cast) -> CastingProblem:
    limits = {(rule.kind, rule.faction, rule.archetype): rule.limit for rule in rules}
    locks = {rule.players[0]: rule.role for rule in rules if rule.kind is ReasonKind.LOCK}
    avoid: dict[str, list[str]] = {}
    for rule in rules:
        if rule.kind is ReasonKind.KEPT_APART:
            avoid.setdefault(rule.players[0], []).append(rule.players[1])

    def quota(id_: str, *subject: str | None) -> SolverQuota:
        faction, archetype = subject
        least, most = (limits.get((kind, faction, archetype)) for kind in (ReasonKind.MINIMUM, ReasonKind.MAXIMUM))
        return SolverQuota(id_, least or 0, most)

    return CastingProblem(
        [replace(role, need=SolverNeed.OPTIONAL) for role in problem.roles],
        [
            Player(
                p.id,
                never=p.never,
                limits=p.limits,
                avoid=avoid.get(p.id, ()),
                locked=locks.get(p.id),
                current=start.get(p.id),
            )
            for p in problem.players
        ],
        [quota(faction.id, faction.id, None) for faction in problem.factions],
        [quota(archetype.id, None, archetype.id) for archetype in problem.archetypes],
        problem.apart,
    )


def _lock_clashes(problem: CastingProblem) -> Iterator[list[Reason]]:
    locks = {player.id: player.locked for player in problem.players if player.locked is not None}
    broken = [found for found in violations(problem, locks) if found.kind is not ReasonKind.UNDER_QUOTA]
    for found in sorted(broken, key=lambda reason: reason.involves_avoid):
        players = list(found.players)
        if found.kind is ReasonKind.OVER_QUOTA:
            players = [p for p, role in locks.items() if role in problem.role and _counts(problem.role[role], found)]
        yield [*(Reason(ReasonKind.LOCK, (player,), locks[player]) for player in players), found]


def _count_clashes(problem: CastingProblem) -> Iterator[list[Reason]]:
    minimums = [
        (quota, replace(rule, limit=quota.min)) for quota, rule in quotas_of(problem, ReasonKind.MINIMUM) if quota.min
    ]
    room = Counter[tuple[str | None, str | None]]()
    for role in problem.roles:
        room.update({(role.faction, None): role.seats, (None, role.archetype): role.seats})
    for quota, rule in minimums:
        if quota.max is not None and quota.max < quota.min:
            yield [rule, replace(rule, kind=ReasonKind.MAXIMUM, limit=quota.max)]
        if (seats := room[rule.faction, rule.archetype]) < quota.min:
            yield [rule, replace(rule, kind=ReasonKind.TOO_FEW_SEATS, count=seats)]
    largest_first = [rule for _, rule in sorted(minimums, key=lambda minimum: -minimum[0].min)]
    for rules in ([r for r in largest_first if r.faction is not None], [r for r in largest_first if r.faction is None]):
        needed = 0
        for count, rule in enumerate(rules, 1):
            if (needed := needed + (rule.limit or 0)) > len(problem.players):
                yield [*rules[:count], Reason(ReasonKind.TOO_FEW_PLAYERS, limit=needed, count=len(problem.players))]


def _background(problem: CastingProblem, rules: Sequence[Reason]) -> Iterator[Reason]:
    """Seats, limits and refusals are taken as given when rules are narrowed, so say what part they play."""
    if len(rules) == 1:
        roles = [role for role in problem.roles if role.seats and _counts(role, rules[0])]
        able = sum(any(not misfits(player, role) for role in roles) for player in problem.players)
        if able < (rules[0].limit or 0):
            yield replace(rules[0], kind=ReasonKind.TOO_FEW_FIT, count=able)
            return
    yield Reason(ReasonKind.SEATS_AND_LIMITS)


def _counts(role: SolverRole, quota: Reason) -> bool:
    return role.faction == quota.faction or role.archetype == quota.archetype
