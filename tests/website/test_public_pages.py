import re
from dataclasses import replace
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from larp.accounts.models import HOST
from larp.casting import groups
from larp.casting.models import Group
from larp.club.details import locked_club
from larp.events.models import EventState
from larp.foundation.settings import RESOURCES
from larp.website import colours, pages, pictures, websites
from tests.support import casting, make
from tests.support.app import counted_queries
from tests.support.forms import form_in
from tests.support.website import furnish, upload


def soup(response):
    assert response.status_code == 200, response.text
    return BeautifulSoup(response.text, "html.parser")


def change(event, **details):
    websites.save_website(HOST, event, replace(websites.details_of(event), **details))


def shared(response):
    return {each["property"]: each["content"] for each in soup(response).select("meta[property]")}


@given(st.binary(min_size=3, max_size=3).map(lambda value: f"#{value.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
def test_any_colour_can_be_read_on_every_ground_in_light_and_dark(colour):
    light, dark = (RESOURCES / "static/css/dramatis.css").read_text().split("prefers-color-scheme: dark", 1)
    for sheet, shade in ((light, colours.on_light(colour)), (dark, colours.on_dark(colour))):
        grounds = re.findall(r"--(?:paper|surface|sunken|on-accent): (#\w{6})", sheet)
        assert len(grounds) >= 3
        assert min(colours.contrast(shade, ground) for ground in grounds) >= 4.5


def test_a_legible_colour_is_used_as_it_was_chosen():
    assert (colours.on_light("#7a1f2b"), colours.contrast("#000000", "#ffffff")) == ("#7a1f2b", 21)


def test_an_events_colour_follows_a_player_into_its_other_pages(client):
    furnish(event := make.event())
    assert "/accent/ffee00.css" in client().get(f"/events/{event.slug}/agreement").text
    assert "/accent/7a1f2b.css" in client().get(f"/events/{make.event().slug}/agreement").text
    assert f"--accent: {colours.on_light('#ffee00')}" in client().get("/accent/ffee00.css").text


@pytest.mark.parametrize("has_cover", [True, False])
def test_a_shared_link_has_a_title_words_and_a_picture(client, has_cover):
    event = make.event(name='The "Fire" & <Ash>', description="# Hear\n\nThe **fire** is\nout.\n\nMore.")
    pictures.place_picture(HOST, event, pictures.Place("cover" if has_cover else "logo"), upload(), "A temple")
    card = shared(client().get(f"/events/{event.slug}?from=chat"))
    assert card["og:title"].startswith('The "Fire" & <Ash> · ')
    assert (card["og:description"], card["og:url"]) == ("The fire is out.", event.url())
    assert card["og:image"].startswith(event.url("/preview.jpg"))
    picture = Image.open(BytesIO(client().get(f"/events/{event.slug}/preview.jpg").data))
    assert picture.size == (1200, 630)
    assert (picture.getpixel((0, 0))[0] < 20) == has_cover
    change(event, accent="#004400")
    assert shared(client().get(f"/events/{event.slug}"))["og:image"] != card["og:image"]


def test_teasers_are_public_only_once_an_organiser_says_so_and_never_with_the_rest_of_the_role(client):
    event = make.event()
    casting.written_role(event, "Cato", teaser="An honest man", secrets="He lies", backstory="A farm")
    casting.written_role(event, "The Ghost")
    path = f"/events/{event.slug}/who-you-can-play"
    assert client().get(path).status_code == 404
    assert path not in client().get(f"/events/{event.slug}").text
    change(event, shows_teasers=True)
    assert path in client().get(f"/events/{event.slug}").text
    text = client().get(path).text
    words = ("Cato", "An honest man", "He lies", "A farm", "The Ghost")
    assert [each for each in words if each in text] == ["Cato", "An honest man"]


def test_a_games_factions_are_shown_but_an_organisers_own_wait_to_be(client):
    assert "Gentes Maiores" in client().get(f"/events/{make.event().slug}").text
    event = make.event(make.campaign("no-rules"))
    groups.add_group(HOST, event, Group.FACTION, "The Cult", "They meet at night.")
    assert "The Cult" not in client().get(f"/events/{event.slug}").text
    change(event, shows_factions=True)
    assert "The Cult" in client().get(f"/events/{event.slug}").text


def test_visitors_see_the_safety_team_and_only_those_signed_in_the_other_staff(client):
    event, names = make.event(), ("Safiya", "Conor", "Meddy", "Invited")
    for name, role in zip(names, ("safety", "second-contact", "medic"), strict=False):
        make.staff(event, role, person=make.account(name))
    make.staff(event, "safety", person=make.account("Invited", proven_at=None, password_hash=None))

    def named(account=None):
        text = client(account).get(f"/events/{event.slug}").text
        return tuple(name for name in names if name in text)

    assert named() == ("Safiya", "Conor")
    change(event, names_safety_team=False)
    assert (named(), named(make.account())) == ((), names)


def test_a_pages_text_stays_text_and_shows_only_the_websites_own_pictures(client):
    picture = furnish(event := make.event())
    foreign = furnish(make.event())
    text = f"### Far\n<script>x</script> ![a <b>cat](https://example.org/cat.png) {foreign.line}\n\n{picture.line}"
    pages.save_page(HOST, event, "setting", title="Setting", text=f'{text} ![The "map"](picture-{picture.key})')
    shown = soup(client().get(f"/events/{event.slug}/about/setting")).select_one(".reading")
    assert [each["alt"] for each in shown.select("img")] == ["A map of the villa", 'The "map"']
    assert "<script>x</script> a <b>cat" in shown.text
    assert shown.h2.text == "Far"


def test_an_organiser_writes_illustrates_renames_hides_moves_and_removes_a_page(client):
    event = make.event()
    browser, editor = client(make.staff(event, "organiser")), f"/events/{event.slug}/set-up/website"

    def menu():
        return [each.text for each in soup(client().get(f"/events/{event.slug}")).select(".site-nav a")[1:]]

    sent = form_in(browser.get(f"{editor}/new-page?kind=costume"), text="A tunic.")
    refused = browser.post(f"{editor}/new-page", data={**sent.to_dict(), "picture": (BytesIO(upload()), "a.jpg")})
    assert refused.status_code == 422
    assert "Choose its file again" in refused.text
    sent = form_in(refused, description="A tunic on a line").to_dict()
    for _twice in range(2):
        browser.post(f"{editor}/new-page", data={**sent, "picture": (BytesIO(upload()), "a.jpg")})
    shown = soup(client().get(f"/events/{event.slug}/about/costume")).select_one(".reading")
    assert (shown.text.strip(), [each["alt"] for each in shown.select("img")]) == ("A tunic.", ["A tunic on a line"])

    browser.post(f"{editor}/new-page", data=form_in(browser.get(f"{editor}/new-page"), title="Вопросы"))
    stale = form_in(browser.get(f"{editor}/pages/costume"))
    browser.post(f"{editor}/pages/costume", data=form_in(browser.get(f"{editor}/pages/costume"), title="Dress"))
    assert browser.post(f"{editor}/pages/costume", data=stale).status_code == 422
    browser.post(f"{editor}/pages/page/move", data={"to": "up"})
    assert menu() == ["Вопросы", "Dress"]
    browser.post(f"{editor}/pages/costume", data=form_in(browser.get(f"{editor}/pages/costume"), published=[]))
    assert [each.get(f"/events/{event.slug}/about/costume").status_code for each in (client(), browser)] == [404, 200]
    browser.post(f"{editor}/pages/page/remove")
    assert menu() == []


def test_saving_the_front_page_changes_the_description_and_keeps_following_the_games_colour(client):
    event = make.event()
    browser, editor = client(make.staff(event, "organiser")), f"/events/{event.slug}/set-up/website"
    for changes, accent in (({"pitch": "Come."}, ""), ({"accent": "#112233"}, "#112233"), ({"usual_accent": "y"}, "")):
        assert browser.post(editor, data=form_in(browser.get(editor), **changes)).status_code == 303
        assert (websites.details_of(event).accent, event.description) == (accent, "Come.")
    assert browser.post(editor, data=form_in(browser.get(editor), accent="red;}")).status_code == 422


def test_the_front_page_is_the_clubs_for_a_visitor_and_lists_no_draft(client):
    locked_club().name = "The Vestals"
    furnish(None)
    make.event(name="Floralia"), make.event(name="Lemuria", state=EventState.DRAFT)
    for response in (client().get("/"), client(make.account()).get("/about")):
        page = soup(response)
        assert (page.h1.text, [each.text for each in page.select(".events h3")]) == ("The Vestals", ["Floralia"])
        assert shared(response)["og:description"] == "Keep the fire lit"
    assert "By the sea." in client().get("/about/setting").text


def test_the_clubs_page_asks_no_more_for_many_events_and_reads_no_pictures_bytes(client):
    def queries():
        furnish(make.event())
        with counted_queries() as asked:
            assert "Keep the fire lit" in client().get("/").text
        return asked

    furnish(None)
    one, two = queries(), queries()
    assert len(one) == len(two)
    assert "picture.width" in " ".join(two)
    assert "picture.large" not in " ".join(two)


def test_a_phones_first_view_is_light(client):
    furnish(event := make.event())
    response = client().get(f"/events/{event.slug}")
    loaded = soup(response).select("link[rel=stylesheet], script[src]")
    paths = [each.get("href") or each["src"] for each in loaded] + ["/static/vendor/cinzel.woff2"]
    assert len(response.data) + sum(len(client().get(each, buffered=True).data) for each in paths) < 65_000
    assert soup(response).select_one(".hero source")["srcset"].endswith("-small.webp")
