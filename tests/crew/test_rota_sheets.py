from datetime import date, time
from io import BytesIO

import openpyxl
import pytest
from bs4 import BeautifulSoup

from larp.accounts.models import HOST
from larp.crew import duties
from larp.crew.rota import Rota
from larp.foundation.errors import Refused
from larp.recasting.consent_changes import raise_flags
from larp.transfer.rota.cells import day_in, split_hours
from larp.transfer.rota.importing import import_rota, plan_import
from larp.transfer.sheets import Corrections, File
from tests.support import crew, make
from tests.support.forms import PageForm

ROTA = [("Kitchen", 18 * 60, 20 * 60, ["Ada Fenn", "Björn Oake"]), ("Door", 47 * 60, 50 * 60, ["Ada Fenn"])]
SHAPES = {
    "a row a shift": 'Shift,Day,Start,End,Who\nKitchen,Friday,18:00,20:00,"Ada Fenn, Björn Oake"\n'
    "Door,Sat,23:00,2:00,ada fenn",
    "a row a person": "Name;Task;Date;Time\nAda Fenn;Kitchen;5/6/2099;6-8pm\nOake, Bjorn;Kitchen;;6-8pm\n"
    "Ada Fenn;Door;6 June;23-02",
    "a grid": "Time,Kitchen,Door\nFriday,,\n18.00 – 20.00,Ada Fenn & Björn Oake,-\nSaturday,,\n2300-0200,,Ada Fenn",
    "German": "Schicht,Von,Bis,Helfer 1,Helfer 2\nKitchen,Fr 18:00,20:00,Ada Fenn,Björn Oake\n"
    "Door,Sa 23 Uhr,2 Uhr,Ada Fenn,?",
}


@pytest.fixture
def event(app):
    made = crew.event()
    for name in ("Ada Fenn", "Björn Oake", "Cal Moss"):
        make.registration(made, name)
    return made


def as_file(content):
    return File("rota", content.encode() if isinstance(content, str) else content)


def planned(event, content, **answers):
    return plan_import(HOST, event, as_file(content), Corrections(answers=answers))


def imported(event, content, **answers):
    digest = planned(event, content, **answers).digest
    return import_rota(HOST, event, as_file(content), Corrections(answers=answers), digest)


def rota_of(event):
    return [(each.name, each.starts, each.ends, crew.names_on(each)) for each in Rota(event).shifts]


def workbook():
    book, saved = openpyxl.Workbook(), BytesIO()
    book.active.append(["Our rota"])
    book.active.append(["Job", "Date", "From", "To", "Crew"])
    book.active.append(["Kitchen", date(2099, 6, 5), time(18), time(20), "Ada Fenn\nBjörn Oake"])
    book.active.append(["Door", date(2099, 6, 6), time(23), time(2), "Ada Fenn"])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("shape", [*SHAPES, "a workbook"])
def test_each_shape_of_sheet_gives_the_same_rota_and_a_second_import_changes_nothing(event, shape):
    content = SHAPES.get(shape) or workbook()
    assert imported(event, content) == []
    assert rota_of(event) == ROTA
    assert {each.outcome for each in planned(event, content).changes} == {"same"}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("11-1pm", ("", [660, 780])),
        ("10pm to midnight", ("", [1320, 0])),
        ("18h30", ("", [1110])),
        ("2099-06-05T18:00:00", ("2099-06-05", [1080])),
        ("2099-06-06", ("2099-06-06", [0])),
        ("18:75", ("18:75", [])),
        ("after lunch", ("after lunch", [])),
    ],
)
def test_hours_are_read_as_people_write_them(cell, expected):
    assert split_hours(cell) == expected


def test_a_day_is_one_around_the_event_or_none(event):
    cells = ("Thursday", "6/5/99", "Sat 6th June", "Day 3", "dimanche", "2098-06-05", "soon")
    assert [day_in(event, each) for each in cells] == [-1, 0, 1, 2, 2, None, None]


def test_it_asks_about_a_first_name_a_namesake_and_the_small_hours(event):
    namesake = make.registration(event, "Cal Moss")
    content = "Shift,Day,Time,Who\nBar,Saturday,22-24,Ada\nWatch,Saturday,1-3,Cal Moss\nSweep,Sunday,9-10,Zed Unknown"
    answers = {"night 1 60": "2"}
    assert list(planned(event, content, **answers).sheet.questions) == [
        "who ada",
        "night 1 60",
        "who cal moss",
        "who zed unknown",
    ]
    with pytest.raises(Refused, match="Settle"):
        imported(event, content, **answers)
    ada = next(iter(planned(event, content).sheet.questions["who ada"].options))
    imported(
        event, content, **answers | {"who ada": ada, "who cal moss": str(namesake.id), "who zed unknown": "nobody"}
    )
    assert [each[1:] for each in rota_of(event)] == [
        (2760, 2880, ["Ada Fenn"]),
        (2940, 3060, ["Cal Moss"]),
        (3420, 3480, []),
    ]
    assert Rota(event).shifts[1].duties[0].registration is namesake


def test_a_later_sheet_moves_shifts_and_swaps_its_own_people_but_keeps_volunteers(event):
    imported(event, "Shift,When,Places,Who\nCook,Fri 18-19,3.0,Ada Fenn/Cal Moss\nWash,Fri 19-20,1,Cal Moss")
    duties.volunteer(make.registration(event, "Dee Hart").account, event, Rota(event).shifts[0])
    imported(event, "Shift,When,Places,Who\nCook,Fri 19-20,3,Cal Moss/Björn Oake\nWash,Fri 20-21,1,Cal Moss")
    assert rota_of(event) == [
        ("Cook", 1140, 1200, ["Cal Moss", "Dee Hart", "Björn Oake"]),
        ("Wash", 1200, 1260, ["Cal Moss"]),
    ]


def test_an_import_passes_the_checks_that_a_page_does(event):
    dee = make.registration(event, "Dee Hart")
    raise_flags(dee.account, dee, "keep-apart", "Cal Moss")
    content = "Shift,When,Who\nCook,Fri 18-20,Dee Hart/Cal Moss\nDoor,Fri 19-21,Dee Hart"
    assert [each.row for each in planned(event, content).sheet.problems] == [3]
    flagged, busy = imported(event, content)
    assert flagged.endswith("Putting Cal Moss on it is not allowed.")
    assert "Dee Hart is on another shift" in busy
    assert [each[3] for each in rota_of(event)] == [["Dee Hart"], []]


def test_the_browser_previews_a_sheet_and_then_imports_it(event, client):
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/shifts/import"
    preview = browser.post(path, data={"file": (BytesIO(workbook()), "rota.xlsx")}, follow_redirects=True)
    assert ("Import 2 shifts" in preview.text, rota_of(event)) == (True, [])
    browser.post(
        f"{path}/preview",
        data={
            **PageForm(
                BeautifulSoup(preview.text, "html.parser").select_one("form:has([name=upload])"), "", []
            ).untouched(),
            "confirm": "",
        },
    )
    assert rota_of(event) == ROTA
