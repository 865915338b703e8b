import io
import re
from pathlib import Path

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.consent import calibration, flags
from larp.database import session
from larp.registration.questions import questions_of
from larp.transfer import uploads
from larp.transfer.models import Upload
from tests.support import make
from tests.support.live import PHONE
from tests.support.transfer import as_csv, roster

SECRETS = as_csv(
    ["Name", "Email", "Comfort [Gore]", "Keep apart", "Medical notes", "Anything else?", "Spiders", "Diet"],
    ["Jo", "jo@example.org", "marker-1", "marker-2", "marker-3", "marker-4", "Off-screen only", "Vegan"],
    ["Al", "al@example.org", "", "", "", "", "", "marker-5", "shifted"],
)


@pytest.fixture
def event(app):
    return make.event(slug="saturnalia")


@pytest.fixture
def organiser(event, client):
    return client(make.staff(event, "organiser"))


def upload(browser, content):
    file = {"file": (io.BytesIO(content), "people.csv")}
    return browser.post("/events/saturnalia/import", data=file, follow_redirects=True)


def test_an_organiser_uploads_corrects_imports_exports_and_undoes(event, browse, tmp_path):
    file = tmp_path / "Anmeldungen.csv"
    file.write_text("Wer;E-Mail;Geburtsdatum;Shirt\nŁucja;l@example.org;01.02.1990;XL\nAl;al;03.04.1991;S\n", "utf-8")
    page = browse(make.staff(event, "organiser"), device=PHONE)
    page.goto("/events/saturnalia/import")
    page.get_by_label("Spreadsheet").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("No column of names was found")).to_be_visible()

    page.get_by_label("Wer").select_option(label="Name")
    page.get_by_label("Shirt").select_option("new:basics")
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_label("1 February").check()
    page.get_by_role("button", name="Use these answers").click()
    expect(page.get_by_role("row", name="Łucja")).to_contain_text("1990-02-01")

    page.get_by_role("button", name="Import 1 person").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 3, E-Mail")
    page.get_by_label("Leave out the row").check()
    page.get_by_role("button", name="Import 1 person").click()
    expect(page.get_by_text("Imported: 1 new")).to_be_visible()
    assert ([each.title for each in questions_of(event)], session.scalar(sa.select(Upload))) == (["Shirt"], None)

    page.goto("/events/saturnalia/export")
    page.get_by_label("CSV").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert re.search("Łucja,l@example.org,Confirmed.*,XL", Path(download.value.path()).read_text("utf-8"))

    page.goto("/events/saturnalia/import")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("The import is undone")).to_be_visible()
    assert roster(event) == {}


def test_the_preview_shows_no_limits_flags_or_health_however_the_columns_are_mapped(organiser):
    shown = upload(organiser, SECRETS).text
    assert "Vegan" in shown
    for column in (2, 3, 4, 6):
        refused = organiser.post("/events/saturnalia/import/preview", data={f"column-{column}": "diet"})
        assert refused.status_code == 422
        shown += refused.text
    shown += organiser.post("/events/saturnalia/import/preview", data={"problems": ""}).text
    assert "marker" in str(SECRETS)
    assert "marker" not in shown


def test_an_upload_is_unreadable_in_the_database_and_goes_after_two_hours(organiser, wait):
    upload(organiser, SECRETS)
    assert "marker" not in str(session.execute(Upload.__table__.select()).one())
    wait(hours=3)
    assert "Upload it again" in organiser.get("/events/saturnalia/import/preview", follow_redirects=True).text
    uploads.discard_expired()
    assert session.scalar(sa.select(Upload)) is None


def test_columns_changed_since_the_preview_are_shown_before_they_are_imported(event, organiser):
    shown = re.search(r'name="shown" value="(\w+)"', upload(organiser, b"Name,Email,Town\nJo,jo@example.org,Bath").text)
    choices = {"shown": shown[1], "column-2": "name", "confirm": ""}
    assert "Your choices have changed" in organiser.post("/events/saturnalia/import/preview", data=choices).text
    assert roster(event) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"x" * (10 * 2**20 + 1), "larger than 10 MB"),
        (b"Name,Email\n" + b"a,b\n" * 20_001, "more than 20,000 rows"),
        (b"Jo,jo@example.org,marker\nAl,al@example.org,\n", "holds a person, not headers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(organiser, content, cause):
    refused = upload(organiser, content)
    assert (refused.status_code, cause in refused.text, "marker" in refused.text) == (422, True, False)


DOUBTFUL = """Name,Email,Status,Quantity,Comfort [Gore],Comfort [Romance],Red flag
Ida Marsh,ida@example.org,Paid,1,Green,Red,Zoë Bell
Tom Reed,ida@example.org,Paid,1,Green,Green,
Zoë Bell,zoe@example.org,Fizetve,1,Red,Green,
Al Roe,al@example.org,Paid,3,Green,Green,
"""


def test_every_question_about_a_file_is_answered_on_a_phone(event, browse, tmp_path):
    file = tmp_path / "people.csv"
    file.write_text(DOUBTFUL, "cp1252")
    page = browse(make.staff(event, "organiser"), device=PHONE)
    page.goto("/events/saturnalia/import")
    page.get_by_label("Spreadsheet").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import 1 person").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was imported")

    page.get_by_label("Red flag").select_option("keep-apart")
    page.get_by_label("Green", exact=True).select_option(label="Fine")
    page.get_by_label("Red", exact=True).select_option(label="No")
    page.get_by_label("Fizetve").select_option(label="Gets a place")
    page.get_by_label("Tom Reed: Their own address").fill("Tom@example.org")
    page.get_by_label("Row 5: Al Roe").select_option("one-place")
    page.get_by_role("button", name="Use these answers").click()
    page.get_by_text("Do accented letters look wrong?").click()
    for encoding, name in (("Cyrillic", "Zoл Bell"), ("Western European (Windows)", "Zoë Bell")):
        page.get_by_label("The file was saved as").select_option(label=encoding)
        page.get_by_role("button", name="Read it again").click()
        expect(page.get_by_role("rowheader", name=name)).to_be_visible()
    page.get_by_role("button", name="Import 4 people").click()
    expect(page.get_by_text("Imported: 4 new")).to_be_visible()
    people = roster(event)
    assert list(people) == ["ida", "tom", "zoe", "al"]
    assert calibration.answers_of(event)[people["ida"].id] == {"gore": "fine", "romance": "no"}
    assert flags.kept_apart(event) == {(people["ida"].id, people["zoe"].id)}


def test_a_refused_answer_loses_none_of_the_earlier_ones(organiser):
    upload(organiser, DOUBTFUL.encode())
    earlier = {"column-6": "keep-apart", "was-6": "keep-apart", "said": "6", "answer-1": "fine", "answered-1": "fine"}
    posted = earlier | {"asked": ["Green", "Row 3"], "typed-2": "tom@nowhere"}
    refused = organiser.post("/events/saturnalia/import/preview", data=posted).text
    assert all(text in refused for text in ("Row 3: That is not a mail", '"keep-apart" selected', '"fine" selected'))
