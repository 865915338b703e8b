import time
from dataclasses import replace

import pytest

from larp.accounts.models import HOST, Account
from larp.cli.demo import campaign
from larp.crew import duties, shifts
from larp.crew.models import Shift
from larp.crew.rota import Rota
from larp.database import session
from larp.event_lifecycle.adding_runs import add_run
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails, event_named
from larp.events.features import turn_feature
from larp.events.models import Event, EventFeature
from larp.foundation.errors import Conflict
from larp.jobs.progress import ignore_progress
from larp.privacy.download import data_of
from larp.privacy.erasure import erase
from larp.registration.lookup import confirmed
from larp.signup.cancelling import cancel
from tests.support import crew, make, story
from tests.support.app import on_both_databases


@pytest.fixture
def event(app):
    return crew.event()


def race_for_the_last_place(event, at_once):
    kitchen = crew.shift(event)
    ids = event.id, kitchen.id, [make.registration(event).account_id for _ in range(8)]

    def volunteer(number):
        return duties.volunteer(
            session.get(Account, ids[2][number]), session.get(Event, ids[0]), session.get(Shift, ids[1])
        )

    return at_once(8, volunteer).count(True), len(crew.names_on(kitchen))


@on_both_databases
def test_the_last_place_goes_to_exactly_one_of_those_who_race_for_it(event, at_once):
    assert race_for_the_last_place(event, at_once) == (1, 1)


@on_both_databases
def test_the_same_race_without_the_lock_gives_it_more_than_once(event, at_once, monkeypatch):
    def read_then_linger(event):
        rota = Rota(event)
        time.sleep(1)
        return rota

    monkeypatch.setattr(duties, "lock", lambda row: row)
    monkeypatch.setattr(duties, "Rota", read_then_linger)
    assert race_for_the_last_place(event, at_once)[1] > 1


def test_the_api_gives_a_place_once_and_never_two_at_one_time(event, api_client):
    kitchen, door, later = crew.shift(event), crew.shift(event, "Door", 19, 21), crew.shift(event, "Bar", 20, 22)
    crew.shift(event, "Keys", takes_volunteers=False)
    ada, ben = (api_client(make.registration(event).account) for _ in range(2))

    def ask(who, shift):
        return who.post(f"/api/v1/shifts/{shift.id}/volunteers").status_code

    assert [ask(ada, each) for each in (kitchen, kitchen, door, later)] == [201, 409, 409, 201]
    assert ask(ben, kitchen) == 409
    listed = ben.get(f"/api/v1/events/{event.slug}/shifts").json["items"]
    assert [(each["name"], each["places"], each["taken"]) for each in listed] == [
        ("Kitchen", 1, 1),
        ("Door", 1, 0),
        ("Bar", 1, 1),
    ]
    assert ada.delete(f"/api/v1/shifts/{kitchen.id}/volunteers").status_code == 204
    assert ask(ben, kitchen) == 201
    assert ask(api_client(make.registration(event, status="waiting").account), door) == 403


def test_a_released_scene_keeps_its_people_off_a_shift(event):
    ada, kitchen = make.registration(event), crew.shift(event)
    ada.ticket_type.plays = False
    story.scene(event, "The gate", crew_ids=[ada.id])
    with pytest.raises(Conflict, match="in a scene"):
        duties.volunteer(ada.account, event, kitchen)


def test_a_shift_cannot_move_onto_another_of_its_people_and_tells_them_when_it_does_move(event):
    ada, kitchen, door = make.registration(event, "Ada Fenn"), crew.shift(event), crew.shift(event, "Door", 20, 22)
    for each in (kitchen, door):
        duties.volunteer(ada.account, event, each)
    session.commit()
    with pytest.raises(Conflict, match="Ada Fenn in two places"):
        shifts.edit_shifts(HOST, event, {door: replace(shifts.details_of(door), starts=19 * 60)})
    session.rollback()
    for _ in range(2):
        shifts.edit_shifts(HOST, event, {door: replace(shifts.details_of(door), starts=21 * 60)})
    [told] = crew.mail_to(ada.account)
    assert "“Door” has moved to" in told
    assert "21:00–22:00" in told


@pytest.mark.parametrize("leave", [lambda each: cancel(each.account, each), lambda each: erase(each.account)])
def test_cancelling_or_erasing_frees_their_shifts(event, leave):
    ada, kitchen = make.registration(event, "Ada Fenn"), crew.shift(event)
    duties.volunteer(ada.account, event, kitchen)
    assert data_of(ada.account)["account"]["registrations"][0]["shifts"][0]["shift"] == "Kitchen"
    leave(ada)
    assert crew.names_on(kitchen) == []


@pytest.mark.parametrize("copy", [clone_event, add_run])
def test_a_copy_of_the_event_has_the_rota_with_its_own_scenes_and_nobody_on_it(event, copy):
    scene = story.scene(event, "The cellar")
    duties.volunteer(make.registration(event).account, event, crew.part(event, scene_id=scene.id))
    details = EventDetails(**{key: getattr(event, key) for key in EventDetails.__dataclass_fields__})
    other = copy(HOST, event, replace(details, slug="again", name="Again"))
    [part] = Rota(other).shifts
    assert (part.name, part.duties, part.scene.event_id) == ("The torturer", [], other.id)


def test_shifts_stay_out_of_sight_until_they_are_turned_on(event, client):
    ada = make.registration(event)
    duties.volunteer(ada.account, event, crew.shift(event, "Peeling"))
    browser, base = client(make.staff(event, "organiser", person=ada.account)), f"/events/{event.slug}"
    for is_on in (True, False):
        turn_feature(HOST, event, EventFeature.SHIFTS, on=is_on)
        own = browser.get(f"{base}/me").text
        assert ("Peeling" in own, f"{base}/run-sheet" in own) == (is_on, is_on)
        assert browser.get(f"{base}/shifts").status_code == (200 if is_on else 404)


@pytest.mark.slow
def test_the_demo_has_one_last_place_which_each_player_could_take(app):
    campaign.create(6, ignore_progress)
    event = event_named("ides-of-march")
    [shift] = [each for each in Rota(event).shifts if each.free == 1]
    taken = []
    for player in session.scalars(confirmed(event)).all():
        taken.append(duties.volunteer(player.account, event, shift))
        duties.withdraw(player.account, event, shift)
    assert taken == [True] * 6
