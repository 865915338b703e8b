"""Whatever a reader is given, it refuses plainly, or gives something that the rest of the product can use."""

import contextlib
import csv
import io
import json

import pytest

import rules
from larp.accounts.models import HOST
from larp.casting import solver
from larp.characters import import_export, reviews, starting
from larp.database import session
from larp.foundation.errors import Refused
from larp.transfer.roles.exporting import role_table
from larp.transfer.roles.importing import import_roles
from tests.support import casting, make, role_files, transfer
from tests.support.app import on_both_databases
from tests.support.fuzzing import ODD, case, cases, spoiled
from tests.support.live import ROOT

CHARACTERS = [json.loads(line)["character"] for line in (ROOT / "tests/rules/cases.jsonl").read_text().splitlines()]
CASTING = {
    "factions": [{"id": "plebs", "min": 1, "max": 3}],
    "archetypes": [{"id": "poet", "max": 2}],
    "roles": [
        {"id": "ovid", "faction": "plebs", "archetype": "poet", "content": {"gore": 1}, "ties": ["crowd"]},
        {"id": "crowd", "faction": "senate", "archetype": "poet", "seats": 3},
    ],
    "players": [
        {"id": "a", "roles": ["ovid"], "limits": {"gore": 2}, "with": ["b"], "weight": 2, "locked": "ovid"},
        {"id": "b", "factions": [["plebs", "senate"]], "with": ["a"], "avoid": ["c"], "current": "crowd"},
        {"id": "c", "archetypes": ["poet"], "never": ["plebs"]},
    ],
}


def outcomes(count, refusal, attempt):
    seen = set()
    for seed, chance in cases(count):
        with case(seed):
            try:
                attempt(chance)
                seen.add("read")
            except refusal as error:
                seen.add("refused" if str(error) else "refused without a cause")
    return seen


def spoiled_sheet(rows, chance):
    rows = [list(row) for row in rows]
    for _ in range(chance.randint(1, 6)):
        row, stranger = chance.choice(rows), chance.choice(chance.choice(rows))
        row[chance.randrange(len(row))] = chance.choice([stranger, str(chance.choice(ODD)).replace("\ud800", "|")])
    return transfer.as_csv(*rows)


def test_a_spoiled_pack_is_refused_or_can_be_played():
    def play(chance):
        pack = rules.builtin_pack(chance.choice(rules.builtin_ids()))
        genre = rules.genre_from_pack(rules.parse_pack(json.dumps(spoiled(pack, chance)).encode()))
        creation = genre.new_creation({}, seed=1)
        genre.judge_creation(creation)
        sheet = genre.replay(creation, [rules.Entry(rules.EntryKind.AWARD, 20)])
        assert all((genre.builder.steps(creation), genre.view(sheet), genre.reference(), genre.offers(sheet)))

    assert outcomes(30, rules.BadInput, play) == {"read", "refused"}


def test_a_spoiled_character_file_is_refused_or_judged():
    def judge(chance):
        report = rules.check_file(json.dumps(spoiled(chance.choice(CHARACTERS), chance)))
        json.dumps(report.to_json(), allow_nan=False)
        assert report.sheet is None or report.genre.view(report.sheet)

    assert outcomes(400, rules.BadInput, judge) == {"read", "refused"}


def test_a_spoiled_casting_file_is_refused_or_solved():
    def solve(chance):
        problem = solver.parse_problem(json.dumps(spoiled(CASTING, chance)).encode())
        list(solver.doubts(problem))
        assert json.loads(json.dumps(solver.solve(problem, seconds=None).as_json(), allow_nan=False))["proven"]

    assert outcomes(200, solver.MalformedProblem, solve) == {"read", "refused"}


@contextlib.contextmanager
def undone():
    session.commit()
    try:
        yield
        session.flush()
    finally:
        session.rollback()


@on_both_databases
def test_a_spoiled_character_file_is_refused_or_stored(app):
    def store(chance):
        with undone():
            import_export.import_into(director, character, json.dumps(spoiled(chance.choice(romans), chance)).encode())
            reviews.submit(director, character)

    event = make.event()
    director, romans = make.staff(event, "director"), [each for each in CHARACTERS if each["genre"] == event.genre.id]
    character = starting.start_for_staff(director, event, "lead")
    assert outcomes(20, Refused, store) == {"read", "refused"}


@pytest.mark.slow
@on_both_databases
def test_spoiled_sheets_of_people_and_roles_are_refused_or_stored(app):
    def store(chance):
        with undone():
            if chance.random() < 0.5:
                transfer.imported(event, spoiled_sheet(people, chance))
            else:
                import_roles(HOST, role_files.planned(event, spoiled_sheet(roles, chance)))

    event, source = make.event(), make.event()
    casting.tie(source, casting.written_role(source, "Cato"), casting.written_role(source, "Fulvia"), "Wed", {})
    headers, rows = role_table(HOST, source)
    roles = [headers, *rows[:4]]
    people = list(csv.reader(io.StringIO((transfer.SAMPLES / "weekend-120.csv").read_text("utf-8-sig"))))[:4]
    assert "read" in outcomes(8, Refused, store)
