import json

from openpyxl import load_workbook

from larp.database import session
from larp.registration.models import Status
from tests.support import make
from tests.support.transfer import SAMPLES, roster

EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def test_the_commands_try_a_file_import_it_once_and_export_it(larp, tmp_path):
    event = make.event(slug="saturnalia")
    session.commit()
    importing = ("import", SAMPLES / "kept-by-hand.xlsx", "--event", "saturnalia")

    tried = json.loads(larp(*importing, "--dry-run", "--json").stdout)
    assert [{key: person[key] for key in EXPECTED[0]} for person in tried["people"]] == EXPECTED
    assert (tried["problems"], roster(event)) == ([], {})

    assert larp(*importing).stdout.startswith("14 people: 14 confirmed.")
    assert {each.status for each in roster(event).values()} == {Status.CONFIRMED}

    larp("export", "--event", "saturnalia", "--out", tmp_path / "roster.xlsx")
    headers, *rows = load_workbook(tmp_path / "roster.xlsx").active.values
    assert [row[0] for row in rows] == [person["name"] for person in EXPECTED]
    assert not [header for header in headers if "Comfort" in header or "medic" in header]


def test_a_long_import_or_export_says_how_far_it_has_got(larp, tmp_path):
    make.event(slug="saturnalia")
    session.commit()
    file = tmp_path / "people.csv"
    file.write_text("Name,Email\n" + "".join(f"Person {n},p{n}@example.org\n" for n in range(500)))
    tried = larp("import", file, "--event", "saturnalia", "--dry-run", "--json")
    assert "Rows read: 500" in tried.stderr
    assert len(json.loads(tried.stdout)["people"]) == 500
    larp("import", file, "--event", "saturnalia", "--no-mail")
    assert "Writing 500 people" in larp("export", "--event", "saturnalia", "--out", tmp_path / "out.csv").stderr


def test_a_refusal_names_the_file_the_place_and_the_way_on(larp, tmp_path):
    event = make.event(slug="saturnalia")
    session.commit()
    file = tmp_path / "people.csv"
    file.write_text("Wer,Email,Born\nJo,jo@example.org,01/02/1990\n")
    importing = ("import", file, "--event", "saturnalia", "--column", "wer=name")

    refused = larp(*importing, "--json", check=False)
    assert refused.returncode == 1
    assert all(part in refused.stderr for part in (str(file), "Row 2, Born", "--dates day-first"))
    assert [(each["row"], each["column"]) for each in json.loads(refused.stdout)["problems"]] == [(2, "Born")]

    larp(*importing, "--dates", "month-first")
    assert str(roster(event)["jo"].born) == "1990-01-02"


def test_a_question_exits_with_1_and_names_the_options_that_settle_it(larp, tmp_path):
    event = make.event(slug="saturnalia")
    session.commit()
    file = tmp_path / "people.csv"
    file.write_text("Name,Email,Gore,Red flag\nIda Marsh,ida@example.org,1,Tom Reed\nTom Reed,ida@example.org,5,\n")
    importing = ("import", file, "--event", "saturnalia", "--json")

    asked = larp(*importing, check=False)
    messages = " ".join(each["message"] for each in json.loads(asked.stdout)["problems"])
    assert (asked.returncode, roster(event)) == (1, {})
    for option in ("--column 'Red flag=", "--answer '1=", "--answer '5=", "--answer 'Row 3="):
        assert option in messages
        assert option in asked.stderr

    answers = ("--answer", "1=no", "--answer", "5=Want it", "--answer", "Row 3=tom@example.org")
    people = json.loads(larp(*importing, "--column", "Red flag=keep-apart", *answers).stdout)["people"]
    assert [each["comfort"] for each in people] == [{"gore": "no"}, {"gore": "want"}]
