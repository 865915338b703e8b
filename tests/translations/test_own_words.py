from datetime import timedelta

import pytest
import sqlalchemy as sa
from bs4 import BeautifulSoup

from larp.accounts.models import HOST
from larp.consent import agreements
from larp.database import session
from larp.event_lifecycle import editing
from larp.event_lifecycle.creating import clone_event
from larp.event_lifecycle.translating import list_texts, save_translations
from larp.events.campaigns import EventDetails
from larp.events.features import turn_feature
from larp.events.ingredients import IngredientDetails
from larp.events.models import EventFeature
from larp.events.own_words import own_words
from larp.foundation.errors import Forbidden, Refused
from larp.foundation.languages import in_language
from larp.registration.form_models import Answer, QuestionKind
from tests.support import make
from tests.support.forms import form_in
from tests.support.marked_language import MARKED, marked
from tests.support.registration import fill_in, question
from tests.support.runs import another_run
from tests.support.website import furnish

ASKS = {"Accept-Language": MARKED}
CONDUCT = "Never touch anyone without asking."
pytestmark = pytest.mark.usefixtures("marked_language")


@pytest.fixture
def event(app):
    made = make.event()
    turn_feature(HOST, made, EventFeature.LANGUAGES)
    agreements.revise(HOST, made, CONDUCT, "We keep little.", "Shorter now")
    return made


def translate_all(event):
    texts = list_texts(HOST, event, MARKED)
    typed = {each.original: marked(each.original) for each in texts if each.is_missing and "![" not in each.original}
    save_translations(HOST, event, MARKED, typed)


def editor(event):
    return f"/events/{event.slug}/set-up/translations?language={MARKED}"


def key_of(event, original):
    return next(each.key for each in list_texts(HOST, event, MARKED) if each.original == original)


def test_an_event_in_one_language_has_no_screen_and_no_menu_entry(client):
    event = make.event()
    browser = client(make.staff(event, "organiser"))
    assert browser.get(editor(event)).status_code == 404
    assert "set-up/translations" not in browser.get(f"/events/{event.slug}/set-up").text
    turn_feature(HOST, event, EventFeature.LANGUAGES)
    assert "set-up/translations" in browser.get(f"/events/{event.slug}/set-up").text


def test_a_question_in_two_languages_has_one_set_of_answers(event, client):
    bed = question(event, "Where to sleep", QuestionKind.ONE, ["Tent", "Barn"], hint="Bring a mat")
    translate_all(event)
    for language in (MARKED, "en"):
        browser = client(make.account(language=language))
        review = fill_in(browser, event, version="2", **{f"question_{bed.id}": str(bed.options[1].id)})
        step = browser.get(review.replace("review", f"section-{bed.section_id}")).text
        for text in ("Where to sleep", "Tent", "Bring a mat"):
            assert (marked(text) in step, text in step) == (language == MARKED, language == "en")
        assert (marked("Barn") in browser.get(review).text) == (language == MARKED)
    assert session.execute(sa.select(Answer.asked, Answer.text)).all() == [("Where to sleep", "Barn")] * 2


def test_topics_the_agreement_and_the_public_pages_are_read_in_translation(event, client):
    editing.add_topic(HOST, event, "Spiders", IngredientDetails(summary="Rubber ones", strength=1, avoidable=True))
    furnish(event)
    translate_all(event)
    browser = client(make.registration(event).account)
    for path, texts in {
        "": ("Spiders", "Rubber ones", "Keep the fire lit", "Come.", "Setting", "A round temple"),
        "/agreement": (CONDUCT, "We keep little.", "Spiders"),
        "/me/limits": ("Spiders", "Rubber ones"),
    }.items():
        shown = browser.get(f"/events/{event.slug}{path}", headers=ASKS).text
        assert [(marked(each) in shown, each in shown) for each in texts] == [(True, False)] * len(texts), path


def test_the_clubs_pages_are_translated_on_the_same_screen(client):
    furnish(None)
    browser = client(make.account(owns_site=True))
    sent = form_in(browser.get("/site/translations"), **{key_of(None, "Keep the fire lit"): "Пази огъня"})
    assert browser.post("/site/translations", data=sent).status_code == 303
    assert "Пази огъня" in client().get("/", headers=ASKS).text
    assert "Пази огъня" not in client().get("/").text


def test_a_changed_original_is_never_read_in_its_old_translation(event, client):
    translate_all(event)
    changed = "Never touch anyone, even after asking."
    agreements.revise(HOST, event, changed, "We keep little.")
    shown = client().get(f"/events/{event.slug}/agreement", headers=ASKS).text
    assert (changed in shown, marked(CONDUCT) in shown, marked("We keep little.") in shown) == (True, False, True)
    assert marked(CONDUCT) in client().get(f"/events/{event.slug}/agreement/2", headers=ASKS).text
    screen = BeautifulSoup(client(make.staff(event, "organiser")).get(editor(event)).text, "html.parser")
    assert marked(CONDUCT) in screen.select_one("main .message.warning").text


def test_an_acceptance_keeps_the_words_shown_and_a_tick_is_not_given_to_others(event, client):
    translate_all(event)
    registration = make.registration(event, person=make.account(language=MARKED))
    browser, path = client(registration.account), f"/events/{event.slug}/me/agreement"
    stale = form_in(browser.get(path), accepted="y")
    save_translations(HOST, event, MARKED, {CONDUCT: "Питай първо."})
    refused = browser.post(path, data=stale)
    assert (refused.status_code, agreements.latest_acceptance(registration)) == (422, None)
    assert "accepted" not in form_in(refused)
    assert browser.post(path, data=form_in(refused, accepted="y")).status_code == 303
    save_translations(HOST, event, MARKED, {CONDUCT: ""})
    assert agreements.latest_acceptance(registration).words["conduct"] == "Питай първо."


def test_an_english_translation_is_recorded_too(event):
    save_translations(HOST, event, "en", {CONDUCT: "Ask first."})
    registration = make.registration(event)
    assert agreements.accept(registration.account, registration).words["conduct"] == "Ask first."


def test_typing_survives_an_original_that_changed_meanwhile(event, client):
    browser = client(make.staff(event, "organiser"))
    sent = form_in(
        browser.get(editor(event)), **{key_of(event, CONDUCT): "Старо", key_of(event, "Shorter now"): "Ново"}
    )
    agreements.revise(HOST, event, "Be kind.", "We keep little.", "Shorter now")
    asked = browser.post(editor(event), data=sent)
    assert (asked.status_code, "Старо" in asked.text) == (422, True)
    assert browser.post(editor(event), data=form_in(asked)).status_code == 303
    with in_language(MARKED):
        assert [own_words(event, each) for each in ("Be kind.", "Shorter now")] == ["Be kind.", "Ново"]


def test_clones_and_runs_keep_translations_and_runs_follow_corrections(event):
    translate_all(event)
    dates = {"starts_at": event.starts_at + timedelta(days=300), "ends_at": event.ends_at + timedelta(days=300)}
    clone = clone_event(
        HOST,
        event,
        EventDetails(slug="again", name="Again", time_zone="UTC", capacity=9, minimum_age=0, rating="", **dates),
    )
    run = another_run(event)
    save_translations(HOST, event, MARKED, {"We keep little.": "Малко."})
    with in_language(MARKED):
        assert [own_words(each, CONDUCT) for each in (clone, run)] == [marked(CONDUCT)] * 2
        assert [own_words(each, "We keep little.") for each in (clone, run)] == [marked("We keep little."), "Малко."]


def test_turning_it_off_hides_translations_and_deletes_none(event):
    translate_all(event)
    for on, read in ((False, CONDUCT), (True, marked(CONDUCT))):
        turn_feature(HOST, event, EventFeature.LANGUAGES, on=on)
        with in_language(MARKED):
            assert own_words(event, CONDUCT) == read


def test_only_an_organiser_translates_into_a_language_on_offer_and_within_a_length(event):
    with pytest.raises(Forbidden):
        save_translations(make.staff(event, "director"), event, MARKED, {CONDUCT: "Да"})
    with pytest.raises(Refused, match="not on offer"):
        save_translations(HOST, event, "xx", {CONDUCT: "Да"})
    with pytest.raises(Refused, match="up to 268 characters"):
        save_translations(HOST, event, MARKED, {CONDUCT: "а" * 269})
