"""The real scanner in Chromium, with a camera that sees really printed packets."""

from datetime import UTC, datetime

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts.models import HOST, new_session_key
from larp.checkin import door_log
from larp.checkin.models import DoorAct
from larp.consent.agreements import record_paper_signature
from larp.database import session
from larp.foundation import clock
from larp.printing import files
from larp.registration import codes, payments
from larp.signup.cancelling import cancel
from tests.checkin import cases
from tests.support import make, printing
from tests.support.camera import cover_of, open_scanner
from tests.support.door import code_of, guest, on_site, qr_of
from tests.support.live import PHONE

STORED = """async (name) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  if (!(await indexedDB.databases()).some((each) => each.name === name)) return [];
  const database = await done(indexedDB.open(name));
  const rows = await done(database.transaction("rows").objectStore("rows").getAll());
  database.close();
  return rows;
}"""


@pytest.fixture
def event(app):
    return make.event()


def player_with_packet(event, name):
    registration = printing.placed(event, name).registration
    record_paper_signature(HOST, registration)
    return registration


def covers(event):
    """Each printed packet's first page, by the text of its QR code."""
    run = printing.printed(event)
    pages = (cover_of(files.path_of(run), page) for page in range(len(printing.pdf_of(run))))
    return {text: page for page in pages for text in printing.codes_in(page)}


def says(page, *texts):
    for text in texts:
        expect(page.locator("#answer")).to_contain_text(text)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def type_code(page, text):
    page.get_by_label("Short code").fill(text)
    page.keyboard.press("Enter")


def test_a_door_from_the_first_ticket_to_two_phones_with_no_signal(larp, camera, event, tmp_path):
    people = zoe, leila, marcus = [
        player_with_packet(event, name) for name in ("Zoë Brandt", "ليلى حداد", "Marcus Bell")
    ]
    printed = covers(event)
    cover = {each: printed[qr_of(each, "packet")] for each in people}
    marcus.pronouns = "he/him"
    owen = guest(event, "Owen Held", signed=False, price=5000)
    ticket, short = qr_of(zoe), codes.printed_short(code_of(owen))
    volunteers = [make.staff(event, "door") for _ in range(2)]
    session.commit()
    address = larp.serve()
    first, second = (camera.tabs.open(address, each.email, device=PHONE) for each in volunteers)
    asked_for = []
    first.on("request", lambda request: asked_for.append(request.url))
    second.clock.set_system_time(datetime(2009, 1, 1, tzinfo=UTC))
    open_scanner(first, event.slug)
    open_scanner(second, event.slug, with_camera=False)
    devtools = first.context.new_cdp_session(first)
    faults = {each["errorId"] for each in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert faults <= {"in-incognito"}

    # A hardware scanner reads the ticket; the camera then sees the wrong packet, and the right one.
    first.keyboard.type(ticket + "\n")
    says(first, "Admitted", "Zoë Brandt", "Now scan their packet")
    camera.show(cover[leila])
    says(first, "Wrong packet")
    expect(first.locator("#waiting")).to_be_empty()
    assert on_site(event) == {zoe.id}
    camera.show(cover[zoe])
    says(first, "Right packet")
    type_code(first, "https://shop.example.com/<img src=x>")
    says(first, "Not our code")
    expect(second.locator("#count")).to_have_text("1 of 4 in")

    camera.show(None)
    for phone in (first, second):
        phone.context.set_offline(True)
    first.reload()
    expect(first.locator("#link")).to_have_text("Offline")
    camera.show(cover[leila])
    says(first, "Admitted", leila.name)
    press(second, "Start the camera")
    says(second, "Admitted", leila.name)
    camera.show(None)
    for phone in (first, second):
        press(phone, "Stop the camera")

    cancel(HOST, marcus)
    session.commit()
    cover[marcus].save(tmp_path / "photo.png")
    first.locator("#photo").set_input_files(tmp_path / "photo.png")
    says(first, "Admitted: reprint", "Marcus Bell")
    type_code(first, short)
    says(first, "Held", "Agreement not signed", "Payment missing")
    press(first, "Settle the agreement")
    press(first, "They have signed")
    expect(first.locator("#answer")).not_to_contain_text("Agreement not signed")
    press(first, "Settle the payment")
    first.get_by_label("Amount received").fill("1,000")
    press(first, "Record the payment")
    expect(first.locator("#settle-error")).to_contain_text("Write the amount like 125.00")
    first.get_by_label("Amount received").fill("50")
    press(first, "Record the payment")
    press(first, "Yes, it is all")
    says(first, "Admitted", "Owen Held")
    first.reload()
    expect(first.locator("#waiting")).to_have_text("7 to send")
    kept = str([first.evaluate(STORED, name) for name in ("door-copy", "door-queue")])
    assert "Owen Held" in kept
    assert not any(secret in kept for secret in (code_of(owen).short, code_of(leila, "packet").token))

    # The sign-in ends while the phone is away. Signing in again passes the page that drops the copy.
    volunteers[0].session_key = new_session_key()
    session.commit()
    first.context.set_offline(False)
    first.get_by_role("link", name="Sign in again").click()
    first.get_by_label("Mail address").fill(volunteers[0].email)
    first.wait_for_load_state()
    assert (first.evaluate(STORED, "door-copy"), len(first.evaluate(STORED, "door-queue"))) == ([], 7)
    first.get_by_label("Password").fill(make.PASSWORD)
    press(first, "Sign in")
    expect(first.locator("#link")).to_have_text("Online")
    expect(first.locator("#waiting")).to_be_empty()

    press(second, "Phone")
    press(second, "Sign out")
    expect(second.locator("#copy-age")).to_have_text("No list on this phone")
    assert (second.evaluate(STORED, "door-copy"), len(second.evaluate(STORED, "door-queue"))) == ([], 1)
    second.context.set_offline(False)
    expect(second.get_by_label("Password")).to_be_visible()

    assert on_site(event) == {zoe.id, leila.id, marcus.id, owen.id}
    assert [each.amount for each in payments.payments_of(owen)] == [5000]
    troubles = {(act.registration, act.trouble) for act in session.scalars(door_log.list_troubles(HOST, event))}
    assert troubles == {(marcus, "cancelled"), (leila, "clash")}
    assert all((clock.now() - time).days == 0 for time in session.scalars(sa.select(DoorAct.happened_at)))
    assert all(url.startswith(address) for url in asked_for)


def test_with_the_server_gone_the_phone_judges_every_case_as_the_table_says(larp, browse, event):
    scans = cases.set_up(event)
    guest(event, "Łucja Ødegård")
    phone = open_scanner(browse(make.staff(event, "door"), device=PHONE), event.slug, with_camera=False)
    larp.stop()
    phone.reload()
    expect(phone.locator("#link")).to_have_text("Offline")
    judge_all = """async (scans) => {
      const { judge } = await import("/static/js/door/judge.js");
      const { state } = await import("/static/js/door/state.js");
      return Promise.all(scans.map((scan) => judge(state.copy, state.people, scan)));
    }"""
    assert cases.said(phone.evaluate(judge_all, scans)) == cases.EXPECTED

    press(phone, "People")
    phone.get_by_label("Search by name").fill("odeg luc")
    expect(phone.locator("#matches li")).to_have_count(1)
    for button, then in [
        ("Łucja", "To come"),
        ("Check in", "Admitted"),
        ("Undo", "To come"),
        ("Check in", "Admitted"),
    ]:
        press(phone, button)
        says(phone, then)
    press(phone, "On site")
    press(phone, "Mark as here")
    expect(phone.locator("#roll-call")).to_contain_text("Staff")
    phone.get_by_label("Łucja").check()
    expect(phone.locator("#accounted")).to_have_text("Accounted for: 1 of 7")


def test_past_a_certificate_warning_scanning_works_and_the_page_says_what_does_not(larp, tabs, event):
    code, volunteer = qr_of(guest(event)), make.staff(event, "door")
    session.commit()
    address = larp.serve("--https").replace("http:", "https:")
    phone = tabs.open(address, device=PHONE)
    phone.context.new_cdp_session(phone).send("Security.setIgnoreCertificateErrors", {"ignore": True})
    phone.goto("/door")
    expect(phone.get_by_role("link", name="Download the certificate")).to_be_visible()
    phone.get_by_role("link", name="Sign in to open the scanner").click()
    phone.get_by_label("Mail address").fill(volunteer.email)
    phone.get_by_label("Password").fill(make.PASSWORD)
    press(phone, "Sign in")
    phone.get_by_role("link", name="Open the scanner").click()
    expect(phone.locator("#unready")).to_contain_text("does not trust the certificate")
    phone.locator("body.ready").wait_for()
    larp.stop()
    type_code(phone, code)
    says(phone, "Admitted")
    expect(phone.locator("#waiting")).to_have_text("1 to send")
