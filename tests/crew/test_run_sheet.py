from dataclasses import replace
from datetime import timedelta

import icalendar
import pytest

from larp.accounts.models import HOST
from larp.crew import duties
from larp.crew.models import ShiftKind
from larp.crew.rota import Rota
from larp.crew.run_sheet import run_sheet
from larp.foundation.errors import Conflict
from larp.story import revisions, scenes
from tests.support import casting, crew, make, story
from tests.support.app import counted_queries
from tests.support.forms import form_in


def move(event, scene, **changes):
    scenes.write_scene(HOST, event, replace(revisions.details_of(scene, scenes.SceneDetails), **changes), scene)


@pytest.mark.parametrize(
    ("saturday", "clock"),
    [
        ((2099, 6, 6), ["23", "00", "01", "02", "03"]),
        ((2099, 3, 28), ["23", "00", "01", "03"]),
        ((2099, 10, 24), ["23", "00", "01", "02", "02", "03"]),
    ],
)
def test_a_night_stays_with_its_evening_and_is_as_long_as_the_clocks_make_it(app, client, saturday, clock):
    event = crew.event(saturday)
    ada = make.registration(event)
    duties.volunteer(ada.account, event, crew.shift(event, "Fire watch", 23, 28))
    [day] = run_sheet(HOST, event).days
    assert [f"{line.at:%H}" for line in day.lines] == clock
    assert sum(line.clocks_change for line in day.lines) == (len(clock) != 5)
    file = client(ada.account).get(f"/events/{event.slug}/me/schedule.ics").data
    [entry] = icalendar.Calendar.from_ical(file).walk("VEVENT")
    assert entry["dtend"].dt - entry["dtstart"].dt == timedelta(hours=len(clock))


def test_what_happens_at_once_in_one_place_stands_side_by_side_and_what_outlasts_the_night_goes_on(app):
    event = crew.event()
    crew.shift(event, "Cook", 18, 20, place="Kitchen")
    crew.shift(event, "Wash", 19, 21, place="kitchen")
    crew.shift(event, "Watch", 28, 32, place="Gate")
    first, second = run_sheet(HOST, event).days
    assert first.places == [("Gate", 1), ("Kitchen", 2)]
    assert sum(cell.rows for line in first.lines for cell in line.cells) == 3 * len(first.lines)
    assert [(cell.entry.title, cell.continues) for cell in second.lines[0].cells] == [("Watch", True)]


@pytest.mark.slow
def test_moving_a_scene_tells_its_cast_and_parts_and_shows_the_clash_that_it_makes(app, run_jobs):
    event = crew.event()
    ada, ben, cal = (casting.player(event, name) for name in ("Ada Fenn", "Ben Oake", "Cal Moss"))
    cast = casting.publish(event)
    scene, draft = story.scene(event, "The cellar", cast[ada]), story.scene(event, "Unsaid", cast[cal], released=False)
    for shift in (crew.part(event, scene_id=scene.id), crew.shift(event, "Door", 22, 23, places=2)):
        duties.volunteer(ben.account, event, shift)
    assert run_sheet(HOST, event).clashes == []
    move(event, scene, briefing="Only new words")
    move(event, scene, starts=22 * 60)
    move(event, draft, starts=20 * 60)
    run_jobs()
    told = [
        [body.partition(" has moved")[0] for body in crew.mail_to(each.account) if "has moved" in body]
        for each in (ada, ben, cal)
    ]
    assert told == [["“The cellar”"], ["“The torturer”"], []]
    sheet = run_sheet(HOST, event)
    assert [each.shared for each in sheet.clashes] == [["Ben Oake"]]
    assert [shift.name for _entry, shift in sheet.short] == ["Door"]
    with pytest.raises(Conflict, match="crew parts"):
        scenes.remove_scene(HOST, event, scene)


def test_the_kitchen_sees_when_a_scene_is_but_not_what_it_is(app, client):
    event = crew.event()
    crew.part(event, "The traitor", scene_id=story.scene(event, "The betrayal", place="Cellar").id)
    crew.shift(event, "Supper", kind=ShiftKind.MEAL)
    for role, expected in {"director": [True] * 4, "kitchen": [True, True, False, False]}.items():
        text = client(make.staff(event, role)).get(f"/events/{event.slug}/run-sheet").text
        assert [each in text for each in ("Cellar", "Supper", "The betrayal", "The traitor")] == expected


def test_a_shift_typed_in_may_end_after_midnight_and_a_stale_tab_does_not_undo_a_change(app, client):
    event = crew.event()
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/shifts"
    browser.post(f"{path}/new", data=form_in(browser.get(f"{path}/new"), name="Watch", at="23:00", until="02:00"))
    [shift] = Rota(event).shifts
    assert (shift.starts, shift.ends) == (23 * 60, 26 * 60)
    stale = browser.get(edit := f"{path}/{shift.id}/edit")
    assert browser.post(edit, data=form_in(stale, until="03:00")).status_code == 303
    assert browser.post(edit, data=form_in(stale, place="Gate")).status_code == 422
    assert shift.ends == 27 * 60


def test_the_pages_make_as_many_queries_for_a_long_rota_as_for_a_short_one(app, client):
    event, counts = crew.event(), []
    browser = client(make.staff(event, "organiser", "caster"))
    for hours in (range(2), range(2, 7)):
        for hour in hours:
            part = crew.part(event, scene_id=story.scene(event, "Riot", starts=hour * 60).id, content={"gore": 1})
            duties.volunteer(casting.player(event).account, event, part)
        with counted_queries() as statements:
            for page in ("shifts", "run-sheet", "shifts/schedules"):
                assert browser.get(f"/events/{event.slug}/{page}").status_code == 200
        counts.append(len(statements))
    assert counts[0] == counts[1]
