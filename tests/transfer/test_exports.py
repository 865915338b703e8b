import csv
import io
import json

import pytest
import sqlalchemy as sa
from openpyxl import load_workbook

from larp.accounts.models import HOST
from larp.audit.models import AuditEntry
from larp.database import session
from larp.events.rights import Privacy
from larp.registration import payments
from larp.registration.form_models import QuestionKind
from larp.registration.models import Registration, Status, TicketType
from larp.registration.questions import OptionDetails, QuestionDetails, add_question
from larp.transfer.roster_export import FORMATS, roster_table
from tests.support import make
from tests.support.app import counted_queries
from tests.support.transfer import SAMPLES, as_csv, imported, roster

AWKWARD = {
    "Name": '=HYPERLINK("x")',
    "Email": "jo@example.org",
    "Born": "1990-02-01",
    "Phone": "+44 7700 900123",
    "Dietary needs": "-nuts;=1+1\nNone",
    "Access needs": "@ramp",
    "Anything the medic should know?": "marker-health",
    "Factions you would not play": "Slaves",
    "Comfort [Torture]": "Fine",
    "Comfort [Torture: done to me]": "No",
    "Safety concern": "marker-flag",
    "Status": "On the waiting list",
}


def event_with_questions():
    event = make.event(capacity=14)
    options = [OptionDetails("Hut; shared"), OptionDetails("Tent")]
    for title, kind in (("Phone", QuestionKind.SHORT_TEXT), ("Bed", QuestionKind.RANKING), ("Bed", QuestionKind.DATE)):
        add_question(HOST, event, QuestionDetails(title=title, privacy=Privacy.DIET, kind=kind, options=options))
    return event


@pytest.fixture
def event(app):
    event = event_with_questions()
    imported(event, SAMPLES / "forms-download.csv")
    own = ["0123", "Tent; Hut; shared", "2027-03-04"]
    assert imported(event, as_csv([*AWKWARD, "Phone", "Bed", "Bed"], [*AWKWARD.values(), *own])).plan.problems == []
    return event


@pytest.mark.parametrize("restricted", [False, True])
@pytest.mark.parametrize("kind", FORMATS)
def test_an_export_imports_again_unchanged_here_and_into_an_empty_event(event, kind, restricted):
    exported = roster_table(HOST, event, restricted=restricted)
    again = imported(event, exported.as_file(kind))
    assert (again.record, again.plan.problems) == (None, [])

    empty = event_with_questions()
    assert imported(empty, exported.as_file(kind)).plan.problems == []
    copy = roster_table(HOST, empty, restricted=restricted)
    reference = copy.headers.index("Reference")
    assert copy.headers == exported.headers
    for row, original in zip(copy.rows, exported.rows, strict=True):
        assert [index for index, cell in enumerate(row) if cell != original[index]] == [reference]
    assert exported.headers[-3:] == ["Phone (2)", "Bed", "Bed (2)"]
    assert exported.rows[-1][-3:] == ["0123", "Tent; Hut; shared", "2027-03-04"]


def test_no_cell_is_a_live_formula(event):
    exported = roster_table(HOST, event, restricted=True)
    sheet = load_workbook(io.BytesIO(exported.as_file("xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} <= {"s", "d", "n"}
    assert sheet.cell(sheet.max_row, 1).value == AWKWARD["Name"]
    for separator in ",;":
        rows = csv.reader(io.StringIO(exported.as_file("csv").decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize(
    ("role", "sees", "logged"),
    [
        ("organiser", {"jo@example.org", "-nuts", "@ramp", "Slaves"}, set()),
        ("director", {"Slaves"}, set()),
        ("caster", {"@ramp", "Slaves", "Ask me first"}, {"read.calibration"}),
        ("safety", {"jo@example.org", "Ask me first", "marker-flag"}, {"read.calibration", "read.flags"}),
        ("medic", {"jo@example.org", "-nuts", "@ramp", "marker-health"}, {"read.health"}),
        ("kitchen", {"-nuts"}, set()),
        ("door", set(), set()),
    ],
)
def test_each_role_exports_only_what_it_may_read_and_restricted_reading_is_logged(event, role, sees, logged):
    member, secrets = make.staff(event, role), {"Ask me first", "marker-flag", "marker-health"}

    def found(**options):
        text = roster_table(member, event, **options).as_file("csv").decode()
        return {each for each in ("jo@example.org", "-nuts", "@ramp", "Slaves", *secrets) if each in text}

    assert (found(), found(restricted=True)) == (sees - secrets, sees)
    readings = sa.select(AuditEntry.action).filter_by(actor_id=member.id).where(AuditEntry.action.startswith("read."))
    assert set(session.scalars(readings)) == logged


def test_a_flag_is_not_in_the_export_of_the_person_it_names(event):
    assert b"marker-flag" in roster_table(make.staff(event, "safety"), event, restricted=True).as_file("json")
    named = make.staff(event, "safety", person=make.account("marker-flag"))
    assert b"marker-flag" not in roster_table(named, event, restricted=True).as_file("json")


def test_conditions_choose_the_people_and_more_people_cost_no_more_queries(event):
    roster_table(HOST, event)
    with counted_queries() as for_all:
        everyone = roster_table(HOST, event, restricted=True).rows
    with counted_queries() as for_one:
        one = roster_table(HOST, event, Registration.phone != "", restricted=True).rows
    assert (len(everyone), len(one), len(for_all)) == (15, 1, len(for_one))


@pytest.mark.parametrize("role", ["organiser", "caster", "safety", "medic", "kitchen", "door"])
def test_every_column_is_either_in_the_file_or_named_as_withheld(event, role):
    exported, whole = roster_table(make.staff(event, role), event), roster_table(HOST, event, restricted=True)
    assert set(exported.headers).isdisjoint(exported.withheld)
    assert set(whole.headers) - {*exported.headers, *exported.withheld} == {"Comfort [Torture: to me]"}
    assert json.loads(exported.as_file("json"))["withheld"] == exported.withheld
    _title, *listed = load_workbook(io.BytesIO(exported.as_file("xlsx")))["Withheld columns"].values
    assert ([header for (header,) in listed], whole.withheld) == (exported.withheld, [])


def test_unfinished_sign_ups_are_left_out_unless_asked_for(event):
    roster(event)["jo"].status = Status.DRAFT
    assert [len(roster_table(HOST, event, unfinished=asked).people) for asked in (False, True)] == [14, 15]


def test_an_export_has_each_persons_reference_and_what_is_left_to_pay(event):
    session.scalars(sa.select(TicketType).filter_by(event_id=event.id)).one().price = 18500
    first = next(iter(roster(event).values()))
    payments.record_payment(HOST, first, 6000)
    person = json.loads(roster_table(HOST, event).as_file("json"))["people"][0]
    money = [person[key] for key in ("reference", "amount_due", "amount_paid", "left_to_pay")]
    assert money == [payments.reference_of(first.id), 185, 60, 125]
