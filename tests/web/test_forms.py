"""What the shared form code does with a second submit, a stale page and text that no typesetter could set."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from larp import submitted_forms
from larp.accounts.models import HOST, ApiToken
from larp.consent import calibration
from larp.database import session
from larp.foundation.text import has_overloaded_letter, trim_letters
from larp.lodging import rooms
from larp.lodging.models import Room, RoomKind
from larp.story.models import Page
from larp.submitted_forms.models import Submission
from tests.support import casting, characters, make
from tests.support.app import on_both_databases
from tests.support.forms import form_in


def count(model):
    session.commit()
    return session.scalar(sa.select(sa.func.count()).select_from(model))


def test_a_double_click_grants_a_quality_once_and_both_clicks_say_so(app, client):
    event = make.event()
    lead, browser = characters.character(event), client(make.staff(event, "director"))
    path, before = f"/characters/{lead.id}/direct/grant", len(characters.book(lead))
    chosen = browser.post(path, data={"line": json.dumps({"quality": "trivial-macguffin"})})
    sent = form_in(chosen, reason="Found in the baths")
    first, second = (browser.post(path, data=sent, follow_redirects=True) for _click in range(2))
    assert len(characters.book(lead)) == before + 1
    assert first.request.path == second.request.path != path
    assert ["sent twice" in each.text for each in (first, second)] == [False, True]


@on_both_databases
@pytest.mark.parametrize(("guarded", "pages"), [(True, 1), (False, 4)])
def test_of_submits_that_overlap_one_counts(app, client, guarded, pages):
    event = make.event()
    director, path = make.staff(event, "director"), f"/events/{event.slug}/writing/pages/new"
    browsers, together = [client(director) for _click in range(4)], threading.Barrier(4)
    sent = form_in(browsers[0].get(path), title="The omen", body="Owls.")
    if not guarded:
        del sent["_key"]

    def click(browser):
        with app.app_context():
            together.wait()
            return browser.post(path, data=sent)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(click, browsers))
    assert {each.status_code for each in answers} == {303}
    assert count(Page) == len({each.location for each in answers}) == pages


def test_the_same_form_with_other_words_is_a_new_submit_and_a_refusal_is_not_remembered(app, client):
    event = make.event()
    browser, path = client(make.staff(event, "director")), f"/events/{event.slug}/writing/pages/new"
    opened = browser.get(path)
    statuses = [browser.post(path, data=form_in(opened, title=title)).status_code for title in ("", "One", "Two")]
    assert (statuses, count(Page), count(Submission)) == ([422, 303, 303], 2, 2)


def test_a_browser_that_dropped_the_first_answer_still_gets_signed_in(app, client):
    sent = form_in(client().get("/account/new"), email="ida@example.org", name="Ida", password=make.PASSWORD)
    client().post("/account/new", data=sent)
    without_the_cookie = client()
    assert without_the_cookie.get("/account").status_code == 303
    without_the_cookie.post("/account/new", data=sent)
    assert "ida@example.org" in without_the_cookie.get("/account").text


def test_a_token_is_made_once_shown_again_and_never_readable_in_what_is_remembered(app, client, wait):
    browser = client(make.account())
    sent = form_in(browser.get("/account/tokens"), label="My script")
    first, second = (browser.post("/account/tokens", data=sent) for _click in range(2))
    assert (count(ApiToken), second.text, "My script" in first.text) == (1, first.text, True)
    [row] = session.scalars(sa.select(Submission))
    assert ("My script" in row.answer, f"{row.created_at:%H:%M:%S}") == (False, "00:00:00")
    for days, left in ((6, 1), (2, 0)):
        wait(days=days)
        submitted_forms.forget_old_answers()
        assert count(Submission) == left


def test_a_stale_page_asks_keeps_the_typing_and_then_saves_both_changes(app, client):
    event = make.event()
    [room] = rooms.add_rooms(HOST, event, rooms.RoomDetails(name="Atrium", kind=RoomKind.ROOM, beds=2))
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/rooms/{room.id}"
    stale = browser.get(path)
    assert browser.post(path, data=form_in(browser.get(path), name="Cella", beds="6")).status_code == 303

    asked = browser.post(path, data=form_in(stale, name="Exedra"))
    assert (asked.status_code, session.get(Room, room.id).name) == (422, "Cella")
    assert "It has become “Cella”. Saving puts yours instead." in asked.text
    assert "It has become “6”, which this page now shows." in asked.text
    assert browser.post(path, data=form_in(asked)).status_code == 303
    assert (room.name, room.beds) == ("Exedra", 6)


def test_an_old_limits_tab_never_turns_no_back_into_fine(app, client):
    player = casting.player(make.event(), limits={"torture": "fine", "gore": "fine"})
    browser, path = client(player.account), f"/events/{player.event.slug}/me/limits"
    stale = browser.get(path)
    browser.post(path, data=form_in(browser.get(path), **{"topic-torture": "no"}))
    asked = browser.post(path, data=form_in(stale, **{"topic-gore": "ask"}))
    assert calibration.read(HOST, player).answers["torture"] == "no"
    browser.post(path, data=form_in(asked))
    answers = calibration.read(HOST, player).answers
    assert (answers["torture"], answers["gore"]) == ("no", "ask")


@pytest.mark.parametrize(
    "text",
    ["Nguyễn Thị", "क्षत्रिय" * 40, "ภาษาไทยเขียนติดกัน" * 40, "👨‍👩‍👧‍👦🏴󠁧󠁢󠁷󠁬󠁳󠁿" * 40, "漢字" * 400, "בְּרֵאשִׁ֖ית" * 40],
    ids=["vietnamese", "hindi", "thai", "emoji", "chinese", "hebrew"],
)
def test_real_writing_is_never_taken_for_an_overloaded_letter(text):
    assert not has_overloaded_letter(text)


@pytest.mark.parametrize(
    "text", ["a" + "\u0301" * 150, "👩\u200d" * 70, "\u1100" * 150], ids=["marks", "joins", "jamo"]
)
def test_a_letter_with_too_many_marks_is_refused_at_its_field_and_trimmed_for_print(app, client, text):
    refused = client(make.account()).post("/account", data={"name": text[:100]})
    assert (refused.status_code, "too many accents or marks" in refused.text) == (422, True)
    assert 0 < len(trim_letters(f"{text} nuts").removesuffix(" nuts")) <= 32
