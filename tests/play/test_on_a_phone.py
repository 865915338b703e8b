from playwright.sync_api import expect

from larp.database import session
from larp.printing.models import Product
from tests.support.characters import GLADIATOR, book, character
from tests.support.live import PHONE
from tests.support.printing import pdf_of, picture_of, placed, printed


def fits(phone):
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_director_scans_a_printed_badge_rolls_a_hit_softens_it_and_undoes_it(event, director, larp, camera):
    sally = placed(event, "Ada Quill").character
    sally.creation, sally.name, sally.faction = GLADIATOR | {"name": "Sally"}, "Sally", "liberti"
    kyle = character(event, name="Kyle", attributes={}, specializations={"body": ["Agile", "Tough"]})
    sheet = picture_of(pdf_of(printed(event, Product.BADGES))[0], dpi=150)
    session.commit()
    phone = camera.tabs.open(larp.serve(), director.email, device=PHONE)

    phone.goto(f"/events/{event.slug}/table")
    fits(phone)
    camera.show(sheet.crop((0, 0, sheet.width // 2, sheet.height // 3)))
    phone.get_by_role("button", name="Scan a badge").click()
    expect(phone.get_by_role("heading", name="Sally")).to_be_visible()
    phone.wait_for_load_state()

    phone.get_by_label("Wild Card").fill("2")
    phone.get_by_label("Difficulty").fill("17")
    expect(phone.locator("#chance")).to_contain_text("7 in 12")
    fits(phone)
    phone.get_by_text("A target, and helpers").click()
    phone.get_by_label("Find a target").press_sequentially("kyl")
    phone.get_by_role("radio", name="Kyle").check()
    expect(phone.locator("#chance")).to_contain_text("2d6 +10 against 11")
    phone.get_by_label("Real dice").fill("5 6")
    fits(phone)
    phone.get_by_role("button", name="Use my dice").click()
    expect(phone.get_by_text("The hit deals 4 Body Consequences.")).to_be_visible()
    fits(phone)

    phone.get_by_role("link", name="Record the hit").click()
    phone.wait_for_url("**/consequences?*")
    phone.get_by_label("Name", exact=True).fill("Trident")
    expect(phone.locator(".verdict")).to_contain_text("Trident: Body −4; Knocked Out")
    phone.get_by_label("Tough (Body)").check()
    expect(phone.locator(".verdict")).to_contain_text("Body −3")
    fits(phone)
    phone.get_by_role("button", name="Record").dblclick()
    expect(phone.locator(".burden")).to_contain_text("Body −3")
    fits(phone)
    phone.get_by_role("button", name="Undo").click()
    expect(phone.locator(".record")).to_contain_text("Undone")
    assert [entry.kind for entry in book(kyle)] == ["play", "reversal"]
