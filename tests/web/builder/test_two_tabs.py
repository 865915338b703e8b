"""A builder page that is older than the draft overwrites nothing."""

import json

import pytest
from playwright.sync_api import expect

from larp.characters import drafts
from larp.database import session
from tests.support import characters, make
from tests.support.forms import form_in
from tests.support.live import PHONE


@pytest.fixture
def who(app):
    return characters.character(make.event())


@pytest.fixture
def tab(who, client):
    """tab(step) opens a page, and gives a function that saves it as it was drawn, but for some changes."""
    browser = client(who.player)

    def open_step(step):
        path = f"/characters/{who.id}/build/steps?step={step}"
        drawn = browser.get(path)
        return lambda **changes: browser.post(path, data=form_in(drawn, **changes))

    return open_step


def draft_of(who):
    session.commit()
    return drafts.saved_draft(who.player, who)


def test_an_old_tab_saves_only_what_was_changed_on_it(who, tab):
    old, new = tab("skills"), tab("skills")
    new(answer__skills__fighting="1", answer__skills__stunts="2")
    caught_up = old(answer__skills__crime="1")
    assert draft_of(who).creation["skills"] == {"fighting": 1, "knowledge": 2, "stunts": 2, "crime": 1}
    assert (form_in(caught_up)["answer.skills.stunts"], "another tab" in caught_up.text) == ("2", False)


def test_an_old_tab_adds_its_purchase_to_the_newer_list(who, tab):
    old, new = tab("qualities"), tab("qualities")
    new(add=json.dumps({"quality": "no-fear"}))
    for _twice in range(2):
        old(add=json.dumps({"quality": "lucky"}))
    assert [each["quality"] for each in draft_of(who).creation["qualities"]] == ["no-fear", "lucky"]


def test_where_both_tabs_wrote_the_newer_stays_and_the_other_is_shown(who, tab):
    old, new = tab("story"), tab("story")
    new(story="Born in Capua.")
    answer = old(story="Born in Thrace.", go="finish")
    assert draft_of(who).story == form_in(answer)["story"] == "Born in Capua."
    assert ("another tab" in answer.text, "Born in Thrace." in answer.text) == (True, True)


def test_a_page_that_never_got_its_answer_goes_on_saving(who, tab):
    page = tab("story")
    page(story="Born in")
    page(story="Born in Thrace.")
    assert draft_of(who).story == "Born in Thrace."


def test_an_old_tab_catches_up_and_what_was_left_unsent_overwrites_nothing(who, browse):
    old, new = browse(who.player, device=PHONE), browse(who.player)
    path = f"/characters/{who.id}/build/steps?step="

    def press(page, label):
        with page.expect_response("**/build/steps*"):
            page.get_by_label(label).click()
        expect(page.locator("#saving")).to_have_text("Saved")

    for page in (old, new):
        page.goto(f"{path}skills")
    press(new, "One more: Stunts")
    press(old, "One more: Crime")
    expect(old.get_by_label("Stunts", exact=True)).to_have_value("1")
    press(old, "One more: Crime")
    assert draft_of(who).creation["skills"] == {"fighting": 3, "knowledge": 2, "stunts": 1, "crime": 2}

    for page in (old, new):
        page.goto(f"{path}story")
    old.route("**/build/steps*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    old.get_by_label("Backstory").fill("Born in Thrace.")
    expect(old.locator("#saving")).to_contain_text("No signal")
    old.goto("/characters")
    new.get_by_label("Backstory").fill("Born in Capua.")
    expect(new.locator("#saving")).to_have_text("Saved")
    old.unroute("**/build/steps*")
    old.goto(f"{path}story")
    expect(old.get_by_role("alert").first).to_contain_text("Born in Thrace.")
    expect(old.get_by_label("Backstory")).to_have_value("Born in Capua.")
