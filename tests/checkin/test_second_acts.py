"""The scanner in Chromium, when things happen twice, late, or by mistake."""

import pytest
from playwright.sync_api import expect

from larp.consent import agreements
from larp.database import session
from larp.registration import codes, payments
from tests.checkin.cases import on_layout
from tests.checkin.test_scanner import player_with_packet, press, says, type_code
from tests.support import make, printing
from tests.support.camera import open_scanner
from tests.support.door import Phone, code_of, guest, on_site, qr_of
from tests.support.live import PHONE

# The queue as the first release left it on a phone.
OLD_QUEUE = """async (acts) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("door-queue", 1));
  for (const act of acts) {
    const row = { ...act, at: Date.now(), offline: true, event: document.body.dataset.event };
    await done(database.transaction("rows", "readwrite").objectStore("rows").add(row));
  }
}"""


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def scanner(browse, event):
    def open_it():
        page = browse(make.staff(event, "door"), device=PHONE)
        # As on iOS 15.
        page.add_init_script("delete AbortSignal.timeout")
        page.on("dialog", lambda dialog: dialog.accept())
        open_scanner(page, event.slug, with_camera=False)
        expect(page.locator("#link")).to_have_text("Online")
        return page

    return open_it


def look_up(page, name):
    press(page, "People")
    page.get_by_label("Search by name").fill(name)
    expect(page.locator("#matches li")).to_have_count(1)
    page.locator("#matches button").click()


def pay(page, amount):
    press(page, "Settle the payment")
    page.get_by_label("Amount received").fill(amount)
    press(page, "Record the payment")


def go_online(page):
    page.context.set_offline(False)
    expect(page.locator("#waiting")).to_be_empty()
    session.commit()


def test_only_their_own_newest_packet_is_handed_over(scanner, event):
    zoe, marcus = (player_with_packet(event, name) for name in ("Zoë", "Marcus"))
    printing.printed(event)
    ticket, old, wrong = qr_of(zoe), qr_of(zoe, "packet"), qr_of(marcus, "packet")
    zoe.pronouns = "she/her"
    page = scanner()
    for code, answer in [(ticket, "Admitted: reprint"), (wrong, "Wrong packet"), (old, "Out of date")]:
        type_code(page, code)
        says(page, answer)
    printing.printed(event)
    new = qr_of(zoe, "packet")
    for code, answer in [(ticket, "Already in"), (wrong, "Wrong packet"), (old, "Old copy"), (new, "Right packet")]:
        type_code(page, code)
        says(page, answer)
    assert on_site(event) == {zoe.id}


def test_payments_are_asked_about_shown_and_undone_and_a_deferral_is_settled_later(scanner, event):
    owen = guest(event, "Owen O’Neill", signed=False)
    owen.ticket_type.price = 6000
    short = codes.printed_short(code_of(owen))
    page = scanner()
    type_code(page, short)
    press(page, "Settle the agreement")
    page.get_by_label("Or say why it can wait").fill("No pen")
    press(page, "Defer it")
    expect(page.locator("#answer")).not_to_contain_text("Agreement")
    pay(page, "6000")
    expect(page.locator("#settle-question")).to_contain_text("more than they owe")
    press(page, "It is right")
    says(page, "Admitted", "You took 6000.00")
    press(page, "Undo 6000.00")
    says(page, "Payment missing")
    press(page, "Undo check-in")
    says(page, "To come")

    page.context.set_offline(True)
    expect(page.locator("#link")).to_have_text("Offline")
    type_code(page, short)
    says(page, "Held")
    pay(page, "5")
    says(page, "Held", "part is paid", "You took 5")
    pay(page, "5")
    expect(page.locator("#settle-question")).to_contain_text("already taken 5")
    press(page, "Change the amount")
    page.get_by_label("Amount received").fill("55")
    press(page, "Record the payment")
    says(page, "Admitted", "Agreement not signed (deferred)")
    look_up(page, "oneill, owen")
    press(page, "Settle the agreement")
    press(page, "They have signed")
    expect(page.locator("#answer")).not_to_contain_text("Agreement")
    go_online(page)
    assert [each.amount for each in payments.payments_of(owen)] == [600000, -600000, 500, 5500]
    assert agreements.has_accepted(owen)


def test_a_return_that_a_stale_phone_takes_for_already_in_counts_and_so_does_an_old_queue(scanner, client, event):
    juan, late = guest(event, "Juan Cruz"), guest(event, price=500)
    code = qr_of(juan)
    page = scanner()
    page.keyboard.type(on_layout(code, "German") + "\n")
    says(page, "Admitted")
    page.context.set_offline(True)
    press(page, "People")
    press_walk_in = page.get_by_role("link", name="Add a walk-in")
    expect(page.locator("#link")).to_have_text("Offline")
    press_walk_in.click()
    expect(page.locator("#walk-in-note")).to_be_visible()
    Phone(client(make.staff(event, "door")), event).do("check-out", juan)
    press(page, "Scan")
    type_code(page, on_layout(code, "French"))
    says(page, "Already in")

    old = [{"kind": "payment", "amount": "5"}, {"kind": "scan"}]
    page.evaluate(OLD_QUEUE, [act | {"person": late.id, "nonce": act["kind"]} for act in old])
    page.reload()
    press(page, "On site")
    page.get_by_label("Juan Cruz").check()
    again = page.context.new_page()
    again.goto(page.url)
    again.locator("body.ready").wait_for()
    press(again, "On site")
    expect(again.locator("#accounted")).to_have_text("Accounted for: 1 of 2")
    again.close()
    go_online(page)
    assert (on_site(event), payments.balance_of(late).owed) == ({juan.id, late.id}, 0)


def test_a_walk_in_survives_a_lost_connection_and_shows_on_other_phones_at_once(scanner, event):
    guest(event)
    watching, page = scanner(), scanner()
    press(page, "People")
    page.get_by_role("link", name="Add a walk-in").click()
    page.get_by_label("Name", exact=True).fill("Nadia")
    page.get_by_label("Mail address").fill("nadia@example.org")
    page.context.set_offline(True)
    press(page, "Give them a place")
    expect(page.locator("#no-signal")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Give them a place")
    says(page, "Nadia", "Agreement not signed")
    expect(watching.locator("#count")).to_have_text("0 of 2 in", timeout=15_000)
