from playwright.sync_api import expect

from larp.consent import agreements, calibration, flags
from larp.database import session
from tests.support.consent import pair
from tests.support.live import PHONE


def test_a_player_gives_consent_on_a_phone_and_the_safety_team_takes_up_their_concern(
    browse, event, ada, bruno, safety
):
    phone = browse(ada.account, device=PHONE)
    phone.goto(f"/events/{event.slug}/me")
    phone.get_by_role("link", name="Agreement and photos").click()
    phone.get_by_label("I have read this agreement").check()
    phone.get_by_role("button", name="Save").click()

    phone.get_by_role("link", name="Your limits").click()
    torture = phone.locator(".topic", has=phone.locator("#topic-torture"))
    torture.locator("#topic-torture").get_by_label("Fine").check()
    torture.get_by_text("It depends on my part in it").click()
    torture.get_by_role("group", name="Done to me").get_by_label("No", exact=True).check()
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("7 topics to answer")).to_be_visible()

    phone.get_by_role("link", name="be kept apart").click()
    phone.get_by_text("Something more serious").click()
    phone.get_by_label("I have a safety concern").check()
    phone.get_by_label("Their full name").fill("Bruno Velis")
    phone.get_by_label("What the safety team should know").fill("He would not <stop> when asked.")
    phone.get_by_label("Sunniva Okoro").check()
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("Safety concern: Bruno Velis")).to_be_visible()

    desk = browse(safety)
    desk.goto(f"/events/{event.slug}/safety/to-match")
    desk.get_by_role("listitem").filter(has_text="Bruno Vélez").get_by_role("button", name="It means them").click()
    expect(desk.get_by_text("Nothing to match")).to_be_visible()
    desk.get_by_role("link", name="Cases").click()
    desk.get_by_role("link", name="Safety concern").click()
    expect(desk.get_by_text("He would not <stop> when asked.")).to_be_visible()
    desk.get_by_label("Both may attend, kept apart").check()
    desk.get_by_role("button", name="Record the decision").click()
    desk.get_by_role("button", name="Close the case").click()
    expect(desk.get_by_text("Nothing here")).to_be_visible()

    session.commit()
    assert agreements.has_accepted(ada)
    assert calibration.answers_of(event)[ada.id] == {"torture": "fine", "torture:to-me": "no"}
    assert flags.kept_apart(event) == {pair(ada, bruno)}
