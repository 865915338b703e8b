from dataclasses import replace

import pytest

from larp.accounts.models import HOST
from larp.event_lifecycle.creating import clone_event
from larp.event_lifecycle.editing import add_topic
from larp.events.campaigns import EventDetails
from larp.events.ingredients import IngredientDetails
from larp.events.safety_words import Delivery, SafetyWord, safety_words_of, save_safety_words, usual_safety_words
from larp.foundation.errors import Refused
from larp.printing.staleness import stale_ids
from tests.support import casting, make, printing, role_files
from tests.support.forms import form_in
from tests.support.own_game import one_off

OURS = [SafetyWord("Rot", "Everything #stops *now*."), SafetyWord("Crossed wrists", "Not here.", Delivery.SIGNAL)]


def test_packets_and_the_players_page_give_the_events_own_words_and_topics(app, client):
    event = one_off()
    add_topic(HOST, event, "Deep water", IngredientDetails(summary="", strength=2, avoidable=True))
    role_files.imported(event, "Name,Need\nAnn,Essential\n")
    player = casting.player(event)
    casting.publish(event)
    assert "“Brake”" in printing.text_of(printing.printed(event))

    save_safety_words(HOST, event, OURS)
    assert stale_ids(event) == {player.id}
    packet = printing.text_of(printing.printed(event))
    assert "Deep water" in packet
    for text in (packet, client(player.account).get(f"/events/{event.slug}/me").text):
        assert all(words in text for words in ("“Rot”", "Everything #stops *now*.", "Crossed wrists"))
        assert "Brake" not in text


def test_going_back_to_the_usual_words_makes_earlier_packets_good_again(app):
    event = make.event()
    player = printing.placed(event).registration
    assert "That's not in my contract" in printing.text_of(printing.printed(event))
    save_safety_words(HOST, event, OURS)
    assert stale_ids(event) == {player.id}
    save_safety_words(HOST, event, usual_safety_words(event))
    assert stale_ids(event) == set()


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ([], "Keep at least one"),
        ([SafetyWord("Cut", " ")], "Say what “Cut” means"),
        ([SafetyWord("“”", "Stop.")], "needs its word"),
        ([SafetyWord("Cut", "Stop."), SafetyWord('"cut"', "Go on.")], "twice"),
        ([SafetyWord(f"Word {number}", "Stop.") for number in range(13)], "up to 12"),
    ],
)
def test_a_list_that_players_could_not_use_is_refused(app, words, refusal):
    with pytest.raises(Refused, match=refusal):
        save_safety_words(HOST, one_off(), words)


def test_the_page_removes_an_emptied_row_and_a_stale_tab_does_not_bring_it_back(app, client):
    event = one_off()
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/set-up/safety-words"
    stale = browser.get(path)
    browser.post(path, data=form_in(browser.get(path), **{"name-1": "", "meaning-1": ""}))
    saved = [each.name for each in safety_words_of(event)]
    assert saved == ["Cut", "The OK sign", "A hand shading the eyes"]
    assert "Halt" in browser.post(path, data=form_in(stale, **{"name-0": "Halt"})).text
    assert [each.name for each in safety_words_of(event)] == saved


def test_a_clone_keeps_them(app):
    event = one_off()
    save_safety_words(HOST, event, OURS)
    details = EventDetails(**{key: getattr(event, key) for key in EventDetails.__dataclass_fields__})
    assert safety_words_of(clone_event(HOST, event, replace(details, slug="again"))) == OURS
