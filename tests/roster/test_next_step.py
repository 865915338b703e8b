"""What the dashboard leads with."""

import re

import pytest

from larp.accounts.models import HOST
from larp.casting import solver_runs
from larp.database import session
from larp.events.models import EventState
from tests.support import casting, make


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def next_for(event, client):
    def next_for(*roles):
        browser = client(make.staff(event, *roles))
        page = browser.get(f"/events/{event.slug}/dashboard").text
        url, title = re.search(r'class="card linked next">.+?<a href="(.+?)">(.+?)</a>', page, re.S).groups()
        assert browser.get(url).status_code == 200
        return title.replace("&#39;", "'")

    return next_for


def test_an_organiser_is_led_from_set_up_to_the_next_event(event, next_for, wait):
    event.state = EventState.DRAFT
    assert next_for("organiser") == "Finish setting up"
    event.state = EventState.OPEN
    assert next_for("organiser") == "Share the event's page"
    casting.player(event)
    assert next_for("organiser") == "Choose a caster"
    assert next_for("organiser", "caster") == "Make a trial cast"
    session.commit()
    solver_runs.new_draft(HOST, event)
    assert next_for("caster") == "Review and publish the cast"
    casting.publish(event)
    assert next_for("organiser") == "Print the packets"
    wait(days=30)
    assert next_for("organiser") == "Open the scanner"
    wait(days=5)
    assert next_for("organiser") == "Close the event"
    event.state = EventState.PLAYED
    assert next_for("organiser") == "Plan the next one"


def test_other_staff_are_led_to_their_own_work(next_for):
    assert [next_for(role) for role in ("safety", "medic", "kitchen", "director")] == [
        "Look at the safety desk",
        "Read the medic's list",
        "Read the kitchen's list",
        "Write the story",
    ]
    # Someone who is only on the door goes straight to its desk.
    assert next_for("door", "director") == "Open the scanner"
