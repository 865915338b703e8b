"""The main tasks with no pointer. The casting board has its own such test."""

import sqlalchemy as sa
from playwright.sync_api import expect

from larp.database import session
from larp.registration import codes
from larp.registration.models import Registration, Status
from tests.support import make
from tests.support.camera import open_scanner
from tests.support.characters import book, character
from tests.support.door import code_of, guest, on_site

MOST_TABS = 80
RING_SHOWS = "getComputedStyle(document.activeElement).outlineStyle !== 'none'"


def tab_to(page, target):
    target = target.element_handle()
    for _ in range(MOST_TABS):
        if target.evaluate("(element) => element === document.activeElement"):
            assert page.evaluate(RING_SHOWS)
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {target}.")


def type_in(page, label, text):
    tab_to(page, page.get_by_label(label))
    page.keyboard.type(text)


def press(page, name):
    tab_to(page, page.get_by_role("button", name=name).first)
    page.keyboard.press("Enter")


def test_signing_up_spending_and_checking_in_need_only_a_keyboard(app, browse):
    event = make.event()
    spender, volunteer, arriving = character(event, xp=12), make.staff(event, "door"), guest(event, "Zoë Brandt")
    short_code = codes.printed_short(code_of(arriving))

    page = browse()
    page.goto(f"/events/{event.slug}")
    tab_to(page, page.get_by_role("link", name="Sign up", exact=True))
    page.keyboard.press("Enter")
    type_in(page, "Name you go by", "Livia")
    type_in(page, "Mail address", "livia@example.org")
    type_in(page, "Password", make.PASSWORD + "\n")
    tab_to(page, page.locator("#accepted"))
    page.keyboard.press("Space")
    for heading in ("About you", "Casting", "Your limits", "Other people", "Review"):
        press(page, "Save and go on")
        expect(page.locator("h1")).to_have_text(heading)
        if heading == "About you":
            type_in(page, "Date of birth", "05051990")
    press(page, "Ask for my place")
    page.wait_for_url("**/me")
    session.commit()
    assert session.scalars(sa.select(Registration).filter_by(name="Livia")).one().status is Status.CONFIRMED

    page = browse(spender.player)
    page.goto(f"/characters/{spender.id}/spend")
    type_in(page, "Search them all", "stunts")
    expect(page.get_by_role("button", name="Add Fighting")).to_be_hidden()
    press(page, "Add Stunts")
    expect(page.locator("#tally")).to_contain_text("1 purchase")
    press(page, "Send the spend")
    expect(page.locator("#outcome")).to_contain_text("It cost")
    assert book(spender)[-1].amount < 0

    page = open_scanner(browse(volunteer), event.slug, with_camera=False)
    type_in(page, "Short code", short_code + "\n")
    expect(page.locator("#answer")).to_contain_text("Admitted")
    expect(page.locator("#waiting")).to_be_empty()
    assert on_site(event) == {arriving.id}
