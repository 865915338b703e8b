"""The menus, and the order of a player's own page."""

import re
from datetime import timedelta

import pytest

from larp.checkin import scans
from larp.checkin.acts import ActOrigin
from larp.database import session
from larp.events.models import EventState
from larp.foundation import clock
from tests.support import make
from tests.support.door import guest, qr_of


@pytest.fixture
def event(app):
    return make.event()


def links_on(browser, path):
    return set(re.findall(r'href="([^"]+)"', browser.get(path).text))


def test_a_lone_organiser_is_shown_the_roles_that_nobody_has_and_takes_one(event, client):
    organiser = make.staff(event, "organiser")
    browser, staff_page = client(organiser), f"/events/{event.slug}/set-up/staff"
    make.registration(event)
    assert "Casting needs the Caster role" in browser.get(f"/events/{event.slug}/dashboard").text
    assert "no cast can be made" in browser.get(staff_page).text
    assert re.findall(r'"hidden" name="roles" value="(\w+)">', browser.get(staff_page).text) == [
        "caster",
        "safety",
        "medic",
    ]
    after = browser.post(staff_page, data={"email": organiser.email, "roles": "caster"}, follow_redirects=True).text
    assert "now in your menu" in after
    assert "no cast can be made" not in after
    assert f'href="/events/{event.slug}/casting"' in after


def test_the_menu_leads_to_the_campaign_and_to_ones_own_page_only_where_they_would_open(event, client):
    dashboard, campaign = f"/events/{event.slug}/dashboard", f"/campaigns/{event.campaign.slug}"
    ways = {campaign, f"{campaign}/genres", f"/events/{event.slug}/me"}
    founder, helper = make.staff(event, "organiser", whole_campaign=True), make.staff(event, "organiser")
    make.registration(event, person=helper)
    assert links_on(client(founder), dashboard) & ways == {campaign, f"{campaign}/genres"}
    assert links_on(client(helper), dashboard) & ways == {f"/events/{event.slug}/me"}
    assert dashboard in links_on(client(founder), f"{campaign}/genres")


def open_groups(browser, path):
    beside = browser.get(path).text.partition('class="menu beside"')[2].partition("<main")[0]
    return [each.strip() for each in re.findall(r'<details open>\s*<summary class="menu-heading">([^<]+)', beside)]


def test_the_menu_opens_only_the_stage_that_is_due(event, client, wait):
    browser, dashboard = client(make.staff(event, "organiser", "caster")), f"/events/{event.slug}/dashboard"
    event.state = EventState.DRAFT
    session.commit()
    assert open_groups(browser, dashboard) == ["Before sign-up"]
    event.state, event.deadline = EventState.OPEN, clock.now() + timedelta(days=1)
    session.commit()
    assert open_groups(browser, dashboard) == ["During sign-up"]
    for days, due in ((2, "Casting"), (22, "Get ready"), (6, "At the event"), (10, "Afterwards")):
        wait(days=days)
        assert open_groups(client(make.staff(event, "organiser")), dashboard) == [due]


def test_the_menu_opens_where_one_is_instead_and_a_short_one_folds_nothing(event, client):
    organiser = client(make.staff(event, "organiser"))
    assert open_groups(organiser, f"/events/{event.slug}/roles/quotas") == ["Casting"]
    assert open_groups(organiser, f"/events/{event.slug}/who-sees-what") == ["During sign-up"]
    cook = client(make.staff(event, "kitchen"))
    assert "At the event" in open_groups(cook, f"/events/{event.slug}/dashboard")


def test_a_players_page_leads_with_the_ticket_on_arrival_and_the_alert_in_play(event, client, wait):
    player = guest(event)

    def first_card():
        return re.search(r"<h2>(.+?)</h2>", client(player.account).get(f"/events/{event.slug}/me").text)[1]

    assert first_card() == "Your place"
    wait(days=29, hours=12)
    assert first_card() == "Your ticket"
    scans.scan(make.staff(event, "door"), event, qr_of(player), ActOrigin("first"))
    assert first_card() == "If a scene goes too far"
