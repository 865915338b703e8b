"""What a solve promises beyond the best cost: ties, stopping early, and saying why."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.casting_problems import TOPICS, TWISTS, after_dropouts, generate, twisted
from larp.casting.solver import (
    CastingProblem,
    Player,
    ReasonKind,
    SolverNeed,
    SolverQuota,
    SolverRole,
    read_problem,
    solve,
    time_limit,
    violations,
)

CASES = Path(__file__).parent / "cases"


def case(name):
    return json.loads((CASES / f"casting-{name}.json").read_text())


@pytest.mark.parametrize("name", ["120", "120-recast", "120-written", "120-written-recast", "300", "1000"])
def test_reference_file_is_proven_at_its_optimum(name):
    data = case(name)
    optimum = data.pop("optimum")
    solution = solve(read_problem(data), seconds=None)
    assert len(solution.unplayed) == sum(optimum.pop("unplayed", {}).values())
    assert {"cast": len(solution.cast), "moved": solution.moved, "cost": solution.cost} == optimum
    assert (solution.proven, solution.bound) == (True, optimum["cost"])


@pytest.mark.slow
@pytest.mark.parametrize("twist", TWISTS)
def test_seed_never_changes_how_good_a_hard_cast_is(twist):
    problem = read_problem(twisted(generate(75, "mixed", 1), twist, 2))
    one, other = (solve(problem, seconds=None, seed=seed) for seed in (1, 2))
    assert (one.proven, other.proven) == (True, True)
    assert (len(one.cast), one.moved, one.cost) == (len(other.cast), other.moved, other.cost)


def test_order_of_the_file_does_not_change_the_cast():
    data = case("120")
    first = solve(read_problem(data)).cast
    for key in ("players", "roles", "factions"):
        random.Random(1).shuffle(data[key])
    assert solve(read_problem(data)).cast == first


def test_seed_decides_who_gets_a_role_that_three_want_equally():
    problem = CastingProblem(
        [SolverRole("lead", "f", "a")], [Player(id_, roles=["lead"]) for id_ in ("abel", "mira", "zed")]
    )
    wins = Counter(winner for seed in range(60) for winner in solve(problem, seed=seed).cast)
    assert len(wins) == 3
    assert min(wins.values()) >= 10


def test_recast_leaves_a_valid_cast_alone_and_moves_few_after_dropouts():
    data = generate(60, "written", 3)
    cast = solve(read_problem(data)).cast
    settled = data | {"players": [player | {"current": cast.get(player["id"])} for player in data["players"]]}
    assert solve(read_problem(settled), seed=9).cast == cast
    assert solve(read_problem(after_dropouts(data, cast, 1))).moved <= 4


def test_thirds_add_up_exactly():
    players = [Player(f"p{n}", roles=["none"], weight=1 / 3) for n in range(3)]
    assert solve(CastingProblem([SolverRole("r", "f", "a", seats=3)], players)).cost == 1


def test_with_no_time_at_all_the_cast_is_valid_and_marked_unproven():
    problem = read_problem(case("300"))
    solution = solve(problem, seconds=0)
    assert not violations(problem, solution.cast)
    assert not solution.proven
    assert len(solution.cast) > 290
    assert 0 < solution.bound < 2984 < solution.cost


def test_search_stops_at_its_first_look_at_the_clock_after_the_limit(monkeypatch):
    now, reports = [0.0], []
    monkeypatch.setattr(time_limit, "monotonic", lambda: now[0])

    def pass_time(report):
        reports.append(report)
        now[0] += 100

    monkeypatch.setattr(time_limit, "POLL_SECONDS", 0)
    solution = solve(read_problem(case("300")), seconds=950, progress=pass_time)
    assert (len(reports), solution.proven, solution.cancelled) == (10, False, False)
    assert solution.cost <= reports[0].cost


def test_cancelled_solve_says_so_and_keeps_its_cast():
    solution = solve(read_problem(case("120")), cancelled=lambda: True)
    assert (solution.cancelled, solution.proven, bool(solution.cast)) == (True, False, True)


@pytest.mark.parametrize(
    ("role", "quotas", "stranger", "ending"),
    [
        (SolverRole("r", "f", "a"), [], Player("q"), "Add a seat to r."),
        (
            SolverRole("r", "f", "a", 2),
            [SolverQuota("f", max=1)],
            Player("q"),
            "Raise the maximum of the faction f to 2.",
        ),
        (
            SolverRole("r", "f", "a", 2, {"gore": 3}),
            [],
            Player("q", limits={"gore": 1}),
            "Rewrite r with gore at 1 or less.",
        ),
        (
            SolverRole("r", "f", "a", 2),
            [],
            Player("q", never=["a"]),
            "refused the Archetype a. Add a role that q can play.",
        ),
        (SolverRole("r", "f", "a", 2), [], Player("q", avoid=["held"]), "is not allowed. Add a role that q can play."),
    ],
)
def test_player_left_out_is_given_the_nearest_fix_and_nobody_else_is_named(role, quotas, stranger, ending):
    result = solve(CastingProblem([role], [Player("held", limits={"gore": 3}, locked="r"), stranger], quotas)).as_json()
    assert result["cast"] == {"held": "r"}
    assert result["uncast"]["q"].endswith(ending)
    assert "held" not in result["uncast"]["q"]


@pytest.mark.parametrize(
    ("player", "quotas", "why"),
    [
        (Player("p", limits={"gore": 1}), [], "limit of 1 set by p. Rewrite lead with gore at 1 or less."),
        (Player("p", limits={"gore": 2}, never=["court"]), [], "The nearest is p. p refused the faction court."),
        (Player("p", limits={"gore": 2}, locked="extra"), [], "p is locked to extra. Unlock p."),
        (
            Player("p", limits={"gore": 2}),
            [SolverQuota("court", max=0)],
            "Raise the maximum of the faction court to 1.",
        ),
        (Player("p", limits={"gore": 2}), [SolverQuota("town", min=1)], "Lower the minimum of the faction town to 0."),
        (
            Player("p", limits={"gore": 2}, current="extra"),
            [],
            "p already had extra, and as few as possible are moved.",
        ),
    ],
)
def test_empty_role_is_given_the_nearest_player_and_what_holds_them_back(player, quotas, why):
    roles = [
        SolverRole("lead", "court", "a", content={"gore": 2}, need=SolverNeed.WANTED),
        SolverRole("extra", "town", "a"),
    ]
    unplayed = solve(CastingProblem(roles, [player], quotas)).as_json()["unplayed"]
    assert list(unplayed) == ["lead"]
    assert unplayed["lead"].endswith(why)


def test_empty_role_blames_a_full_quota_and_not_the_player_who_fills_it():
    roles = [SolverRole(id_, "court", "a", need=SolverNeed.WANTED) for id_ in ("king", "queen")] + [
        SolverRole("extra", "town", "a")
    ]
    [why] = (
        solve(CastingProblem(roles, [Player("p"), Player("q")], [SolverQuota("court", max=1)]))
        .as_json()["unplayed"]
        .values()
    )
    assert why.endswith("Raise the maximum of the faction court to 2.")


def test_empty_role_does_not_say_from_whom_its_nearest_player_is_kept():
    roles = [
        SolverRole("lead", "court", "a", need=SolverNeed.ESSENTIAL),
        SolverRole("page", "court", "a"),
        SolverRole("extra", "town", "a"),
    ]
    players = [Player("held", locked="page", never=["lead"]), Player("p", avoid=["held"])]
    why = solve(CastingProblem(roles, players)).as_json()["unplayed"]["lead"]
    assert why == "Nobody who fits lead is free to take it. The nearest is p. This placement is not allowed."


def test_clash_in_a_full_event_names_only_the_quota_and_the_pair_at_fault():
    data = case("120")
    quota, players = data["factions"][1], data["players"]
    for number, player in enumerate(players):
        player |= {"avoid": [], "limits": dict.fromkeys(TOPICS, 3), "never": [] if number < quota["min"] else ["f1"]}
    players[0]["avoid"], players[2]["avoid"] = ["p1"], ["p100"]
    solution = solve(read_problem(data))
    named = [(reason.kind, reason.faction, reason.players) for reason in solution.clashes[:-1]]
    assert named == [(ReasonKind.MINIMUM, "f1", ()), (ReasonKind.KEPT_APART, None, ("p0", "p1"))]
    assert solution.clash_involves_avoid
