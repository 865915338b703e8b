"""Sheets that invite a wrong guess, imported and exported again."""

import json
from pathlib import Path

import pytest

from larp.accounts.models import HOST
from larp.foundation.errors import Refused
from larp.registration.questions import questions_of
from larp.transfer import undoing
from larp.transfer.roster_export import roster_table
from larp.transfer.signup_import import ImportBlocked
from tests.support import make
from tests.support.transfer import as_csv, imported, roster

SHEETS = Path(__file__).parent / "hard-signups"
EXPECTED = json.loads((SHEETS / "expected.json").read_text("utf-8"))
# For the sheets that may be asked about, and are.
ANSWERS = {
    "avoid-playing-with.csv": {"columns": {"D": "keep-apart"}},
    "not-safe-playing-with.csv": {"columns": {"E": "keep-apart"}},
    "two-people-one-address.csv": {"answers": {"Row 3": "tom@example.org"}},
}


@pytest.fixture
def event(app):
    return make.event()


def exported(event):
    return json.loads(roster_table(HOST, event, restricted=True).as_file("json"))["people"]


@pytest.mark.slow
@pytest.mark.parametrize("name", EXPECTED)
def test_each_hard_sheet_gives_the_right_people_and_asks_only_once(event, name):
    expected, said = EXPECTED[name], ANSWERS.get(name, {})
    if options := expected.get("options"):
        said = {f"{options[0][2:]}s": dict(each.split("=") for each in options[1::2])}
    if said:
        with pytest.raises(ImportBlocked):
            imported(event, SHEETS / name)
        assert roster(event) == {}
    imported(event, SHEETS / name, **said)
    people = zip(exported(event), expected["people"], strict=True)
    assert [{key: person[key] for key in wanted} for person, wanted in people] == expected["people"]
    assert imported(event, SHEETS / name).record is None


@pytest.mark.parametrize("choice", ["new:basics", "new:wishes", "new:calibration", "diet", "archetypes"])
def test_names_of_other_people_cannot_be_filed_where_more_staff_read_them(event, choice):
    with pytest.raises(Refused, match=r"“Red flag”.*only as"):
        imported(event, SHEETS / "colour-flags.csv", columns={"Red flag": choice})


def test_a_remembered_correction_does_not_hold_for_a_later_file_that_names_people(event):
    imported(event, "Name,Email,Notes\nIda Marsh,ida@example.org,arrives late\n", columns={"Notes": "new:basics"})
    with pytest.raises(ImportBlocked, match="Notes"):
        imported(event, "Name,Email,Notes\nTom Reed,tom@example.org,I am afraid of Ida Marsh\n")


def test_undoing_forgets_what_was_said_about_the_file(event):
    file = "Name,Email,Gore,Flag,Shirt\nIda Marsh,ida@example.org,1,Zebulon Quill,M\n"
    result = imported(event, file, columns={"Flag": "play-with", "Shirt": "new:basics"}, answers={"1": "fine"})
    undoing.undo(HOST, result.record)
    with pytest.raises(ImportBlocked) as blocked:
        imported(event, file)
    assert ([each.column for each in blocked.value.problems], questions_of(event)) == (["Flag", "Gore"], [])


def test_a_second_file_cannot_turn_someone_into_another_person(event):
    imported(event, "Name,Email\nIda Marsh,ida@example.org\n")
    second = "Name,Email\nTom Reed,ida@example.org\n"
    with pytest.raises(ImportBlocked, match="Ida Marsh is already here"):
        imported(event, second)
    imported(event, second, answers={"Row 2": "tom@example.org"})
    imported(event, "Name,Email\nIda Stone,ida@example.org\n", answers={"Row 2": "same-person"})
    assert [each.name for each in roster(event).values()] == ["Ida Stone", "Tom Reed"]


def test_limits_that_are_no_topic_add_up_and_reach_casters_but_not_organisers(event):
    for limit in ("Spiders", "Clowns; gore", "Spiders"):
        imported(event, f"Name,Email,Hard limits\nIda Marsh,ida@example.org,{limit}\n")
    (ida,) = exported(event)
    assert (ida["comfort"], [each["answer"] for each in ida["answers"]]) == ({"gore": "no"}, ["Spiders\nClowns; gore"])
    files = [roster_table(make.staff(event, role), event, restricted=True) for role in ("caster", "organiser")]
    assert [b"Spiders" in each.as_file("csv") for each in files] == [True, False]


@pytest.mark.parametrize(
    ("header", "most"), [("Pronouns", 200), ("Phone", 200), ("Emergency contact", 200), ("Diet", 20_000)]
)
def test_an_answer_is_no_longer_than_the_form_allows(event, header, most):
    def file(length):
        return as_csv(["Name", "Email", header], ["Ida", "ida@example.org", "x" * length])

    with pytest.raises(ImportBlocked, match=f"Row 2, {header}: .* at most {most}"):
        imported(event, file(most + 1))
    assert imported(event, file(most)).record.added == 1


def test_a_letter_under_a_heap_of_accents_stops_its_row(event):
    with pytest.raises(ImportBlocked, match=r"Row 2, Diet: .*too many accents"):
        imported(event, "Name,Email,Diet\nIda,ida@example.org,a" + "\u0301" * 500)


@pytest.mark.parametrize("header", ["No-go players", "Anyone who is a hard no?", "People who are off limits"])
def test_strangers_under_a_title_about_people_are_never_filed_as_limits(event, header):
    with pytest.raises(ImportBlocked, match="other people"):
        imported(event, f"Name,Email,{header}\nIda Marsh,ida@example.org,Zebulon Quill\n")
