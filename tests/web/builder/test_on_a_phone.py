from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from larp.casting import player_made_characters
from larp.database import session
from tests.support import make
from tests.support.live import PHONE


def test_a_player_builds_on_a_phone_and_loses_nothing_with_the_signal(browse):
    event = make.event()
    player = make.registration(event).account
    character = player_made_characters.start(player, event)
    page = browse(player, device=PHONE)

    def saved():
        expect(page.locator("#saving")).to_have_text("Saved")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def go(step):
        page.locator(f"#to-{step}").click()
        page.wait_for_url(f"**step={step}")

    page.goto(f"/characters/{character.id}/build/steps")
    name = page.get_by_label("Name", exact=True)
    name.press_sequentially("Livia ")
    saved()
    page.keyboard.type("Minor")
    page.get_by_label("Gladiator").check()
    go("motivation")
    page.get_by_label("Liberti").check()

    go("skills")
    for _ in range(3):
        page.get_by_label("One more: Knowledge").click()
    expect(page.locator("#points-left")).to_have_text("9 of 12 points left")
    expect(page.locator("#step-problem")).to_contain_text("Classical Education")
    page.get_by_label("One less: Knowledge").click()
    expect(page.locator("#step-problem")).to_be_empty()

    go("qualities")
    page.get_by_label("Search them all").fill("telepathy")
    expect(page.locator("#offers .locked").first).to_contain_text("needs Psychic")
    page.get_by_label("Search them all").fill("literacy")
    page.get_by_label("Add Literacy").click()
    page.locator("#chosen-0").get_by_label("Language").fill("Greek")
    page.get_by_label("Search them all").fill("apprenticeship")
    page.get_by_label("Add Apprenticeship (Gladiator)").click()
    page.locator("#chosen-1").get_by_label("Skill", exact=True).select_option("stunts")
    expect(page.locator("#so-far")).to_contain_text("Stunts 2")
    page.get_by_label("Remove Literacy (Greek)").click()
    expect(page.locator("#chosen-0").get_by_label("Skill", exact=True)).to_have_value("stunts")
    saved()

    go("story")
    picture = BytesIO()
    Image.new("RGB", (80, 60), "red").save(picture, "PNG")
    upload = {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.get_by_label("Choose a portrait").set_input_files(upload)
    expect(page.get_by_alt_text("The portrait")).to_be_visible()
    context, address = page.context, page.url
    context.set_offline(True)
    page.get_by_label("Backstory").fill("Typed in a tunnel.")
    expect(page.locator("#saving")).to_contain_text("No signal")
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    expect(page.get_by_label("Backstory")).to_have_value("Typed in a tunnel.")
    assert page.evaluate("localStorage.length") == 0

    page.get_by_role("button", name="Suggest the rest").click()
    page.get_by_role("button", name="Submit to the Director").click()
    expect(page.get_by_text("Waiting for the Director")).to_be_visible()
    desk = browse(make.staff(event, "director"))
    desk.goto(f"/events/{event.slug}/sheets")
    desk.get_by_role("link", name="Livia Minor").click()
    desk.get_by_role("button", name="Approve").click()
    expect(desk.get_by_text("Livia Minor is approved.")).to_be_visible()
    session.expire_all()
    assert (character.backstory, character.faction) == ("Typed in a tunnel.", "liberti")
    assert {"quality": "specialized-training", "skill": "stunts"} in character.creation["qualities"][0]["grants"]
