from playwright.sync_api import expect

from tests.support.characters import character
from tests.support.live import PHONE


def test_a_director_plays_an_act_with_a_ready_villain_and_a_friend_takes_the_blow(event, director, browse):
    character(event, name="Kyle", attributes={}, qualities=[{"quality": "psychic-training"}])
    character(event, name="Sally")
    phone = browse(director, device=PHONE)

    def press(name, role="button"):
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        with phone.expect_navigation():
            phone.get_by_role(role, name=name).first.click()

    phone.goto(f"/events/{event.slug}/table")
    press("New act", "link")
    phone.get_by_label("Name of the act").fill("The alley")
    phone.get_by_label("Scene I: the Setup").fill("Rain, and a lamp that has gone out.")
    phone.get_by_label("Scene II: the Conflict").fill("He wants the scroll.")
    press("Add the act")
    press("Add a character", "link")
    press("Supporting Characters", "link")
    press("Add")
    phone.get_by_label("Body").check()
    phone.get_by_label("Skill").select_option("fighting")
    press("Add to the Call Sheet")
    press("Reveal the conflict")
    press("Begin the Resolution")

    press("Roll", "link")
    phone.get_by_text("A target, and helpers").click()
    phone.get_by_label("Find a target").fill("kyl")
    phone.get_by_role("radio", name="Kyle").check()
    phone.get_by_label("Real dice").fill("5 6")
    press("Use my dice")
    press("Record the hit", "link")
    phone.get_by_label("Name", exact=True).fill("Knifed")
    phone.get_by_label("Points dealt").fill("5")
    press("Record")
    press("Collateral Damage", "link")
    phone.get_by_label("Find a Lead").fill("sal")
    phone.get_by_label("Sally").check()
    expect(phone.locator(".verdict")).to_contain_text("Kyle stays in the story")
    press("Record")
    expect(phone.locator(".record")).to_contain_text("Sally took 2 of Knifed")
    press("Call Sheet", "link")
    press("End the act")
    expect(phone.locator(".rows")).to_contain_text("Over")
