import pypdfium2
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts.models import HOST
from larp.characters.models import Character
from larp.database import session
from larp.events.campaigns import campaign_named
from larp.printing.models import PacketPart, Paper
from larp.printing.setup import save_setup
from tests.support import make
from tests.support.live import PHONE
from tests.support.printing import texts_of


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).locator("visible=true").first.click()


def fill(page, **by_label):
    for label, text in by_label.items():
        page.get_by_label(label.replace("_", " "), exact=True).locator("visible=true").first.fill(text)


def write_the_genre(page):
    follow(page, "Start a Genre")
    fill(page, Name="Salt and Signal")
    page.get_by_label("Blank, on Morra").check()
    press(page, "Start writing")
    fill(page, Who_it_is_for="People who like ghost stories.")
    press(page, "Save and go on")
    fill(page, Rating="PG-13")
    press(page, "Save")
    follow(page, "Add a topic")
    fill(page, Name="Drowning")
    page.get_by_label("How strong it gets").select_option("2")
    press(page, "Add it")
    follow(page, "Next: Media length")
    page.get_by_label("How long it runs").select_option("movie")
    press(page, "Save and go on")
    fill(page, Pitch="The lamp is lit, and nobody lit it.")
    press(page, "Save and go on")
    follow(page, "Next: Archetypes")
    expect(page.locator(".message.error")).to_contain_text("needs at least 1")
    follow(page, "Add an Archetype")
    fill(page, Name="Keeper", Soul="2")
    page.get_by_label("Drowning").select_option("2")
    press(page, "Add it")
    follow(page, "Qualities and factions")
    follow(page, "Add a faction")
    fill(page, Name="The Light", Briefing="Trim the wick at every bell.")
    press(page, "Add it")
    follow(page, "Add a Quality")
    fill(page, Name="Sea Legs", Points="2")
    page.get_by_text("Bonuses", exact=True).click()
    page.locator("#bonus").get_by_label("Stunts").fill("1")
    page.get_by_text("Prerequisites and exclusions").click()
    page.get_by_label("Add to: Cannot be held with").select_option(label="Space Flight")
    expect(page.locator("#excludes").get_by_label("Space Flight", exact=True)).to_be_checked()
    page.get_by_text("Grants", exact=True).click()
    page.locator("#grants").get_by_label("Add one").check()
    page.locator("[name='grants.0.quality']").select_option(label="No Fear")
    page.get_by_text("Companions, spells and suggestions").click()
    page.get_by_label("Suggested characters may have it").uncheck()
    press(page, "Add it")
    follow(page, "Check and publish")
    press(page, "Publish version 1")


def test_a_new_genre_goes_from_the_builder_through_sign_up_casting_a_packet_and_a_spend(app, browse):
    first, founder = make.event(), make.account(may_start_campaigns=True)
    desk = browse(make.staff(first, "organiser", whole_campaign=True, person=founder))
    desk.goto(f"/campaigns/{first.campaign.slug}/genres")
    write_the_genre(desk)
    follow(desk, "Start a new campaign in it")
    fill(desk, Name="Skerry")
    press(desk, "Start it")
    desk.wait_for_url("**/new-event")
    event = make.event(campaign_named("skerry"), minimum_age=18, rating="PG-13")
    make.staff(event, "caster", "director", person=founder)
    save_setup(HOST, event, Paper.A4, list(PacketPart), released=True)

    phone = browse(make.account("Ines"), device=PHONE)
    phone.goto(f"/events/{event.slug}/sign-up")
    phone.locator("#accepted").check()
    while (step := phone.locator("h1").inner_text().casefold()) != "review":
        if step == "about you":
            phone.get_by_label("Date of birth").fill("1990-05-17")
        if step == "your limits":
            phone.locator("#topic-drowning").get_by_label("Fine").first.check()
        with phone.expect_navigation() as saved:
            press(phone, "Save and go on")
        assert saved.value.ok, step
    press(phone, "Ask for my place")
    phone.wait_for_url("**/me")

    desk.goto(f"/events/{event.slug}/casting")
    press(desk, "Cast the players")
    follow(desk, "Review and publish")
    press(desk, "Publish the cast")
    expect(desk.locator("h1")).to_have_text("Published cast")

    phone.reload()
    press(phone, "Get my packet")
    link = phone.get_by_role("link", name="Download the PDF").get_attribute("href")
    packet = " ".join(texts_of(pypdfium2.PdfDocument(phone.request.get(link).body())))
    assert all(each in packet for each in ("Keeper", "The Light", "Trim the wick at every bell."))

    who = session.scalars(sa.select(Character).filter_by(campaign_id=event.campaign_id)).one()
    desk.goto(f"/characters/{who.id}/direct")
    desk.get_by_label("Amount").fill("12")
    desk.get_by_label("Reason").fill("Kept the lamp")
    desk.get_by_role("button", name="Award").click()
    expect(desk.locator("#purse")).to_contain_text("12")
    phone.goto(f"/characters/{who.id}/spend")
    phone.get_by_label("Search them all").fill("sea legs")
    phone.get_by_role("button", name="Add Sea Legs").click()
    expect(phone.locator("#tally")).to_contain_text("1 purchase · 10 XP")
    press(phone, "Send the spend")
    expect(phone.locator("#outcome .sheet")).to_contain_text("Sea Legs")
    expect(phone.locator("#outcome .sheet")).to_contain_text("No Fear")
