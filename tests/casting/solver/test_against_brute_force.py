"""The solver against trying every cast. The judge here works on the raw JSON and shares no code with the product."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from larp.casting.solver import ReasonKind, Seating, read_problem, solve, violations, why_unplayed

WEIGHTS = [[1], [1, 2, 3], [0, 1], [0.1, 0.25, 1.5, 1], [1 / 3, 1, 2 / 7], [1, 1000, 1_000_000], [0]]


def small_problem(seed):
    rng = random.Random(seed)
    players = [f"p{n}" for n in range(rng.choice([0, 1, 3, 4, 4, 5, 5, 5]))]
    roles = [f"r{n}" for n in range(rng.choice([0, 1, 2, 3, 3, 4, 4, 4]))]
    factions, archetypes = ["f0", "f1", "r0"], ["a0", "a1", "f0"]  # two ids are shared on purpose
    weights, locks, recast, strife = rng.choice(WEIGHTS), rng.choice([0, 0, 0.25]), rng.choice([0, 0.7]), rng.random()

    def some(ids, chance):
        return [id_ for id_ in ids if rng.random() < chance]

    def wishes(ids):
        picked = rng.sample(ids, rng.randint(0, len(ids)))
        return [picked[:2], *picked[2:]] if rng.random() < 0.3 else picked

    def quotas(ids):
        return [
            {"id": id_, "min": (least := rng.choice([0, 0, 1, 1, 2])), "max": rng.choice([None, least, least + 1])}
            for id_ in some(ids, 0.25)
        ]

    needs = rng.choice([[None], ["essential", "wanted", "optional"], ["essential", "wanted"]])
    return {
        "apart": rng.choice([None, "faction", "ties"]),
        "factions": quotas(factions),
        "archetypes": quotas(archetypes),
        "roles": [
            {
                "id": role,
                "faction": rng.choice(factions),
                "archetype": rng.choice(archetypes),
                "seats": rng.choice([0, 1, 1, 1, 2, 2, 3]),
                "content": {topic: rng.randint(1, 3) for topic in some(["gore", "drugs"], 0.2)},
                "ties": some(roles, 0.2),
                "need": rng.choice(needs),
            }
            for role in roles
        ],
        "players": [
            {
                "id": player,
                "roles": wishes(roles),
                "archetypes": wishes(archetypes),
                "factions": wishes(factions),
                "never": some(roles + factions + archetypes, 0.04),
                "limits": {topic: rng.randint(0, 3) for topic in some(["gore", "drugs"], 0.85)},
                "wants": some(["gore", "drugs", "romance"], 0.2),
                "avoid": some(players, 0.3 * strife),
                "with": some(players, 0.5),
                "locked": rng.choice(roles) if roles and rng.random() < locks else None,
                "current": rng.choice([*roles, "gone"]) if rng.random() < recast else None,
                "weight": rng.choice(weights),
            }
            for player in players
        ],
    }


def every_cast(data):
    for roles in product([None, *data["roles"]], repeat=len(data["players"])):
        yield {player["id"]: role for player, role in zip(data["players"], roles, strict=True) if role}


def is_valid(data, cast):
    for player in data["players"]:
        role = cast.get(player["id"])
        if player["locked"] and (not role or role["id"] != player["locked"]):
            return False
        if not role:
            continue
        if {role["id"], role["faction"], role["archetype"]} & set(player["never"]):
            return False
        if any(level > player["limits"].get(topic, 0) for topic, level in role["content"].items()):
            return False
        for theirs in (cast[other] for other in player["avoid"] if other in cast and other != player["id"]):
            if theirs["faction"] == role["faction"] and data["apart"] != "ties":
                return False
            if theirs["id"] in role["ties"] or role["id"] in theirs["ties"]:
                return False
    for key in ("faction", "archetype"):
        for quota in data[f"{key}s"]:
            count = sum(role[key] == quota["id"] for role in cast.values())
            if count < quota["min"] or (quota["max"] is not None and count > quota["max"]):
                return False
    taken = Counter(role["id"] for role in cast.values())
    return all(taken[role["id"]] <= role["seats"] for role in data["roles"])


def score(data, cast):
    def place(wishes, id_):
        return next((n for n, w in enumerate(wishes) if id_ in (w if isinstance(w, list) else [w])), len(wishes))

    moved = cost = 0
    for p in data["players"]:
        role = cast.get(p["id"])
        moved += bool(p["current"]) and (not role or role["id"] != p["current"])
        if role:
            regret = place(p["roles"], role["id"]) + place(p["factions"], role["faction"])
            regret += bool(p["wants"]) and not any(role["content"].get(topic, 0) >= 2 for topic in p["wants"])
            cost += Fraction(str(p["weight"])) * (regret + place(p["archetypes"], role["archetype"])) ** 2
    for a, b in combinations(data["players"], 2):
        if a["id"] in b["with"] and b["id"] in a["with"]:
            cost += 4 * (
                not (a["id"] in cast and b["id"] in cast and cast[a["id"]]["faction"] == cast[b["id"]]["faction"])
            )
    return -len(cast), len(empty(data, cast, "essential")), moved, len(empty(data, cast, "wanted")), float(cost)


def empty(data, cast, need):
    return [role["id"] for role in data["roles"] if role["need"] == need and role not in cast.values()]


def with_only(data, rules):
    """The problem with no quota, lock or flag but these."""
    stated = {(rule.kind, rule.faction, rule.archetype) for rule in rules}
    apart = [set(rule.players) for rule in rules if rule.involves_avoid]
    locked = {rule.players[0] for rule in rules if rule.kind is ReasonKind.LOCK}

    def quota(given, *subject):
        keeps_max = {(ReasonKind.MAXIMUM, *subject), (ReasonKind.OVER_QUOTA, *subject)} & stated
        return (
            given
            | {"min": given["min"] * ((ReasonKind.MINIMUM, *subject) in stated)}
            | ({} if keeps_max else {"max": None})
        )

    return data | {
        "factions": [quota(given, given["id"], None) for given in data["factions"]],
        "archetypes": [quota(given, None, given["id"]) for given in data["archetypes"]],
        "players": [
            p
            | {"avoid": [other for other in p["avoid"] if {p["id"], other} in apart]}
            | ({} if p["id"] in locked else {"locked": None})
            for p in data["players"]
        ],
    }


def has_answer(data):
    return any(is_valid(data, cast) for cast in every_cast(data))


def check(seed):
    data = small_problem(seed)
    solution = solve(problem := read_problem(data), seed=seed)
    best = min((score(data, cast) for cast in every_cast(data) if is_valid(data, cast)), default=None)
    assert solution.proven, seed
    if best is None:
        assert solution.cast is None, seed
        assert not has_answer(with_only(data, solution.clashes)), seed
        return "no answer"
    roles = {role["id"]: role for role in data["roles"]}
    cast = {player: roles[role] for player, role in solution.cast.items()}
    assert is_valid(data, cast), seed
    assert score(data, cast)[::2] == pytest.approx((-len(cast), solution.moved, solution.cost), rel=1e-12), seed
    assert list(solution.unplayed) == empty(data, cast, "essential") + empty(data, cast, "wanted"), seed
    seating = Seating(problem, solution.cast)
    for role, why in solution.unplayed.items():
        assert why.reason.kind is not ReasonKind.UNFILLED, seed
        assert why.reason.kind is why_unplayed(seating, problem.role[role], problem.players).reason.kind, seed
    assert score(data, cast) == pytest.approx(best, rel=1e-12), seed
    assert solution.bound == solution.cost
    assert solution.uncast.keys() == {player["id"] for player in data["players"]} - cast.keys()
    assert all(why.obstacles or why.reason.kind is ReasonKind.NO_ROLES for why in solution.uncast.values()), seed
    return "some uncast" if solution.uncast else "all cast"


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 450, 150))
def test_solver_finds_the_best_cast_or_rules_that_really_clash(first):
    assert {check(seed) for seed in range(first, first + 150)} == {"no answer", "some uncast", "all cast"}


@pytest.mark.slow
def test_every_rule_named_in_a_searched_clash_is_needed():
    searched = 0
    for data in map(small_problem, range(1000, 1400)):
        clashes = solve(read_problem(data), seconds=None).clashes
        if clashes and clashes[-1].kind is ReasonKind.SEATS_AND_LIMITS:
            searched += 1
            for spare in clashes[:-1]:
                assert has_answer(with_only(data, [rule for rule in clashes if rule != spare]))
    assert searched >= 4


def test_hard_rule_check_passes_exactly_the_valid_casts():
    verdicts = Counter()
    for data in map(small_problem, range(40)):
        problem = read_problem(data)
        for cast in every_cast(data):
            verdicts[valid := is_valid(data, cast)] += 1
            assert valid == (not violations(problem, {player: role["id"] for player, role in cast.items()}))
    assert min(verdicts[True], verdicts[False]) > 100
