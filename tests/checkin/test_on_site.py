"""Who is on site, whichever news reaches the server first."""

from datetime import timedelta
from itertools import count, permutations

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.checkin import door_log
from larp.checkin.models import DoorAct
from larp.database import session
from larp.foundation import clock
from larp.privacy.erasure import erase
from larp.registration import payments
from larp.signup.cancelling import cancel
from tests.support import make, printing
from tests.support.app import on_both_databases
from tests.support.door import Phone, code_of, guest, on_site, qr_of


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def phone(client, event):
    return Phone(client(make.staff(event, "door")), event)


@pytest.fixture
def api(api_client, event):
    """api("scans", code, minutes) sends one that happened that many minutes from the start of the test."""
    script, nonces, start = api_client(make.staff(event, "organiser")), count(), clock.now()

    def send(route, code, minutes=None, **more):
        at = {} if minutes is None else {"scanned_at": (start + timedelta(minutes=minutes)).isoformat()}
        body = {"code": code, "nonce": next(nonces)} | at | more
        return script.post(f"/api/v1/events/{event.slug}/{route}", json=body).json

    def roster():
        people = script.get(f"/api/v1/events/{event.slug}/roster").json["items"]
        return [(each["checked_in"], each["on_site"]) for each in people]

    send.roster = roster
    return send


def troubles(event):
    session.commit()
    return [act.trouble for act in session.scalars(door_log.list_troubles(HOST, event))]


def evacuation_list(phone):
    return phone.browser.get(phone.path).text.partition('class="roll"')[2].partition("</ul>")[0]


@pytest.mark.slow
@on_both_databases
@pytest.mark.parametrize("start", [-200_000, -60, -1.5, 40_000], ids=["months ago", "today", "around now", "to come"])
def test_the_latest_arrival_or_departure_counts_in_every_order(api, event, start):
    story = [("scans", start), ("departures", start + 1), ("scans", start + 2)]
    orders = [*permutations(story), *permutations(story[:2])]
    for number, order in enumerate(orders):
        code = qr_of(guest(event, f"Guest {number}"))
        for route, minutes in order:
            api(route, code, minutes)
    assert api.roster() == [(True, len(order) == 3) for order in orders]
    assert troubles(event) == []


def test_a_fast_clock_does_not_outrank_what_happens_next(api, event):
    code = qr_of(guest(event))
    api("departures", code, 500_000)
    assert api("scans", code)["result"] == "admitted"
    assert api.roster() == [(True, True)]


def test_a_departure_sent_again_changes_nothing_and_a_strangers_names_nobody(api, event):
    code = qr_of(guest(event, "Zoë"))
    api("scans", code, nonce="1")
    assert api("departures", code, nonce="1") == {"result": "checked-out", "name": "Zoë"}
    assert api.roster() == [(True, False)]
    assert api("scans", code, nonce="2")["result"] == "admitted"
    assert api("departures", code, nonce="1") == {"result": "checked-out", "name": "Zoë"}
    assert api.roster() == [(True, True)]
    assert api("departures", qr_of(guest(make.event()))) == {"result": "wrong-event"}
    assert api("departures", "nothing") == {"result": "unknown"}


def test_a_late_scan_of_a_ticket_that_was_good_at_the_time_is_on_site_and_flagged(api, event):
    person = guest(event)
    code = qr_of(person)
    cancel(HOST, person)
    for told in ({}, {"minutes": -30, "let_in": False}):
        assert (api("scans", code, **told)["result"], on_site(event)) == ("revoked", set())
    assert api("scans", code, -30)["result"] == "revoked"
    assert (on_site(event), troubles(event)) == ({person.id}, ["cancelled"])
    api("departures", code)
    assert on_site(event) == set()


def test_one_ticket_scanned_twice_offline_is_a_clash_and_a_ticket_with_its_packet_is_none(api, event):
    person = guest(event)
    assert api("scans", qr_of(person), -30)["result"] == "admitted"
    api("scans", qr_of(person, "packet"), -29, ticket=qr_of(person))
    assert troubles(event) == []
    shared = qr_of(guest(event))
    assert [api("scans", shared, minutes)["result"] for minutes in (-20, -25)] == ["admitted", "already-in"]
    assert troubles(event) == ["clash"]


def test_a_queue_keeps_its_order_when_the_phones_clock_is_set_back(phone, event):
    person = guest(event)
    queue = [("scan", 5), ("check-out", 4), ("scan", 60)]
    phone.send(*(phone.act(kind, person, minutes_ago=ago, offline=True) for kind, ago in queue))
    assert on_site(event) == {person.id}


def test_a_scan_that_a_phone_turned_away_is_logged_and_lets_nobody_in(phone, event):
    person = guest(event)
    phone.do("scan", person, offline=True, said="held")
    phone.do("scan", offline=True, said="unknown", cause="damaged")
    assert on_site(event) == set()
    assert session.scalars(sa.select(DoorAct.result).order_by(DoorAct.id)).all() == ["held", "unknown"]


def test_staff_count_once_whether_they_gain_or_lose_a_place(phone, event):
    cook = make.staff(event, "kitchen", "medic", person=make.account("Apicius"))
    phone.do("staff-in", account=cook.id)
    phone.do("staff-out", account=cook.id, minutes_ago=30, offline=True)
    assert evacuation_list(phone).count("Apicius") == 1
    place = guest(event, person=cook)
    assert evacuation_list(phone).count("Apicius") == 1
    assert phone.do("scan", text=qr_of(place))["result"] == "admitted"
    assert evacuation_list(phone).count("Apicius") == 1
    cancel(HOST, place)
    assert evacuation_list(phone).count("Apicius") == 1
    phone.do("staff-out", account=cook.id)
    assert "Apicius" not in evacuation_list(phone)


def test_someone_who_erases_their_account_on_site_is_counted_without_a_name_until_they_go(phone, event):
    person = guest(event, "Zoë")
    phone.do("scan", person, code=code_of(person).id)
    assert "Zoë" in evacuation_list(phone)
    erase(person.account)
    assert ("Zoë" in evacuation_list(phone), evacuation_list(phone).count("<li>")) == (False, 1)
    phone.browser.post(f"{phone.path}/staff", data={"account": phone.copy()["staff"][-1]["id"], "here": "no"})
    assert evacuation_list(phone) == ""


def test_a_doubtful_payment_is_asked_about_and_the_door_undoes_only_its_own(phone, client, event):
    person = guest(event, price=6000)
    too_much = phone.post(phone.act("payment", person, amount="6000")).json
    assert (too_much["doubtful"], too_much["detail"]) == (True, "€6,000.00 is more than they owe.")
    part = phone.act("payment", person, amount="5")
    reply = phone.post(part).json
    assert (reply["people"][0]["part_paid"], reply["taken"][0]["amount"]) == (True, "5.00")
    assert "owed" not in phone.do("scan", person)
    organiser = Phone(client(make.staff(event, "organiser")), event)
    assert organiser.do("scan", person)["owed"] == "€55.00"
    assert "already recorded" in phone.post(phone.act("payment", person, amount="5")).json["detail"]
    phone.do("payment", person, amount="5", sure=True)

    other = Phone(client(make.staff(event, "door")), event)
    assert other.post(other.act("undo", person, scan=part["nonce"])).status_code == 403
    for _ in range(2):
        phone.do("undo", person, scan=part["nonce"])
    assert [each.amount for each in payments.payments_of(person)] == [500, 500, -500]


def test_a_walk_in_with_a_listed_name_is_added_only_as_a_namesake(phone, event):
    form = {"name": "Cruz, Juan", "email": "juan@example.org", "ticket": guest(event, "Juan Cruz").ticket_type_id}
    asked = phone.browser.post(f"{phone.path}/walk-in", data=form).text
    assert ("Juan Cruz has a place already" in asked, 'name="namesake"' in asked) == (True, True)
    before = phone.copy()
    assert phone.browser.post(f"{phone.path}/walk-in", data=form | {"namesake": "y"}).status_code == 303
    assert [len(each["people"]) for each in (before, phone.copy())] == [1, 2]
    assert phone.browser.get(f"{phone.path}/pulse").json["version"] != before["version"]


def test_the_roster_gives_each_persons_character_or_none(api_client, event):
    placement, _uncast = printing.placed(event, "Ada"), guest(event, "Ben")
    people = api_client(make.staff(event, "caster")).get(f"/api/v1/events/{event.slug}/roster").json["items"]
    assert [each["character"] for each in people] == [placement.character_id, None]
