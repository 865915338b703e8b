"""What the made-up language cannot show: punctuation, and words with two meanings."""

from datetime import UTC, datetime

import pytest

from larp.database import session
from larp.foundation.i18n import _, pgettext
from larp.foundation.languages import in_language, offered_languages, translate_notice, translate_stored
from larp.printing.models import Product
from tests.support import make, printing


@pytest.mark.parametrize(
    ("language", "days", "ticket"),
    [
        ("en", "29–31 January 2099", "Player: Free"),
        ("de", "29.–31. Januar 2099", "Spieler:in: Kostenlos"),
        ("fr", "29–31 janvier 2099", "PJ\N{NO-BREAK SPACE}: Gratuit"),
    ],
)
def test_an_events_page_is_punctuated_as_the_language_is(client, language, days, ticket):
    event = make.event(starts_at=datetime(2099, 1, 29, 12, tzinfo=UTC), ends_at=datetime(2099, 1, 31, 12, tzinfo=UTC))
    session.commit()
    page = client(make.account(language=language)).get(f"/events/{event.slug}").text
    assert days in page
    assert ticket in page


def test_a_stored_line_takes_the_readers_colon(app):
    with in_language("fr"):
        assert translate_notice("Details: Cato") == "Détails\N{NO-BREAK SPACE}: Cato"


def test_the_door_and_a_sheet_mean_different_things_by_held(app):
    with in_language("fr"):
        assert (_("Held"), pgettext("the character has this Quality", "Held")) == ("Entrée bloquée", "Acquise")


def test_a_badge_names_the_default_ticket_in_the_events_language(app):
    event = make.event(language="de")
    make.registration(event)
    assert "spieler:in" in printing.text_of(printing.printed(event, Product.BADGES)).replace(" ", "").lower()


@pytest.mark.parametrize("language", offered_languages())
def test_a_packets_rules_give_the_same_safety_words_as_its_safety_page(app, language):
    event = make.event(language=language)
    with in_language(language):
        rule = translate_stored(event.genre.quick_reference[0].text)
        assert _("That's not in my contract") in rule
        assert _("Cut! I have notes") in rule


def test_a_packets_rules_are_in_the_events_language(app):
    event = make.event(language="de")
    printing.placed(event)
    assert "Dein Aktionspool ist" in printing.text_of(printing.printed(event))


def test_door_staff_go_from_the_home_page_to_their_desk_in_their_language(client):
    event = make.event()
    helper = make.staff(event, "door", person=make.account(language="de"))
    session.commit()
    way_in = f"/events/{event.slug}/dashboard"
    assert way_in in client(helper).get("/").text
    desk = client(helper).get(way_in, follow_redirects=True).text
    assert '<html lang="de">' in desk
    assert "/scan" in desk
    assert way_in not in desk
