import json

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from larp.accounts.models import HOST
from larp.characters import ledger, spend_windows
from larp.characters.models import Spend
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.mail.models import Mail
from tests.support import make
from tests.support.app import counted_queries
from tests.support.characters import attending, balance, book, character, spent
from tests.support.live import PHONE

STUNTS = json.dumps({"raise": "stunts"})
DIRECTING = ["/direct", *(f"/direct/{act}" for act in ("grant", "remove", "flaw", "faction", "retire", "bring-back"))]


@pytest.fixture
def event(app):
    return make.event()


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_player_spends_on_a_phone_and_sees_each_outcome_arrive(browse, event):
    who, director = character(event), make.staff(event, "director")
    desk, phone = browse(director), browse(who.player, device=PHONE)
    desk.goto(f"/characters/{who.id}/direct")
    desk.get_by_label("Amount").fill("45")
    desk.get_by_label("Reason").fill("Won the games")
    press(desk, "Award")
    expect(desk.locator("#purse")).to_contain_text("45")

    def add(search, name):
        phone.get_by_label("Search them all").fill(search)
        press(phone, f"Add {name}")

    phone.goto(f"/characters/{who.id}/spend")
    add("stunts", "Stunts")
    add("literacy", "Literacy")
    phone.locator("#lines input[type=text]").first.fill("Greek")
    expect(phone.locator("#tally")).to_contain_text("2 purchases · 8 XP")
    press(phone, "Send the spend")
    expect(phone.locator("#outcome .sheet")).to_contain_text("Greek")
    expect(phone.locator("#purse")).to_contain_text("37")

    phone.get_by_role("link", name="Spend", exact=True).click()
    add("specialized", "Specialized Training")
    press(phone, "Send the spend")
    expect(phone.locator("#outcome")).to_contain_text("Nothing has been spent")
    phone.get_by_role("link", name="Change the basket").click()
    press(phone, "Remove Specialized Training")
    add("flight", "Flight")
    press(phone, "Send the spend")
    expect(phone.locator("#outcome")).to_contain_text("Waiting for the Director")
    phone.evaluate("window.notReloaded = true")

    desk.goto(f"/events/{event.slug}/spends")
    desk.get_by_label("Comment for the player").fill("Mind the sun")
    press(desk, "Approve")
    expect(desk.get_by_text("Nothing is waiting")).to_be_visible()
    expect(phone.locator("#outcome")).to_contain_text("Mind the sun")
    expect(phone.locator("#outcome .sheet")).to_contain_text("Flight")
    expect(phone.locator("#purse strong")).to_have_text(str(balance(who)))
    assert phone.evaluate("window.notReloaded && document.documentElement.scrollWidth <= 360")


def test_a_star_grows_with_a_montage_and_no_scripts(browse):
    star = character(make.event(make.campaign("roman-senators")), xp=5)
    phone = browse(star.player, device=PHONE, java_script_enabled=False)
    phone.goto(f"/characters/{star.id}/spend")
    phone.get_by_label("Search them all").fill("tactics")
    phone.keyboard.press("Enter")
    press(phone, "Add Tactics")
    press(phone, "Send the spend")
    expect(phone.get_by_role("alert")).to_contain_text("Write a few lines")
    phone.get_by_label("Training Montage").fill("Nights over old maps.")
    press(phone, "Send the spend")
    expect(phone.locator("#outcome")).to_contain_text("It cost 2 story points")
    assert book(star)[-1].data["montage"] == "Nights over old maps."


@pytest.mark.parametrize("genre", ["mystical-rome", "punching-nazis", "roman-senators"])
def test_each_page_is_open_to_just_those_it_is_for(client, genre):
    event = make.event(make.campaign(genre))
    who = character(event, xp=9, name="<b>Bold</b>")
    spend = spent(who, "nothing")
    seeing = ["", "/ledger", f"/at/{event.id}", f"/spends/{spend.id}"]
    directing = [*DIRECTING, f"/ledger/{book(who)[0].id}/reverse"]
    if not event.genre.has("flaws"):
        directing.remove("/direct/flaw")
    for person, open_to_them, otherwise in [
        (who.player, [*seeing, "/details", "/spend"], 403),
        (make.staff(event, "director"), [*seeing, "/details", *directing], 403),
        (make.staff(event, "caster"), seeing, 403),
        (make.staff(event, "door"), [], 404),
    ]:
        browser = client(person)
        for path in [*seeing, "/details", "/spend", *directing]:
            answer = browser.get(f"/characters/{who.id}{path}")
            assert answer.status_code == (200 if path in open_to_them else otherwise), path
            assert "<b>Bold" not in answer.text
    assert "&lt;b&gt;Bold" in client(who.player).get(f"/characters/{who.id}").text


def test_a_form_sent_twice_spends_once(client, event):
    who = character(event, xp=12)
    browser, form = client(who.player), {"line": STUNTS, "action": "send", "key": "one form"}
    assert len({browser.post(f"/characters/{who.id}/spend", data=form).location for _ in range(2)}) == 1
    assert session.scalars(sa.select(Spend)).one().basket == [{"raise": "stunts"}]


def test_a_closed_window_keeps_the_basket_and_a_plan_shows_what_is_missing(client, event):
    who = character(event, xp=4)
    browser, here, basket = client(who.player), f"/characters/{who.id}", {"line": [STUNTS, STUNTS]}
    client(make.staff(event, "director")).post(f"/events/{event.slug}/spends/window")
    refused = browser.post(f"{here}/spend", data=basket | {"action": "send"})
    assert (refused.status_code, "Stunts 1 → 2" in refused.text) == (422, True)
    assert "5 XP missing" in browser.post(f"{here}/spend", data=basket | {"action": "plan"}, follow_redirects=True).text
    spend_windows.open_window(HOST, event)
    spent(who, "stunts")
    assert who.plan == [{"raise": "stunts"}]


@pytest.mark.parametrize("line", ["{", "7", "{}", '{"raise": 7}', '{"quality": "\\u0000"}', [STUNTS] * 101])
def test_a_tampered_basket_is_refused(client, event, line):
    who = character(event)
    browser = client(make.staff(event, "director", person=who.player))
    for path in ("spend", "direct/grant"):
        for name in ("line", "add") if isinstance(line, str) else ("line",):
            assert browser.post(f"/characters/{who.id}/{path}", data={name: line}).status_code == 422


def test_a_director_changes_a_sheet_through_its_forms(client, event):
    who = character(event, xp=6)
    browser = client(make.staff(event, "director"))
    for path, form in [
        ("direct/grant", {"line": '{"quality": "literacy"}', "line0.label": "Greek", "action": "grant"}),
        ("direct/remove", {"held": json.dumps({"quality": "literacy", "label": "Greek"})}),
        ("direct/flaw", {"name": "Limp", "attribute": "body", "points": 2}),
        ("direct/faction", {"faction": "collegia"}),
        (f"ledger/{book(who)[0].id}/reverse", {}),
        ("direct/retire", {"fate": "dead", "carry_percent": 25}),
        ("direct/bring-back", {}),
    ]:
        assert browser.post(f"/characters/{who.id}/{path}", data=form).status_code == 422
        assert browser.post(f"/characters/{who.id}/{path}", data=form | {"reason": "Fate"}).status_code == 303, path
    assert [entry.summary for entry in book(who)][1:] == [
        "Gained through story: Literacy (Greek)",
        "Lost through story: Literacy (Greek)",
        "Flaw: Limp",
        "Moved to The Collegia",
        "Reversed: Award",
        "Dead, with 25% carried on",
        "Brought back",
    ]


def test_details_are_free_and_the_director_hears_of_inventions(client, event):
    who, director = character(event), make.staff(event, "director")
    browser, here = client(who.player), f"/characters/{who.id}/details"
    too_many = browser.post(here, data={"detail.specializations.fighting": ["Nets", "Tridents"]})
    assert (too_many.status_code, 'value="Tridents"' in too_many.text) == (422, True)
    for _ in range(2):
        assert (
            "A lucky net"
            in browser.post(here, data={"detail.own_equipment": "A lucky net"}, follow_redirects=True).text
        )
    assert [entry.amount for entry in book(who)] == [0]
    assert "A lucky net" in session.scalars(sa.select(Mail.body).filter_by(account_id=director.id)).one()


def test_a_star_changes_goals(client):
    star = character(make.event(make.campaign("roman-senators")))
    client(star.player).post(f"/characters/{star.id}/details", data={"detail.goals": ["Become consul", ""]})
    assert star.genre.view(sheet_of(star)).goals == ("Become consul",)


def test_a_bulk_award_reaches_those_ticked_in_this_event_once(client, event):
    ticked, other, elsewhere = character(event, name="Æmilia"), character(event), character(make.event(event.campaign))
    browser, here = client(make.staff(event, "director")), f"/events/{event.slug}/characters"
    form = {"character": [ticked.id, elsewhere.id], "amount": 2, "reason": "Set-up", "key": "one form"}
    for sent in (form, form, form | {"everyone": "y", "amount": 10}):
        assert browser.post(here, data=sent).status_code == 303
    assert client(make.staff(event, "caster")).post(here, data=form).status_code == 403
    assert [balance(each) for each in (ticked, other, elsewhere)] == [12, 10, 0]
    found = browser.get(here, query_string={"search": "AEMIL"}).text
    assert (ticked.name in found, other.name in found) == (True, False)


def test_closing_takes_the_exceptions_that_are_on_the_page(client, event):
    (person, present), (_, absent) = attending(event), attending(event, checked_in=False)
    browser, here = client(make.staff(event, "director")), f"/events/{event.slug}/close"
    for bad in ("many", "-1"):
        assert browser.post(here, data={f"exception-{person.id}": bad, "action": "close"}).status_code == 422
    browser.post(here, data={"action": "include"})
    assert balance(absent) == 0
    browser.post(here, data={f"exception-{person.id}": "5", "action": "close"})
    assert (balance(present), balance(absent)) == (5, 3)


def test_pages_make_no_more_queries_as_people_and_entries_grow(client, event):
    who, browser = character(event), client(make.staff(event, "director"))
    paths = [f"/events/{event.slug}/{page}" for page in ("characters", "spends", "close")]
    paths += [f"/characters/{who.id}", f"/characters/{who.id}/ledger"]

    def grow_and_count(people):
        for _ in range(people):
            _, another = attending(event)
            for each in (another, who):
                ledger.award(make.staff(event, "director"), each, 50, "Wings")
                spent(each, {"quality": "flight"})
        with counted_queries() as statements:
            assert {browser.get(path).status_code for path in paths} == {200}
        return len(statements)

    grow_and_count(1)
    assert grow_and_count(1) == grow_and_count(4)
