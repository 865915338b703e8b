"""Problems too big for brute force, and tangled enough that the relaxation alone does not settle them."""

import random

import pytest

from benchmarks.casting_plain import PlainProgram
from benchmarks.casting_problems import generate, twisted
from larp.casting.solver import branching, read_problem, search, solve, time_limit


def tangled_problem(seed):
    rng = random.Random(seed)
    data = generate(rng.randint(8, 14), rng.choice(["written", "open", "mixed"]), seed, rng.choice([-0.2, 0.1, 0.4]))
    roles, ids = data["roles"], [player["id"] for player in data["players"]]
    for role in roles:
        role["faction"] = rng.choice(["f0", "f1", "f2"])
    data["factions"] = [{"id": f"f{n}", "min": rng.randint(0, 2), "max": rng.randint(3, 6)} for n in range(3)]
    data["archetypes"] = [{"id": role["archetype"], "min": 1, "max": 2} for role in roles[:1]]
    weights, recast = rng.choice([[1], [1, 2], [0.5, 1.25, 0], [1 / 3, 1]]), rng.random() < 0.3
    for player in data["players"]:
        player["avoid"] = rng.sample(ids, rng.randint(0, 2))
        player["with"] = rng.sample(ids, len(ids) // 2)
        player["weight"] = rng.choice(weights)
        player["current"] = rng.choice(roles)["id"] if recast else None
    if seed % 3:
        data = twisted(data, "story", seed) | {"apart": rng.choice(["faction", "ties"])}
    return read_problem(data)


def outcome(problem, result):
    if result["cast"] is None:
        return None
    empty = sorted(problem.role[role].need for role in result["unplayed"])
    return len(result["cast"]), empty, result["moved"], round(result["cost"], 6)


def check(seed, monkeypatch):
    problem = tangled_problem(seed)
    expected = outcome(problem, PlainProgram(problem).solve(600))
    assert outcome(problem, solve(problem).as_json()) == expected, seed
    with monkeypatch.context() as patch:
        patch.setattr(search, "EFFORTS", [(1, 1_000_000)])
        assert outcome(problem, solve(problem, seed=1).as_json()) == expected, seed
        patch.setattr(search, "EFFORTS", [(1, 0), (1_000_000, 1_000_000)])
        patch.setattr(branching, "FEW_CIRCLES", 0)
        assert outcome(problem, solve(problem, seed=2).as_json()) == expected, seed


@pytest.mark.slow
def test_branching_and_the_final_integer_program_both_match_the_plain_program(monkeypatch):
    for seed in range(9):
        check(seed, monkeypatch)


@pytest.mark.parametrize("seed", range(3))
def test_bound_holds_wherever_the_search_is_stopped(seed, monkeypatch):
    monkeypatch.setattr(time_limit, "POLL_SECONDS", 0)
    problem, reports = tangled_problem(seed), []
    best = solve(problem, progress=reports.append)
    counts = len(best.cast), best.moved, len(best.unplayed)
    comparable = [report for report in reports if (report.cast, report.moved, report.unplayed) == counts]
    assert any(report.bound > 0 for report in comparable)
    assert all(report.bound <= best.cost <= report.cost + 1e-9 for report in comparable)
