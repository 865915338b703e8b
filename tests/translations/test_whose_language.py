"""A page is in its reader's language, a mail in its recipient's, and paper in the event's."""

from datetime import date

import pytest
import sqlalchemy as sa
from bs4 import BeautifulSoup

from larp.accounts.models import HOST
from larp.characters import ledger
from larp.consent import agreements
from larp.database import session
from larp.event_lifecycle import editing
from larp.events.ingredients import IngredientDetails
from larp.events.safety_words import safety_words_of
from larp.foundation import catalogues, dates
from larp.foundation.languages import in_language, translate_notice, translate_stored
from larp.mail.models import Mail
from larp.printing import badge_codes, staleness
from larp.printing.models import Product
from larp.registration import mails
from larp.registration.money import Currency, format_amount
from tests.support import make, printing, story
from tests.support.characters import character
from tests.support.marked_language import MARKED, is_marked, marked

pytestmark = pytest.mark.usefixtures("app", "marked_language")
ASKS = {"Accept-Language": MARKED}


def language_of(response):
    page = BeautifulSoup(response.text, "html.parser")
    assert is_marked(page.select_one(".skip").text) == (page.html["lang"] == MARKED)
    return page.html["lang"]


def last_mail():
    return session.scalars(sa.select(Mail).order_by(Mail.id.desc())).first()


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("bg", "bg"),
        ("bg-BG, en;q=0.5", "bg"),
        ("nl, BG;q=0.8, en;q=0.5", "bg"),
        ("en-GB, bg;q=0.9", "en"),
        ("bg;q=0", "en"),
        ("nl", "en"),
        ("*", "en"),
        (";;,=q", "en"),
    ],
)
def test_a_page_follows_the_browser(client, asked, given):
    assert language_of(client().get("/", headers={"Accept-Language": asked})) == given


def test_a_choice_outranks_the_browser_and_stays_with_the_account(client):
    person, phone = make.account(), client()
    assert phone.post("/language", data={"language": MARKED, "next": "/account/sign-in"}).location == "/account/sign-in"
    assert language_of(phone.get("/", headers={"Accept-Language": "en"})) == MARKED
    phone.post("/account/sign-in", data={"email": person.email, "password": make.PASSWORD})
    laptop = client(person)
    assert language_of(laptop.get("/")) == MARKED
    laptop.post("/language", data={"language": "en"})
    assert language_of(phone.get("/", headers=ASKS)) == "en"


def test_only_a_language_on_offer_can_be_chosen_and_the_way_back_stays_on_the_site(client):
    assert client().post("/language", data={"language": "../xx"}).status_code == 422
    assert client().post("/language", data={"language": "en", "next": "//elsewhere.example"}).location == "/"


def test_a_language_that_was_withdrawn_falls_back(client):
    assert language_of(client(make.account(language="xx")).get("/", headers=ASKS)) == MARKED


def test_the_choice_says_which_are_model_translated_and_is_absent_with_one_language(client, monkeypatch, tmp_path):
    choice = BeautifulSoup(client().get("/").text, "html.parser").select_one("form.languages")
    assert [each.text for each in choice.select("button")] == ["English", "Български*"]
    assert "* Translated by a language model" in choice.text
    monkeypatch.setattr(catalogues, "TRANSLATIONS", tmp_path)
    assert 'class="languages"' not in client().get("/").text


def test_staff_pages_and_the_api_stay_in_english_and_the_door_does_not(client, api_client):
    event = make.event()
    organiser = make.staff(event, "organiser", person=make.account(language=MARKED))
    pages = [client(organiser).get(f"/events/{event.slug}{path}") for path in ("/set-up", "/roster", "/door/on-site")]
    assert [language_of(each) for each in pages] == ["en", "en", MARKED]
    refusal = api_client(organiser).get("/api/v1/events/nowhere/roster", headers=ASKS)
    assert refusal.status_code == 404
    assert not is_marked(refusal.json["detail"])


def test_the_form_librarys_own_messages_are_translated(client):
    answer = client().post("/account/sign-in", data={"email": "x" * 999}, headers=ASKS)
    assert marked("This field is required.") in answer.text
    assert marked("Field cannot be longer than") in answer.text


@pytest.mark.parametrize(
    ("theirs", "of_event", "of_sender", "expected"),
    [
        ({"language": MARKED, "browser_language": "en"}, "en", "en", MARKED),
        ({"browser_language": MARKED}, "en", "en", MARKED),
        ({}, MARKED, "en", MARKED),
        ({"browser_language": "en"}, MARKED, MARKED, "en"),
        ({}, "en", MARKED, "en"),
    ],
)
def test_a_mail_is_in_its_readers_language_or_else_the_events(theirs, of_event, of_sender, expected):
    registration = make.registration(make.event(language=of_event), person=make.account(**theirs), status="waiting")
    with in_language(of_sender):
        mails.mail_status(registration)
    sent = last_mail()
    assert sent.language == expected
    assert is_marked(sent.subject) == is_marked(sent.body) == (expected == MARKED)


def test_signing_in_notes_the_browsers_language_for_mail_and_chooses_nothing(client):
    person, browser = make.account(), client()
    browser.post("/account/sign-in", data={"email": person.email, "password": make.PASSWORD}, headers=ASKS)
    assert (person.language, person.browser_language) == (None, MARKED)
    assert language_of(browser.get("/")) == "en"


@pytest.mark.slow
@pytest.mark.parametrize(("of_event", "other"), [("en", MARKED), (MARKED, "en")])
def test_paper_is_in_the_events_language_and_no_reader_finds_it_stale(of_event, other):
    event = make.event(language=of_event)
    placement = printing.placed(event, backstory="Born at sea.")
    story.scene(event, "The feast", character_ids=[placement.character.id], announced=True)
    with in_language(other):
        text = printing.text_of(printing.printed(event))
        printing.printed(event, Product.BADGES)
    assert "The feast" in text
    assert is_marked(text) == (of_event == MARKED)
    for reader in (of_event, other):
        with in_language(reader):
            assert staleness.stale_ids(event) == badge_codes.badge_status(event).stale == set()
    event.language = other
    assert staleness.stale_ids(event) == {placement.registration_id}


def test_everyone_calls_out_the_same_safety_word_and_reads_its_meaning_in_their_own_language():
    for of_event, reader in (("en", MARKED), (MARKED, "en")):
        event = make.event(language=of_event)
        with in_language(reader):
            stop = safety_words_of(event)[0]
        assert (is_marked(stop.name), is_marked(stop.meaning)) == (of_event == MARKED, reader == MARKED)


def test_the_default_agreement_is_translated_until_the_organiser_changes_it(client):
    with in_language(MARKED):
        event = make.event()
    path, default = f"/events/{event.slug}/agreement/1", agreements.current_agreement(event)
    assert "People matter more than the game." in client().get(path).text
    assert marked("People matter more than the game.") in client().get(path, headers=ASKS).text
    agreements.revise(HOST, event, default.conduct + " No swords.", default.privacy.replace("\n", "\r\n"))
    shown = client().get(f"/events/{event.slug}/agreement/2", headers=ASKS).text
    assert "People matter more than the game." in shown
    assert marked("The organisers keep what you tell them") in shown


def test_an_acceptance_records_the_words_that_were_shown_though_the_language_changed_in_another_tab(client):
    event = make.event()
    registration, in_english = make.registration(event), make.registration(event)
    browser, path = client(registration.account), f"/events/{event.slug}/me/agreement"
    page = BeautifulSoup(browser.get(path, headers=ASKS).text, "html.parser")
    hidden = {each["name"]: each.get("value", "") for each in page.select("main input[type=hidden]")}
    assert browser.post(path, data=hidden | {"accepted": "y"}).status_code == 303
    accepted = agreements.latest_acceptance(registration)
    assert (accepted.language, accepted.words["conduct"]) == (MARKED, marked(accepted.agreement.conduct))
    assert accepted.words["ingredients"][0]["name"] == marked("Violence")
    assert agreements.accept(in_english.account, in_english).words is None


def test_what_changed_in_the_agreement_is_stored_in_english_and_told_in_the_readers_language():
    event = make.event()
    registration = make.registration(event, person=make.account(language=MARKED))
    agreements.accept(registration.account, registration)
    with in_language(MARKED):
        editing.add_topic(HOST, event, "Spiders", IngredientDetails(summary="", strength=1, avoidable=True))
    assert agreements.current_agreement(event).changes == "New topics: Spiders."
    assert f"{marked('New topics')}: Spiders." in last_mail().body


def test_a_ledger_is_stored_in_english_and_read_in_any_language():
    with in_language(MARKED):
        entry = ledger.award(HOST, character(make.event()), 3, "Damage to the set")
        assert entry.summary == "Award"
        assert translate_notice(f"Reversed: {entry.summary}") == marked("Reversed: Award")
        assert translate_notice("Carried on from Cato (50%)") == f"{marked('Carried on from')} Cato (50%)"
        assert translate_stored(entry.reason) == "Damage to the set"


def test_dates_and_money_follow_the_language():
    def written():
        return dates.full_date(date(2027, 3, 15)), format_amount(12550, Currency("EUR", 2))

    assert written() == ("15 March 2027", "€125.50")
    with in_language(MARKED):
        assert [each.split()[:2] for each in written()] == [["15", "март"], ["125,50", "€"]]
