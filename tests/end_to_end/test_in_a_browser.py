"""A whole weekend, as its people go through it."""

import pypdfium2
import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.casting.publishing import placements_of
from larp.characters.models import Character
from larp.consent.calibration import limits_of
from larp.consent.flags import kept_apart
from larp.database import session
from larp.events.campaigns import event_named
from larp.registration import codes
from larp.registration.models import CodeKind
from tests.support.camera import cover_of, open_scanner
from tests.support.live import PHONE

NEWCOMER = "Aaliyah Ἀθηνᾶ"
PASSWORD = "seven hills of rome"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, name):
    page.locator(".menu.beside").get_by_role("link", name=name, exact=True).click()


def sign_up(phone):
    phone.goto("/")
    phone.get_by_role("link", name="Saturnalia").click()
    expect(phone.locator("main")).to_contain_text("R · ages 18 and over")
    expect(phone.locator("main")).to_contain_text("Slavery")
    phone.get_by_role("link", name="Sign up").click()
    phone.get_by_label("Name you go by").fill(NEWCOMER)
    phone.get_by_label("Mail address").fill("aaliyah@example.org")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Make my account")
    phone.locator("#accepted").check()
    press(phone, "Save and go on")
    phone.get_by_label("Date of birth").fill("1990-05-17")
    press(phone, "Save and go on")
    phone.get_by_label("Choice 1").select_option("gladiator")
    phone.get_by_label("Choice 2").select_option("soothsayer")
    phone.locator("#wished_factions").get_by_label("Liberti").check()
    press(phone, "Save and go on")
    phone.locator("#topic-violence").get_by_label("Off-screen only").first.check()
    press(phone, "Save and go on")
    expect(phone.locator("h1")).to_have_text("Other people")
    press(phone, "Save and go on")
    press(phone, "Ask for my place")
    expect(phone.locator("main")).to_contain_text("Confirmed")


def check_the_cast(event):
    placements = {each.registration_id: each for each in session.scalars(placements_of(event))}
    limits, apart = limits_of(event), kept_apart(event)
    assert len(placements) == 121
    assert apart
    for one, other in apart:
        assert placements[one].role.faction != placements[other].role.faction
    for player, placed in placements.items():
        assert all(limits.get(player, {}).get(topic, 0) >= level for topic, level in placed.role.content.items())
        assert placed.role.archetype not in placed.registration.refused_archetypes
        verdict = event.genre.judge_creation(placed.character.creation)
        assert (verdict.problems, verdict.warnings) == ((), ())
        assert (placed.character.faction, placed.character.archetype) == (placed.role.faction, placed.role.archetype)
    assert len({each.character.name for each in placements.values()}) == 121
    return {each.registration.name: each for each in placements.values()}


@pytest.mark.weekend
def test_a_weekend_from_sign_up_to_spending(larp, start_demo, weekend_120, camera):
    passwords, address = start_demo(2), larp.serve()

    def at_saturnalia(who, **options):
        page = camera.tabs.open(address, f"{who}@example.org", passwords[who], **options)
        page.get_by_role("link", name="Saturnalia").first.click()
        return page

    phone = camera.tabs.open(address, device=PHONE)
    sign_up(phone)

    organiser = at_saturnalia("organiser")
    organiser.goto("/events/saturnalia/import")
    organiser.get_by_label("Spreadsheet").set_input_files(weekend_120)
    press(organiser, "Preview")
    press(organiser, "Import 120 people")
    go(organiser, "Roster")
    expect(organiser.get_by_role("status")).to_have_text("121 people")
    organiser.locator("main").get_by_role("searchbox").fill("lucja zolc")
    press(organiser, "Search")
    expect(organiser.get_by_role("rowheader")).to_have_text("Łucja Żółć")

    caster = at_saturnalia("caster")
    caster.get_by_role("link", name="Make a trial cast").click()
    caster.get_by_role("button", name="Cast the players").click()
    caster.get_by_role("link", name="Review and publish").click()
    press(caster, "Publish the cast")
    expect(caster.locator("main")).to_contain_text("Everyone 121")
    cast = check_the_cast(event_named("saturnalia"))
    assert cast[NEWCOMER].role.archetype == "soothsayer"

    organiser.goto("/events/saturnalia/printing")
    press(organiser, "Print all 121 packets")
    with organiser.expect_download(timeout=120_000) as download:
        organiser.get_by_role("link", name="Download the PDF").click(timeout=120_000)
    pdf = download.value.path()
    pages = enumerate(pypdfium2.PdfDocument(pdf))
    her_cover = next(number for number, page in pages if NEWCOMER in page.get_textpage().get_text_range())

    door = camera.tabs.open(address, "door@example.org", passwords["door"], device=PHONE)
    camera.show(cover_of(pdf, her_cover))
    answer = open_scanner(door, "saturnalia").locator("#answer")
    expect(answer).to_contain_text("Admitted")
    expect(answer).to_contain_text(NEWCOMER)
    camera.show(None)
    for name, verdict in ((NEWCOMER, "Already in"), ("Łucja Żółć", "agreement")):
        [code] = codes.live_codes([cast[name].registration_id], CodeKind.PACKET).values()
        door.locator("#code").fill(codes.printed_short(code))
        door.keyboard.press("Enter")
        expect(answer).to_contain_text(name)
        expect(answer).to_contain_text(verdict, ignore_case=True)

    character = cast[NEWCOMER].character
    director = at_saturnalia("director")
    director.goto(f"/characters/{character.id}/direct")
    director.get_by_label("Amount").fill("3")
    director.get_by_label("Reason").fill("Read the omens")
    press(director, "Award")
    expect(director.locator("#purse")).to_contain_text("3")

    untrained = next(
        each
        for each in character.genre.offers(character.genre.replay(character.creation))
        if each.price == 3 and not each.locked
    )
    skill = untrained.name.partition(" ")[0]
    for outcome in ("It cost 3 XP", "Nothing has been spent"):
        phone.goto(f"/characters/{character.id}/spend")
        phone.get_by_label("Search them all").fill(skill)
        phone.get_by_role("button", name=f"Add {skill}").first.click()
        expect(phone.locator("#tally")).to_contain_text("1 purchase")
        press(phone, "Send the spend")
        expect(phone.locator("#outcome")).to_contain_text(outcome)
        expect(phone.locator("#purse strong")).to_have_text("0")
    assert session.scalar(sa.select(Character.in_play).filter_by(id=character.id))
