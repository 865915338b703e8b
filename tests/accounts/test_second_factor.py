import re
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts import second_factor
from larp.accounts.links import make_link
from larp.accounts.models import Account
from larp.database import session
from larp.events import rights
from larp.events.models import EventState, Staff
from larp.events.second_factor import require_of_staff
from larp.foundation import clock
from larp.mail.models import Mail
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.camera import open_scanner
from tests.support.characters import character
from tests.support.door import guest, on_site, qr_of
from tests.support.live import PHONE
from tests.support.second_factor import code_for, code_of, enrol
from tests.support.servers import eventually

PAGE = "/account/second-factor"


@pytest.fixture
def still(monkeypatch):
    """The clock stands, so that no half minute ends in the middle of a test."""
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)


def is_signed_in(browser):
    return browser.get("/account").status_code == 200


def halfway(client, account):
    browser = client()
    sent = browser.post("/account/sign-in?next=/messages", data={"email": account.email, "password": make.PASSWORD})
    assert sent.location.startswith("/account/code")
    return browser


def sign_in(client, account, code):
    return halfway(client, account).post("/account/code?next=/messages", data={"code": code})


def mail_to(account):
    return "\n".join(session.scalars(sa.select(Mail.body).filter_by(account_id=account.id)))


def strict_event(**details):
    event = make.event(**details)
    organiser = make.staff(event, "organiser", whole_campaign=True)
    enrol(organiser)
    require_of_staff(organiser, event.campaign, True)
    return event


def test_turning_it_on_takes_the_password_and_a_code_and_ends_other_ways_in(client, api_client, still):
    account = make.account()
    here, elsewhere, script = client(account), client(account), api_client(account)
    secret = re.search(r"secret=(\w+)", here.get(PAGE).text)[1]
    assert secret in here.get(PAGE).text
    for code, password in ((code_for(secret), "not my password"), ("12345", make.PASSWORD)):
        assert here.post(PAGE, data={"code": code, "current": password}).status_code == 422
    shown = here.post(PAGE, data={"code": code_for(secret), "current": make.PASSWORD}).text
    assert len(set(re.findall(r"<code>(.+?)</code>", shown))) == 10
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert script.get("/api/v1/me/characters").status_code == 401
    assert secret not in here.get(PAGE).text
    assert "now has a second factor" in mail_to(account)
    assert "has been used" in sign_in(client, account, code_for(secret)).text


def test_a_password_alone_opens_nothing_and_is_soon_forgotten(client, wait):
    enrol(account := make.account())
    browser = halfway(client, account)
    assert not is_signed_in(browser)
    wait(minutes=11)
    assert browser.post("/account/code", data={"code": code_of(account)}).location.startswith("/account/sign-in")
    assert not is_signed_in(browser)


def test_a_code_works_once_and_only_near_its_time(client, still, wait):
    enrol(account := make.account())
    wait(minutes=10)
    answers = [sign_in(client, account, code_of(account, steps)).status_code for steps in (-2, 2, -1, -1, 1, 0)]
    assert answers == [422, 422, 303, 422, 303, 422]


def test_a_code_may_be_typed_with_a_space_or_in_other_digits(client):
    enrol(account := make.account())
    arabic = code_of(account).translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    assert sign_in(client, account, f"{arabic[:3]} {arabic[3:]}").location == "/messages"


@on_both_databases
def test_one_code_sent_many_times_at_once_is_accepted_once(at_once):
    enrol(account := make.account())
    account_id, code = account.id, code_of(account)
    assert at_once(5, lambda _: second_factor.use_code(session.get(Account, account_id), code)).count(None) == 1


def test_wrong_codes_are_limited_across_browsers_but_a_recovery_code_still_works_once(client):
    recovery = enrol(account := make.account())
    assert [sign_in(client, account, "12345").status_code for _ in range(6)] == [422] * 5 + [429]
    assert "Use a recovery code" in sign_in(client, account, code_of(account)).text
    assert sign_in(client, account, recovery[0].upper()).status_code == 303
    assert sign_in(client, account, recovery[0]).status_code == 422
    assert "You have 9 left" in mail_to(account)


def test_a_mailed_link_changes_nothing_without_the_code(client):
    enrol(account := make.account())
    path, browser, before = urlsplit(make_link(account)).path, client(), account.password_hash
    for code in ("", "12345"):
        assert browser.post(path, data={"password": "a thief's password", "code": code}).status_code == 422
    assert (is_signed_in(browser), account.password_hash) == (False, before)
    browser.post(path, data={"code": code_of(account)})
    assert is_signed_in(browser)
    assert account.second_factor


def test_new_recovery_codes_and_turning_it_off_each_take_a_code(client):
    old = enrol(account := make.account())
    browser = client(account)
    assert browser.post(PAGE, data={"code": "12345", "off": "yes"}).status_code == 422
    new = re.findall(r"<code>(.+?)</code>", browser.post(PAGE, data={"code": old[0]}).text)
    assert browser.post(PAGE, data={"code": old[1], "off": "yes"}).status_code == 422
    assert browser.post(PAGE, data={"code": new[0], "off": "yes"}).status_code == 303
    assert (is_signed_in(browser), account.second_factor) == (True, None)


def test_the_host_can_reset_it(client, larp):
    enrol(account := make.account())
    lost_phone = client(account)
    session.commit()
    larp("reset-second-factor", account.email)
    assert (is_signed_in(lost_phone), account.second_factor) == (False, None)
    assert "no longer has a second factor" in mail_to(account)


def test_only_a_campaigns_organiser_with_one_can_require_it_and_staff_are_told(client):
    event = make.event()
    organiser, local = make.staff(event, "organiser", whole_campaign=True), make.staff(event, "organiser")
    medic = make.staff(event, "medic")

    def ask(account):
        path = f"/events/{event.slug}/set-up/staff/second-factor"
        return client(account).post(path, data={"required": "yes"}).status_code

    enrol(local)
    assert (ask(local), ask(organiser), event.campaign.requires_second_factor) == (403, 409, False)
    enrol(organiser)
    assert (ask(organiser), event.campaign.requires_second_factor) == (303, True)
    assert (PAGE in mail_to(medic), PAGE in mail_to(local)) == (True, False)


@on_both_databases
def test_where_it_is_required_a_role_opens_no_page_token_or_service_until_there_is_one(client, api_client):
    event = strict_event()
    director = make.staff(event, "director")
    make.staff(lax := make.event(), "director", person=director)
    theirs, own = character(event), character(event, director)
    pages = [f"/events/{event.slug}/roster", f"/characters/{theirs.id}"]
    calls = [f"/api/v1{path}" for path in pages]
    browser, script = client(director), api_client(director)
    assert [browser.get(path).location for path in pages] == [f"{PAGE}?next={path}" for path in pages]
    assert [(each.status_code, each.json["needs_second_factor"]) for each in map(script.get, calls)] == [
        (403, True)
    ] * 2
    with pytest.raises(rights.NeedsSecondFactor):
        rights.require(director, event, Staff.DIRECTOR)
    # They are still a player, staff elsewhere, and able to report an incident.
    assert script.post(f"/api/v1/characters/{own.id}/awards", json={"amount": 5, "reason": "Mine"}).status_code == 403
    assert browser.get(f"/characters/{own.id}").status_code == 200
    assert browser.get(f"/events/{lax.slug}/roster").status_code == 200
    assert browser.get(f"/events/{event.slug}/report").status_code == 200

    enrol(director)
    answers = [*map(client(director).get, pages), *map(api_client(director).get, calls)]
    assert [each.status_code for each in answers] == [200] * 4


def test_staff_without_one_are_led_to_it_from_signing_in_and_from_a_draft(client):
    event = strict_event(state=EventState.DRAFT)
    browser, kitchen = client(), make.staff(event, "kitchen")
    sent = browser.post("/account/sign-in", data={"email": kitchen.email, "password": make.PASSWORD})
    assert sent.location.startswith(PAGE)
    assert browser.get(f"/events/{event.slug}/kitchen").location.startswith(PAGE)
    assert client(make.account()).get(f"/events/{event.slug}/kitchen").status_code == 404


def test_a_door_phone_keeps_its_queue_when_a_second_factor_becomes_required(browse):
    event = make.event()
    arrival = guest(event, "Zoë Brandt")
    ticket = qr_of(arrival)
    phone = open_scanner(browse(make.staff(event, "door"), device=PHONE), event.slug, with_camera=False)
    phone.context.set_offline(True)
    phone.keyboard.type(ticket + "\n")
    expect(phone.locator("#waiting")).to_have_text("1 to send")
    event.campaign.requires_second_factor = True
    session.commit()
    phone.context.set_offline(False)
    phone.get_by_role("link", name="Set it up").click()
    assert on_site(event) == set()

    phone.get_by_label("Code", exact=True).fill(code_for(phone.locator("#key").inner_text().replace(" ", "")))
    phone.get_by_label("Current password").fill(make.PASSWORD)
    phone.get_by_role("button", name="Turn it on").click()
    phone.get_by_role("link", name="I have kept them").click()
    assert eventually(lambda: on_site(event)) == {arrival.id}
