"""Crew parts keep to limits and flags, whoever gives them and whenever those change."""

from dataclasses import replace

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.consent.models import Case, CaseKind, Exclusion
from larp.crew import duties, schedules, shifts
from larp.crew.duties import DutyState
from larp.crew.rota import Rota
from larp.database import session
from larp.foundation.errors import Conflict
from larp.privacy.download import data_of
from larp.recasting.consent_changes import calibrate, raise_flags
from larp.story import revisions, scenes
from larp.story.release import release
from tests.support import casting, crew, make, story

TORTURE = {"torture:by-me": 3}


@pytest.fixture
def event(app):
    return crew.event()


def cases(kind):
    session.commit()
    return session.scalars(sa.select(Case).filter_by(kind=kind)).all()


def brief_of(person):
    return [each.text for each in schedules.own_schedule(person.account, person)]


def test_a_volunteer_gets_the_same_refusal_for_a_limit_a_silence_a_flag_and_a_full_shift(event, api_client):
    part, full = crew.part(event, content=TORTURE, places=5), crew.shift(event, "Door", 10, 11)
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    assert all(duties.volunteer(ada.account, event, each) for each in (part, full))
    tries = [(casting.player(event, limits={"torture": "ask"}), part), (make.registration(event), part)]
    tries += [(ben, part), (ben, part), (ben, full)]
    answers = [api_client(who.account).post(f"/api/v1/shifts/{shift.id}/volunteers") for who, shift in tries]
    assert {(each.status_code, each.json["detail"]) for each in answers} == {(409, str(duties.NO_PLACE))}
    assert crew.names_on(part) == ["Ada Fenn"]
    [logged] = cases(CaseKind.REFUSED_MOVE)
    assert "Ada Fenn, Ben Oake" in logged.text
    assert "Ada Fenn" not in repr(data_of(ben.account))


def test_a_part_has_its_scenes_content_and_meets_its_cast_and_its_other_parts(event):
    ada = casting.player(event, "Ada Fenn")
    scene = story.scene(event, "The cellar", casting.publish(event)[ada], content={"gore": 2})
    torturer, victim = (crew.part(event, name, scene_id=scene.id, places=3) for name in ("Torturer", "Victim"))
    ben, cal, dee = (casting.player(event, name) for name in ("Ben Oake", "Cal Moss", "Dee Hart"))
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    raise_flags(cal.account, cal, "keep-apart", "Dee Hart")
    squeamish = casting.player(event, limits={"gore": "off-screen"})
    tries = [(ben, torturer), (squeamish, torturer), (cal, victim), (dee, torturer)]
    assert [duties.volunteer(who.account, event, part) for who, part in tries] == [False, False, True, False]
    with pytest.raises(Conflict, match="in a scene"):
        duties.volunteer(ada.account, event, victim)


def test_a_directors_choice_waits_whether_it_fits_or_not_and_a_caster_releases_only_what_fits(event):
    director, caster = make.staff(event, "director"), make.staff(event, "caster")
    part = crew.part(event, content=TORTURE, places=2, brief="Heat the irons")
    ada, ben = casting.player(event), casting.player(event, limits={"torture": "no"})
    assert {duties.assign(director, event, part, each) for each in (ada, ben)} == {DutyState.WAITING}
    assert set(duties.states_of(director, Rota(event)).values()) == {DutyState.WAITING}
    assert (brief_of(ada), crew.mail_to(ada.account), len(crew.mail_to(caster))) == ([], [], 1)
    assert data_of(ada.account)["account"]["registrations"][0].get("shifts") is None
    assert duties.release_part(caster, event, part) == 1
    assert (brief_of(ada), brief_of(ben)) == (["Heat the irons"], [])
    assert list(duties.states_of(caster, Rota(event)).values()) == [DutyState.SETTLED, DutyState.NOT_ALLOWED]


def test_staff_are_refused_what_is_not_allowed_and_get_no_verdict_on_a_shift_of_their_own(event):
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    kitchen, part = crew.shift(event, places=3), crew.part(event, "Guard", 21, 22, places=3)
    for each in (kitchen, part):
        duties.volunteer(ben.account, event, each)
    assert duties.assign(make.staff(event, "organiser"), event, kitchen, ada) is DutyState.NOT_ALLOWED
    assert duties.assign(make.staff(event, "caster"), event, part, ada) is DutyState.NOT_ALLOWED
    make.staff(event, "organiser", "caster", person=ben.account)
    for other in (ada, casting.player(event)):
        with pytest.raises(Conflict, match="a shift that they are on"):
            duties.assign(ben.account, event, kitchen, other)
        assert duties.assign(ben.account, event, part, other) is DutyState.WAITING
    assert duties.release_part(ben.account, event, part) == 0
    assert DutyState.NOT_ALLOWED not in duties.states_of(ben.account, Rota(event)).values()


def test_a_tighter_limit_takes_the_brief_away_and_is_reported_once_where_no_cast_is_published(event, run_jobs):
    caster, ada = make.staff(event, "caster"), casting.player(event, "Ada Fenn")
    duties.volunteer(ada.account, event, crew.part(event, content=TORTURE, brief="Heat the irons"))
    run_jobs()
    assert brief_of(ada) == ["Heat the irons"]
    for answer in ("ask", "no"):
        calibrate(ada.account, ada, {"torture": answer})
        run_jobs()
    assert (brief_of(ada), schedules.crew_schedules(HOST, event)) == ([""], {ada: []})
    assert ["Ada Fenn" in each.text for each in cases(CaseKind.NOTICE)] == [True]
    assert len(crew.mail_to(caster)) == 1


def test_a_late_flag_goes_to_the_safety_team_and_neither_of_the_two_sees_any_change(event, run_jobs):
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    part = crew.part(event, places=2, brief="Stand guard")
    for each in (ada, ben):
        duties.volunteer(each.account, event, part)
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    run_jobs()
    [notice] = cases(CaseKind.NOTICE)
    assert ben.account_id in session.scalars(sa.select(Exclusion.account_id).filter_by(case_id=notice.id)).all()
    assert brief_of(ada) == brief_of(ben) == ["Stand guard"]
    duties.take_off(make.staff(event, "safety"), event, part, ben.id)
    assert crew.names_on(part) == ["Ada Fenn"]


@pytest.mark.parametrize("added_to", ["part", "scene"])
def test_content_that_a_director_adds_waits_for_a_caster_though_it_fits(event, run_jobs, added_to):
    director, caster, ada = make.staff(event, "director"), make.staff(event, "caster"), casting.player(event)
    scene = story.scene(event, "The cellar")
    part = crew.part(event, scene_id=scene.id, brief="Ask questions")
    duties.volunteer(ada.account, event, part)
    run_jobs()
    if added_to == "part":
        shifts.edit_shifts(director, event, {part: replace(shifts.details_of(part), content=TORTURE)})
    else:
        plan = replace(revisions.details_of(scene, scenes.SceneDetails), content={"torture": 3})
        scenes.write_scene(director, event, plan, scene)
    run_jobs()
    assert (brief_of(ada), len(crew.mail_to(caster))) == ([""], 1)
    duties.release_part(caster, event, part)
    assert brief_of(ada) == ["Ask questions"]


@pytest.mark.parametrize("flagged", [True, False])
def test_an_organiser_cannot_learn_who_flagged_them_by_joining_that_persons_shift(event, client, flagged):
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    if flagged:
        raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    make.staff(event, "organiser", person=ben.account)
    kitchen, door = crew.shift(event, places=2), crew.shift(event, "Door", 21, 22, places=2)
    assert {duties.assign(ben.account, event, each, ada) for each in (kitchen, door)} == {DutyState.SETTLED}
    assert duties.assign(ben.account, event, kitchen, ben) is DutyState.WAITING
    for _twice in range(2):
        answer = client(ben.account).post(f"/events/{event.slug}/me/shifts/{door.id}", follow_redirects=True)
        assert "your place waits" in answer.text
    assert brief_of(ben) == []
    assert duties.release_part(make.staff(event, "safety"), event, door) == (0 if flagged else 1)


def test_a_part_with_someone_on_it_is_not_moved_into_a_scene_unchecked(event):
    ada, part, scene = casting.player(event), crew.part(event), story.scene(event, "The cellar")
    moved = {part: replace(shifts.details_of(part), scene_id=scene.id)}
    duties.volunteer(ada.account, event, part)
    with pytest.raises(Conflict, match="not been checked"):
        shifts.edit_shifts(HOST, event, moved)
    duties.take_off(HOST, event, part, ada.id)
    shifts.edit_shifts(HOST, event, moved)
    assert part.scene is scene


def test_a_scene_is_not_released_to_someone_who_is_kept_apart_from_the_holder_of_its_part(event):
    ada = casting.player(event, "Ada Fenn")
    role, ben = casting.publish(event)[ada], casting.player(event, "Ben Oake")
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    scene = story.scene(event, "The cellar", released=False)
    part = crew.part(event, scene_id=scene.id)
    assert duties.volunteer(ben.account, event, part)
    plan = replace(revisions.details_of(scene, scenes.SceneDetails), character_ids=[role.character_id])
    scenes.write_scene(HOST, event, plan, scene)
    assert release(HOST, event, [scene]) == [scene]
    duties.take_off(HOST, event, part, ben.id)
    assert release(HOST, event, [scene]) == []


@pytest.mark.parametrize("cause", ["limit", "flag"])
def test_the_torturer_is_not_sent_to_a_scene_that_its_victim_has_been_spared(event, wait, cause):
    ada = casting.player(event, "Ada Fenn")
    scene = story.scene(event, "The cellar", casting.publish(event)[ada], content={"torture": 3}, briefing="Irons")
    ben = casting.player(event, "Ben Oake")
    duties.volunteer(ben.account, event, crew.part(event, scene_id=scene.id))
    assert (brief_of(ben), len(schedules.crew_schedules(HOST, event)[ben])) == (["Irons"], 1)
    if cause == "limit":
        calibrate(ada.account, ada, {"torture": "no"})
    else:
        wait(minutes=1)
        raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
        # At once, it would tell Ben of the flag, and Ada that it matched.
        assert brief_of(ada) == brief_of(ben) == ["Irons"]
    assert schedules.crew_schedules(HOST, event) == {ben: []}
    wait(days=2)
    assert (brief_of(ada), brief_of(ben)) == ([], [""])
