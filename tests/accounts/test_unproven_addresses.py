"""Where no mail is set up, anyone can make an account with any address. It gives them nothing that is its owner's."""

import html
import re
from urllib.parse import urlsplit

import pytest

from larp.accounts.addresses import get_account
from larp.accounts.links import make_link
from larp.accounts.models import HOST
from larp.events import rights, staffing
from larp.events.models import Staff
from larp.foundation.errors import NotFound
from larp.recasting.consent_changes import calibrate
from larp.registration.lookup import find_any_registration
from larp.registration.models import Status
from tests.support import casting, make
from tests.support.app import on_both_databases
from tests.support.consent import mail_to
from tests.support.second_factor import enrol
from tests.support.transfer import imported

SHEET = "Name,Email,Date of birth,Diet,Keep me apart from\nJo March,jo@example.org,1990-02-03,No eels,Zed Quarrel\n"


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def organiser(event):
    return make.staff(event, "organiser")


@pytest.fixture
def squatter(app):
    return make.account("Not Jo", email="jo@example.org", proven_at=None)


def invitation(organiser, event, role=Staff.SAFETY):
    return urlsplit(staffing.invite(organiser, event, "jo@example.org", "Jo", [role])).path


@on_both_databases
def test_a_role_goes_to_whoever_is_handed_the_invitation_and_not_to_the_address(client, event, organiser, squatter):
    sent = {"email": squatter.email, "roles": "safety"}
    page = client(organiser).post(f"/events/{event.slug}/set-up/staff", data=sent)
    link, jo = re.search(r"/invitations/[\w-]+", page.text)[0], client()
    assert rights.accounts_with_role(event, Staff.SAFETY) == []
    assert link not in client(organiser).get(f"/events/{event.slug}/set-up/staff").text

    new_account = html.unescape(re.search(r'"(/account/new\?[^"]+)"', jo.get(link).text)[1])
    assert (
        jo.post(new_account, data={"name": "Jo", "email": "jo2@example.org", "password": make.PASSWORD}).location
        == link
    )
    jo.post(link)
    assert jo.get(f"/events/{event.slug}/safety").status_code == 200
    assert client(squatter).post(link).status_code == 404
    assert rights.accounts_with_role(event, Staff.SAFETY) == [get_account("jo2@example.org")]
    assert "jo2@example.org" in mail_to(organiser)[-1].body


@pytest.mark.parametrize("ending", ["expires", "is withdrawn", "loses its maker"])
def test_an_invitation_stops_working(event, organiser, wait, ending):
    secret = invitation(organiser, event).rpartition("/")[2]
    made = staffing.get_invitation(secret)
    if ending == "expires":
        wait(days=15)
    elif ending == "is withdrawn":
        staffing.withdraw_invitation(organiser, event, made.id)
    else:
        staffing.revoke_role(HOST, event, rights.grants_at(event)[0].id)
    with pytest.raises(NotFound):
        staffing.accept_invitation(make.account(), secret)


def test_with_mail_an_invitation_ends_every_way_into_an_unproven_account(client, smtp, event, organiser, squatter):
    enrol(squatter)
    assert staffing.invite(organiser, event, squatter.email, "", [Staff.SAFETY]) is None
    assert (squatter.password_hash, squatter.second_factor) == (None, None)
    assert "/account/link/" in mail_to(squatter)[-1].body


def test_proving_an_address_ends_the_second_factor_of_whoever_had_it(client, squatter):
    enrol(squatter)
    owner = client()
    owner.post(urlsplit(make_link(squatter)).path, data={"password": "the owner's own"})
    assert owner.get("/account").status_code == 200
    assert squatter.second_factor is None


@pytest.mark.slow
@on_both_databases
def test_an_import_closes_its_own_event_alone_until_the_address_is_proven(client, api_client, event, squatter):
    other = make.event(event.campaign)
    make.registration(other, person=squatter)
    make.staff(event, "door", person=squatter)
    imported(event, SHEET)
    make.registration(event, "Zed Quarrel", status=Status.WAITING)
    entered = find_any_registration(squatter, event)
    calibrate(HOST, entered, {each.topic: "fine" for each in event.ingredients})
    character = casting.publish(event)[entered].character
    here, there = f"/events/{event.slug}", f"/events/{other.slug}"
    closed = [
        f"{here}/me",
        f"{here}/sign-up/about",
        f"{here}/me/flags",
        f"/characters/{character.id}",
        "/account/erase",
    ]
    still_open = ["/", "/account", "/messages", "/characters", here, f"{here}/roster", f"{here}/report"]
    still_open += [f"{there}/me", f"{there}/me/flags"]

    def filed_things_in(browser, paths):
        text = html.unescape(
            "".join(browser.get(path, follow_redirects=True).text for path in paths if "roster" not in path)
        )
        return [each for each in ("No eels", "Zed Quarrel", character.name) if each in text]

    browser = client(squatter)
    assert {browser.get(path).status_code for path in still_open} == {200}
    assert {browser.get(path).status_code for path in closed} == {403, 404}
    assert browser.post("/account/data").status_code == 403
    assert api_client(squatter).get("/api/v1/me/characters").json["items"] == []
    assert filed_things_in(browser, [*closed, *still_open]) == []

    owner = client()
    owner.post(urlsplit(make_link(squatter)).path)
    assert len(filed_things_in(owner, [*closed, f"{here}/sign-up/review"])) == 3
