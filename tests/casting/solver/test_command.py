"""`larp cast solve`, and the files that it refuses."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from larp.cli import main

ROLE = {"id": "r", "faction": "f", "archetype": "a"}
ROOT = Path(__file__).parents[3]


@pytest.fixture
def run(tmp_path):
    def run(content, *options):
        file = tmp_path / "event.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner().invoke(main, ["cast", "solve", str(file), *options], catch_exceptions=False)

    return run


def one_player(**fields):
    return {"roles": [ROLE], "players": [{"id": "p", **fields}]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cast_is_printed_as_json(run, encoding):
    result = run(json.dumps(one_player(id="Zoë", name="ignored"), ensure_ascii=False).encode(encoding))
    expected = {"cast": {"Zoë": "r"}, "uncast": {}, "unplayed": {}, "moved": 0, "cost": 0, "bound": 0, "proven": True}
    assert (result.exit_code, json.loads(result.stdout), result.stderr) == (0, expected, "")


def test_same_file_gives_the_same_cast_in_every_process():
    command = [sys.executable, "-m", "larp", "cast", "solve", "tests/casting/solver/cases/casting-120.json"]
    one, other = (subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": n}) for n in "12")
    assert one == other
    assert json.loads(one)["cost"] == 966


def test_locks_that_clash_exit_1_and_are_named(run):
    result = run({"roles": [ROLE], "players": [{"id": "p", "locked": "r"}, {"id": "q", "locked": "r"}, {"id": "x"}]})
    reasons = ["p is locked to r.", "q is locked to r.", "r has room for 1, not 2."]
    assert (result.exit_code, json.loads(result.stdout)) == (1, {"cast": None, "reasons": reasons, "proven": True})


def test_likely_slip_is_a_warning(run):
    result = run(one_player(never=["sentaor"]))
    assert result.exit_code == 0
    assert 'players[0] ("p").never: there is no role, faction or Archetype "sentaor"' in result.stderr


@pytest.mark.parametrize("seconds", ["-1", "nan", "soon"])
def test_impossible_time_limit_is_wrong_usage(run, seconds):
    assert run(one_player(), "--seconds", seconds).exit_code == 2


REFUSED = [
    (b"", "the file: is empty"),
    (b'{"players": [\n{"id": }]}', "line 2, column 8: not JSON"),
    (b'{"players": [{"id": "Zo\xeb"}]}', "line 1: not UTF-8"),
    (b"[" * 100_000, "nested too deeply"),
    (b'{"players": [{"id": "p", "avoid": [], "avoid": []}]}', 'id "p": "avoid" is given twice'),
    ([], "the file: should be an object"),
    ({"roles": []}, '"players" is missing'),
    ({"roles": [ROLE, ROLE], "players": []}, 'roles[1] ("r"): duplicate id'),
    ({"roles": [{"id": "r"}], "players": []}, 'roles[0] ("r"): "faction" is missing'),
    ({"roles": [ROLE | {"seats": -1}], "players": []}, ".seats: should be greater than or equal to 0, found -1"),
    ({"roles": [ROLE | {"ties": ["x"]}], "players": []}, '.ties: there is no role "x"'),
    ({"roles": [ROLE | {"need": "vital"}], "players": []}, ".need: should be 'essential', 'wanted' or 'optional'"),
    (one_player() | {"apart": ["ties"]}, "apart: should be 'faction' or 'ties', found a list"),
    (one_player(wants="gore"), ".wants: should be a valid list"),
    (one_player(limits={"gore": 4}), ".limits.gore: should be less than or equal to 3, found 4"),
    (one_player(weight=float("nan")), ".weight: should be a finite number"),
    (one_player(locked="x"), '.locked: there is no role "x"'),
    (one_player(avoid=["x"]), '.avoid: there is no player "x"'),
    (one_player(avoids=["p"]), 'did you mean "avoid"?'),
    (one_player(roles=[[["r"]]]), ".roles[0][0]: should be a valid string, found a list"),
    ({"roles": [], "players": [{}] * 10_001}, "players: should have at most 10000 items"),
    ({"roles": [{}] * 10_001, "players": []}, "roles: should have at most 10000 items"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_malformed_file_is_refused_with_the_place_and_the_cause(run, content, message):
    result = run(content)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "event.json: " in line
    assert message in line
