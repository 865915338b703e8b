"""From an empty installation to a printed packet, with a list of 500 skills and a player on a phone."""

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from larp.accounts.models import HOST
from larp.characters import ledger
from larp.database import session
from larp.events.campaigns import campaign_named
from tests.support import casting, make
from tests.support.live import PHONE
from tests.support.printing import texts_of
from tests.support.transfer import as_csv

ARTS = ("Blade", "Bow", "Herb", "Rune", "Song", "Tide", "Ember", "Frost", "Stone", "Wind")
SHEET = as_csv(
    ("Name", "Category", "Cost", "Requires", "Cost: Knight", "Cost: Witch", "Description"),
    *(
        (f"{art} Art {step}", art, "2, 3", f"{art} Art {step - 1}" * (step > 1), "1", "", f"Call {art} {step} times.")
        for art in ARTS
        for step in range(1, 51)
    ),
)


@pytest.mark.slow
def test_a_long_list_is_uploaded_bought_from_on_a_phone_and_printed(browse, larp, tmp_path):
    desk = browse(make.account(may_start_campaigns=True))
    desk.goto("/new-campaign")
    desk.get_by_label("Name", exact=True).fill("Wolds")
    desk.get_by_label("Your own skill list").check()
    desk.get_by_role("button", name="Start it").click()
    desk.get_by_label("Spreadsheet").set_input_files({"name": "wolds.csv", "mimeType": "text/csv", "buffer": SHEET})
    desk.get_by_role("button", name="Preview").click()
    desk.get_by_label("Starting points").fill("6")
    desk.get_by_role("button", name="Save and publish").click()
    expect(desk.get_by_text("The campaign now plays Wolds, version 1.")).to_be_visible()

    event = make.event(campaign_named("wolds"))
    player = casting.player(event, archetype="knight")
    character = casting.publish(event)[player].character
    ledger.award(HOST, character, 5, "Struck the set")
    phone = browse(player.account, device=PHONE)
    phone.goto(f"/characters/{character.id}/spend")
    expect(phone.locator("#offers li")).to_have_count(50)
    phone.get_by_label("Search them all").fill("art")
    expect(phone.get_by_text("440 more match.")).to_be_visible()
    phone.get_by_label("Search them all").fill("wind art 50")
    expect(phone.get_by_text("Wind Art 50 needs Wind Art 49.")).to_be_visible()
    phone.get_by_label("Search them all").fill("wind art")
    phone.locator("#offer-wind-art-1").click()
    expect(phone.locator("#lines")).to_contain_text("Wind Art 1")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.get_by_role("button", name="Send the spend").click()
    expect(phone.get_by_text("Applied").first).to_be_visible()

    session.commit()
    larp("packets", "--event", event.slug, "--out", tmp_path / "packets.pdf")
    packet = " ".join(texts_of(PdfDocument(tmp_path / "packets.pdf")))
    assert (packet.count("Wind Art 1 "), packet.count("Call Wind 1 times.")) == (1, 1)
