"""Tickets, the address in a QR code, walk-ins and the evacuation list."""

import email
import email.policy
import re
from io import BytesIO

import pytest
import sqlalchemy as sa
import zxingcpp
from PIL import Image

from larp import mail
from larp.accounts.addresses import find_account
from larp.accounts.models import HOST
from larp.checkin import holds
from larp.checkin.models import DoorAct
from larp.consent.models import FlagKind, FlagMatch
from larp.consent.raising_flags import raise_flags
from larp.database import session
from larp.mail.models import Mail
from larp.registration import codes, mails
from larp.registration.lookup import find_registration
from larp.registration.models import Status
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.door import Phone, code_of, guest, on_site, qr_of
from tests.support.registration import mails_to, ticket


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def door(client, event):
    return client(make.staff(event, "door"))


def test_a_stranger_learns_nothing_from_a_codes_address(client, event):
    person = guest(event, "Zoë Kowalczyk")
    path = codes.PATH + code_of(person).token
    for account in (None, person.account, make.staff(event, "kitchen"), make.staff(make.event(), "door")):
        browser = client(account)
        real, invented = (browser.get(each) for each in (path, codes.PATH + "0" * 32))
        assert real.status_code == invented.status_code == 200
        texts = [re.sub(r"<[^>]*>", "", each.text) for each in (real, invented)]
        assert texts[0] == texts[1]
        assert "Zoë" not in real.text
        assert browser.post(path, data={"nonce": "a"}).status_code == (403 if account else 303)
    assert "Zoë" in client(make.staff(event, "door")).get(path).text
    assert "damaged" in client().get(path[:-3]).text
    assert on_site(event) == set()


def test_a_plain_camera_checks_in_only_at_the_press_of_a_button(door, event):
    person = guest(event, "Zoë")
    path = codes.PATH + code_of(person).token
    opened = door.get(path).text
    assert "Zoë" in opened
    assert session.scalars(sa.select(DoorAct)).all() == []
    form = {"nonce": re.search(r'name="nonce" value="(\w+)"', opened)[1]}
    assert "Admitted" in door.post(path, data=form).text
    assert "Admitted" in door.post(path, data=form).text
    assert "Already in" in door.get(path).text
    assert on_site(event) == {person.id}
    assert "Payment missing" in door.get(codes.PATH + code_of(guest(event, price=1)).token).text


def test_the_mail_that_gives_a_place_holds_a_ticket_that_scans(event, run_jobs):
    person = guest(event)
    mails.mail_status(person)
    run_jobs()
    message = email.message_from_bytes(mail.kept_file(mails_to(person)[0].id).read_bytes(), policy=email.policy.default)
    picture = next(part for part in message.walk() if part.get_content_type() == "image/png")
    assert zxingcpp.read_barcode(Image.open(BytesIO(picture.get_content()))).text == qr_of(person)
    assert codes.printed_short(code_of(person)) in message.get_body().get_content()


def test_mailing_everyone_their_ticket_writes_to_each_once(client, event):
    told, imported = guest(event), guest(event)
    make.registration(event, status=Status.WAITING)
    mails.mail_status(told)
    organiser = client(make.staff(event, "organiser"))
    for _press in range(2):
        organiser.post(f"/events/{event.slug}/door/tickets")
    assert session.scalars(sa.select(Mail.account_id).order_by(Mail.id)).all() == [told.account_id, imported.account_id]


def test_a_player_sees_mails_and_replaces_their_ticket(client, door, event, wait):
    person = guest(event)
    browser, own, old = client(person.account), f"/events/{event.slug}/me", code_of(person)
    assert codes.printed_short(old) in browser.get(own).text
    assert [browser.post(f"{own}/ticket-code/mail").status_code for _ in range(2)] == [303, 409]
    wait(minutes=11)
    assert browser.post(f"{own}/ticket-code/mail").status_code == 303
    browser.post(f"{own}/ticket-code/replace")
    assert f'"short-code">{codes.printed_short(code_of(person))}' in browser.get(own).text
    assert Phone(door, event).do("scan", text=old.short)["result"] == "revoked"
    cancel(HOST, person)
    assert "short-code" not in browser.get(own).text
    assert browser.post(f"{own}/ticket-code/replace").status_code == 409


def walk_in(browser, event, name="Nadia Oyelaran", email="nadia@example.org", **more):
    path = f"/events/{event.slug}/door/walk-in"
    first = re.search(r'name="ticket"[^>]* value="(\d+)"', browser.get(path).text)[1]
    return browser.post(path, data={"name": name, "email": email, "ticket": first} | more)


def test_a_walk_in_has_flags_checked_and_has_accepted_nothing(door, event):
    wary = guest(event)
    raise_flags(wary.account, wary, FlagKind.KEEP_APART, "nadia oyelaran")
    response = walk_in(door, event, born="1990-05-17")
    person = find_registration(find_account("nadia@example.org"), event)
    assert response.location.endswith(f"/door/scan#person-{person.id}")
    assert session.scalars(sa.select(FlagMatch.account_id)).all() == [person.account_id]
    assert holds.reasons_of(person) == ["agreement", "age"]
    assert not person.account.claimed
    assert any(each.secret for each in mails_to(person))
    assert walk_in(door, event).location == response.location


def test_a_walk_in_who_is_too_young_or_one_too_many_gets_no_place(client, event):
    organiser = client(make.staff(event, "organiser"))
    walk_in(organiser, event, "Kid", "kid@example.org", born="2020-01-01")
    guest(event)
    event.capacity = 1
    walk_in(organiser, event)
    people = [find_registration(find_account(f"{name}@example.org"), event) for name in ("kid", "nadia")]
    assert [each.status for each in people] == [Status.TOO_YOUNG, Status.WAITING]


def test_the_door_cannot_undo_a_removal_learn_whose_an_address_is_or_give_a_hidden_ticket(door, event):
    removed, known = guest(event), guest(event, "Zoë Kowalczyk")
    cancel(HOST, removed)
    assert "Only an organiser" in walk_in(door, event, removed.name, removed.account.email).text
    assert removed.status is Status.CANCELLED
    refused = walk_in(door, event, "Someone Else", known.account.email)
    assert (refused.status_code, "Zoë" in refused.text, "Someone Else" in refused.text) == (422, False, True)
    assert walk_in(door, event, ticket=ticket(event, "Guest of honour", listed=False).id).status_code == 422


def test_the_evacuation_list_has_players_crew_and_staff_and_nobody_who_left(client, door, event):
    player, gone = guest(event, "Pia Player"), guest(event, "Gus Gone")
    crew = guest(event, "Cleo Crew", ticket_type=ticket(event, "Helpers", plays=False))
    guest(event, "Abe Absent")
    medic, cook = (make.staff(event, "medic", person=make.account(name)) for name in ("Mo Medic", "Cy Cook"))
    phone = Phone(door, event)
    phone.send(*(phone.act("scan", each) for each in (player, crew, gone)), phone.act("check-out", gone))
    phone.send(phone.act("staff-in", account=cook.id), phone.act("staff-out", account=cook.id))
    door.post(f"{phone.path}/staff", data={"account": medic.id, "here": "yes"})
    listed = re.findall(r"<li><bdi>(.*?)</bdi> <small>(.*?)</small>", client(medic).get(phone.path).text)
    assert listed == [("Cleo Crew", "Crew"), ("Pia Player", ""), ("Mo Medic", "Staff")]
    assert client(player.account).get(phone.path).status_code == 403


def test_after_a_ticket_a_plain_camera_admits_nobody_by_the_wrong_packet(door, event):
    holder, other = guest(event, "Zoë"), guest(event)
    ticket, _own, wrong = (
        codes.PATH + code_of(*each).token for each in ([holder], [holder, "packet"], [other, "packet"])
    )
    door.get(ticket)
    door.post(ticket, data={"nonce": "a"})
    assert "find the packet for <bdi>Zoë" in door.post(wrong, data={"nonce": "b"}, follow_redirects=True).text
    assert on_site(event) == {holder.id}
    door.post(wrong, data={"skip": "1"})
    assert "Admitted" in door.post(wrong, data={"nonce": "c"}).text
