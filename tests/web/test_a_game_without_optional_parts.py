"""A game that answers only what every game must is run from sign-up to the door."""

import re

import pytest

from larp.accounts.models import HOST
from larp.characters import ledger
from larp.checkin import scans
from larp.checkin.acts import ActOrigin
from larp.events.campaigns import start_campaign_in
from larp.printing.models import Product
from rules.games import GAMES
from tests.support import casting, characters, door, make, printing, tiny_game
from tests.support.registration import sign_up

OPTIONAL_PAGES = re.compile(r"/(table|build|sheets|\d+/details|direct/(flaw|grant|remove)|make/item-cards)\b")


@pytest.fixture
def fair(app, monkeypatch):
    monkeypatch.setitem(GAMES, "tiny", tiny_game.TinyGenre)
    return make.event(start_campaign_in(HOST, "fair", "The Fair", tiny_game.PACK))


def links_in(response):
    return set(re.findall(r'<a [^>]*?href="(/[^"#?]*)', response.text))


def crawl(browser, start):
    """Every page that links lead to from ``start``, each of which must open."""
    seen, waiting = set(), [start]
    while waiting:
        if (path := waiting.pop()) not in seen and path.startswith(("/events/", "/campaigns/", "/characters")):
            seen.add(path)
            response = browser.get(path, follow_redirects=True)
            assert response.status_code == 200, path
            waiting += links_in(response) if response.mimetype == "text/html" else ()
            response.close()
    return seen


def test_a_player_signs_up_is_cast_spends_gets_a_packet_and_is_admitted(fair, client):
    registration = sign_up(client, fair)
    character = casting.publish(fair)[registration].character
    assert (character.faction, character.archetype) == ("millers", "pedlar")

    ledger.award(HOST, character, 3, "For turning up")
    characters.spent(character, {"knack": "juggling"})
    sheet = client(registration.account).get(f"/characters/{character.id}").text
    assert "Juggling" in sheet
    assert "<strong>2</strong> pebbles" in sheet

    run = printing.printed(fair)
    packet = printing.text_of(run).lower()
    for words in (character.name, "Juggling", "2 pebbles", "The wheel has stopped."):
        assert words.lower() in packet

    [code] = printing.codes_in(printing.picture_of(printing.pdf_of(run)[0]))
    scans.scan(make.staff(fair, "door"), fair, code, ActOrigin("first"))
    assert door.on_site(fair) == {registration.id}


@pytest.mark.parametrize(
    ("genre", "headings"),
    [
        (None, set()),
        ("mystical-rome", {"attributes", "script armor", "equipment", "consequences and flaws"}),
        ("roman-senators", {"attributes", "energy now", "goals"}),
    ],
)
def test_a_printed_sheet_has_only_its_own_games_parts(fair, genre, headings):
    event = make.event(make.campaign(genre)) if genre else fair
    blank = printing.text_of(printing.printed(event, Product.BLANK_SHEET)).lower().replace(" ", "")
    known = ("attributes", "script armor", "equipment", "consequences and flaws", "energy now", "goals")
    assert {each for each in known if each.replace(" ", "") in blank} == headings


@pytest.mark.slow
def test_every_link_opens_and_none_leads_to_a_part_that_the_game_lacks(fair, client):
    registration = casting.player(fair)
    own_page = f"/events/{fair.slug}/me"
    assert "/me/character" not in client(registration.account).get(own_page).text
    casting.written_role(fair, "Old Meg")
    casting.player(fair)
    character = casting.publish(fair)[registration].character
    staff = make.staff(fair, "organiser", "director", whole_campaign=True)

    pages = crawl(client(staff), f"/campaigns/{fair.campaign.slug}") | crawl(client(registration.account), own_page)
    assert {f"/characters/{character.id}/direct", f"/events/{fair.slug}/printing"} <= pages
    assert not set(filter(OPTIONAL_PAGES.search, pages))


def test_the_pages_of_an_optional_part_exist_only_in_a_game_that_has_it(fair, client):
    for event, status in ((fair, 404), (make.event(), 200)):
        registration = casting.player(event)
        if status == 200:
            assert "/me/character" in client(registration.account).get(f"/events/{event.slug}/me").text
        character = casting.publish(event)[registration].character
        browser = client(make.staff(event, "organiser", "director", whole_campaign=True))
        own, at = f"/characters/{character.id}", f"/events/{event.slug}"
        paths = [f"{own}/{rest}" for rest in ("table", "build", "details", "direct/flaw", "direct/grant")]
        paths += [f"{at}/{rest}" for rest in ("table", "sheets", "printing/make/item-cards")]
        hubs = (own, f"{own}/direct", f"{at}/printing")
        linked = {link for hub in hubs for link in links_in(browser.get(hub))}
        assert all(map(OPTIONAL_PAGES.search, paths))
        assert {(browser.get(path).status_code, path in linked) for path in paths} == {(status, status == 200)}


def test_the_workshop_does_not_offer_to_copy_a_genre_that_it_cannot_edit(fair, client):
    for event, offered in ((fair, False), (make.event(), True)):
        browser = client(make.staff(event, "director", whole_campaign=True))
        page = browser.get(f"/campaigns/{event.campaign.slug}/genres/new").text
        assert ("as this campaign plays it" in page) is offered
