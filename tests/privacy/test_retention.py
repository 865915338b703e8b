from dataclasses import fields, replace
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.consent import calibration
from larp.database import session
from larp.event_lifecycle import creating, editing
from larp.events.campaigns import EventDetails
from larp.events.rights import Privacy
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.jobs.models import Job
from larp.privacy import retention
from larp.registration import answers
from larp.story.reading import own_story
from tests.support import casting, make, registration, story, transfer
from tests.support.app import on_both_databases
from tests.support.consent import calibrate, flag
from tests.support.printing import placed
from tests.support.world import MARKERS, marker, markers_by_file, markers_by_table
from worker import sweeper

HEALTH = {"health", "emergency", "askedhealth", "surveyedhealth"}


def details_of(event, **changes):
    return replace(EventDetails(**{each.name: getattr(event, each.name) for each in fields(EventDetails)}), **changes)


def held():
    return set().union(*markers_by_table().values(), *markers_by_file().values())


@pytest.fixture
def after(wait, run_jobs):
    """after(event, days=30) moves the clock to that long after its end, and runs what is scheduled."""

    def move(event, **interval):
        wait(seconds=(event.ends_at + timedelta(**interval) - clock.now()).total_seconds())
        sweeper.schedule()
        run_jobs()
        session.expire_all()

    return move


@pytest.mark.slow
@on_both_databases
def test_health_goes_after_30_days_and_limits_after_90_and_nothing_else(world, after):
    event = world.event
    after(event, days=30, hours=-2)
    assert held() == MARKERS.keys()

    # A late import leaves the answer that it replaced, for an undo.
    for told in (marker("health"), "Nothing"):
        transfer.imported(event, f"Name,Email,Medical conditions\nQuintus Late,late@example.org,{told}\n")
    assert "health" in markers_by_table()["imported_person"]
    after(event, days=30)
    assert held() == MARKERS.keys() - HEALTH

    after(event, days=90, hours=-2)
    assert calibration.read(HOST, world.player).answers["torture"] == "off-screen"
    after(event, days=90)
    assert held() == MARKERS.keys() - HEALTH - {"askedcalibration"}
    assert calibration.read(HOST, world.player).answers == {}

    flag(world.fellow, "Somebody Else")
    assert session.scalar(sa.select(Job.id).filter_by(task="cast.inspect", state="queued")) is None


@pytest.mark.slow
def test_what_a_player_keeps_stays_until_they_have_answered_for_the_next_event(app, client, after):
    event = make.event()
    keeper, other = (casting.player(event, health="Asthma") for _each in range(2))
    asked = [registration.question(event, kind, privacy=kind) for kind in (Privacy.HEALTH, Privacy.CALIBRATION)]
    answers.file_answers(HOST, event, {each: dict.fromkeys(asked, "Something") for each in (keeper, other)})
    browser = client(keeper.account)
    browser.post(f"/events/{event.slug}/me/keeping", data={"health": "y", "calibration": "y"})
    assert browser.get(f"/events/{event.slug}/me").text.count("Kept for the next event") == 2

    def left(player):
        return player.health, bool(calibration.read(HOST, player).answers), len(answers.own_answers(player))

    after(event, days=400)
    assert (left(keeper), left(other)) == (("Asthma", True, 2), ("", False, 0))

    calibrate(make.registration(make.event(event.campaign), person=keeper.account, submitted_at=clock.now()), gore="no")
    after(event, days=401)
    assert left(keeper) == ("", False, 0)


@pytest.mark.slow
def test_an_organiser_changes_the_periods_and_a_clone_keeps_them(app, client, after):
    event = make.event()
    player = casting.player(event, health="Asthma")
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/set-up/keeping"
    for bad in ("0", "731", "soon", ""):
        assert browser.post(path, data={"health_days": bad, "calibration_days": 7}).status_code == 422
    assert browser.post(path, data={"health_days": 60, "calibration_days": 7}).status_code == 303

    after(event, days=45)
    assert (player.health, calibration.read(HOST, player).answers) == ("Asthma", {})
    clone = creating.clone_event(HOST, event, details_of(event, slug="next-run"))
    assert (clone.health_days, clone.calibration_days) == (60, 7)


@pytest.mark.slow
def test_a_run_with_nothing_to_erase_does_not_rewrite_the_database(app, after):
    event = make.event()
    casting.player(event, health="Asthma")
    after(event, days=100)
    retention.forget_expired()
    assert len(session.scalars(sa.select(Job).filter_by(task="privacy.clear-remnants")).all()) == 1


def test_a_slip_in_the_year_cannot_erase_everyones_answers(app):
    event = make.event()
    make.registration(event)
    year = timedelta(days=365)
    with pytest.raises(Conflict, match="Check the year"):
        editing.edit_event(
            HOST, event, details_of(event, starts_at=event.starts_at - year, ends_at=event.ends_at - year)
        )


@pytest.mark.slow
def test_erasing_limits_takes_away_no_released_story_and_shows_none_that_was_withheld(app, after):
    event = make.event()
    ada, bo = placed(event, "Ada Quill"), placed(event, "Bo Marsh")
    for each in (ada, bo):
        calibrate(each.registration, gore="fine", romance="fine")
    story.page(event, "The arena", content={"gore": 3})
    story.page(event, "The feast", content={"romance": 1})
    story.tie(event, ada, bo, "Lovers", content={"romance": 2})
    story.scene(event, "The tryst", ada, bo, content={"romance": 2})
    story.scene(event, "The pit", ada, bo, content={"gore": 2})
    calibrate(bo.registration, gore="no")

    def stories():
        told = [own_story(HOST, each.registration) for each in (ada, bo)]
        return [([p.title for p in s.pages], [t.text for t in s.ties], [c.scene.title for c in s.calls]) for s in told]

    before = stories()
    assert before == [
        (["The arena", "The feast"], ["Lovers"], ["The tryst"]),
        (["The feast"], ["Lovers"], ["The tryst"]),
    ]
    for days in (91, 92):
        after(event, days=days)
        assert (any(calibration.answers_of(event).values()), stories()) == (False, before)
