from playwright.sync_api import expect

from tests.support.live import PHONE
from tests.support.printing import placed


def test_a_director_writes_a_secret_and_its_player_finds_it_once_released(browse, play):
    for _ in range(6):
        placed(play.event)
    name = play.ada.character.name
    desk, phone = browse(play.director), browse(play.ada.registration.account, device=PHONE)
    desk.goto(f"{play.url}/writing")
    desk.get_by_role("link", name="Secret").click()
    desk.get_by_label("Title").fill("The cistern")
    desk.get_by_label("Text").fill("The key is under the **third** step.")
    desk.get_by_label("Find a name").fill(name.upper())
    desk.locator(".picker").get_by_role("checkbox").check()
    desk.get_by_role("button", name="Save").click()

    phone.goto(f"{play.url}/me")
    phone.get_by_role("link", name="Read your story").click()
    expect(phone.get_by_text("There is nothing to read yet")).to_be_visible()
    desk.get_by_role("button", name="Release").click()
    expect(desk.get_by_text("It is released.")).to_be_visible()
    phone.reload()
    phone.get_by_label("Search your story").fill("KEY step")
    phone.get_by_role("button", name="Search").click()
    expect(phone.locator("article strong")).to_have_text("third")
