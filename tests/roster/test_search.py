"""The search in the menu."""

import html
import re

import pytest

from larp.registration.payments import reference_of
from larp.web.roster.page_names import OTHER_WORDS, PAGES_OFF_THE_MENU
from tests.support import casting, make, story


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def search(event, client):
    def search(role, text):
        """The links under each heading. Every one of them opens."""
        browser = client(make.staff(event, role))
        main = browser.get(f"/events/{event.slug}/search", query_string={"q": text}).text.partition("<main")[2]
        found = {}
        for heading, rows in re.findall(r"<h2>(.+?)</h2>(.+?)</ul>", main, re.S):
            for url, name in re.findall(r'<a href="(.+?)">(.+?)</a>', rows):
                assert browser.get(html.unescape(url), follow_redirects=True).status_code == 200, url
                found.setdefault(heading, []).append(html.unescape(re.sub("<.+?>", "", name)))
        return found

    return search


def test_one_word_finds_people_roles_and_story_for_those_who_may_see_each(event, search):
    make.registration(event, "Zoë Vesta")
    casting.written_role(event, "Vesta Maxima")
    story.page(event, "The poisoning", "Vesta did it.", released=False)
    found = search("director", "VESTA")
    assert (found["People"], found["Roles"], found["Story"]) == (["Zoë Vesta"], ["Vesta Maxima"], ["The poisoning"])
    assert search("door", "vesta") == search("kitchen", "zoe") == {"People": ["Zoë Vesta"]}
    assert search("treasurer", "vesta") == {"Payments": ["Zoë Vesta"]}


def test_a_payment_reference_finds_its_person_only_for_those_who_keep_the_money(event, search):
    reference = reference_of(make.registration(event, "Livia").id)
    assert search("organiser", reference) == {"Payments": ["Livia"]}
    assert search("director", reference) == {}


def test_a_page_is_found_by_its_name_or_by_what_it_is_for_if_it_would_open(search):
    assert search("organiser", "waiting list") == {"Pages": ["Places"]}
    assert search("organiser", "price")["Pages"] == ["Prices", "Tickets"]
    assert search("medic", "health") == {"Pages": ["Medic"]}
    assert search("organiser", "health") == {}


def test_many_matches_lead_on_to_the_whole_list(event, search):
    for number in range(9):
        make.registration(event, f"Gaius {number}")
    assert search("door", "gaius")["People"] == [*(f"Gaius {number}" for number in range(8)), "Show all that match"]


@pytest.mark.parametrize("text", ["", " ", "%", "_", "...", "x" * 5000, "<script>", "a " * 100])
def test_odd_text_finds_nobody(event, search, text):
    make.registration(event, "Brutus")
    assert "People" not in search("organiser", text)


def test_every_page_that_the_search_knows_exists(app):
    assert OTHER_WORDS.keys() | PAGES_OFF_THE_MENU.keys() <= app.view_functions.keys()
