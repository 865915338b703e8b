import io

import pytest

from larp.accounts.models import HOST
from larp.casting.publishing import placement_of
from larp.characters.models import Standing
from larp.characters.sheets import sheet_of
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.recasting.changing_players import give, take_back
from tests.support import casting, characters, make
from tests.support.character_sheets import BREAKING, brought_in, cast_of
from tests.support.forms import form_in, forms_on
from tests.support.transfer import roster


def previewed(browser, event, text):
    sent = {"file": (io.BytesIO(text.encode()), "old.csv")}
    return browser.post(f"/events/{event.slug}/characters/import", data=sent, follow_redirects=True)


def send(browser, shown, **changes):
    return browser.post(shown.request.path, data=form_in(shown, **changes), follow_redirects=True)


@pytest.mark.slow
def test_a_broken_rule_is_shown_and_kept_and_the_import_is_undone(app, client):
    event = make.event()
    browser = client(make.staff(event, "organiser"))
    shown = previewed(browser, event, BREAKING)
    assert "Keep Nerva as it is" in shown.text
    assert ("Nothing was imported" in send(browser, shown, confirm="").text, cast_of(event)) == (True, {})
    assert "Imported: 3 new" in send(browser, shown, confirm="", keep="4").text
    assert list(roster(event)) == ["ana", "ben", "cy"]
    forms = forms_on(browser.get(f"/events/{event.slug}/characters/import"))
    browser.post(next(each.action for each in forms if each.action.endswith("/undo")))
    assert (cast_of(event), roster(event)) == ({}, {})


@pytest.mark.slow
def test_a_cell_is_mended_and_a_name_answered_in_the_preview_and_seen_before_it_is_imported(app, client):
    event = make.event()
    browser = client(make.staff(event, "organiser"))
    shown = previewed(browser, event, BREAKING.replace("Sixth Sense", "Danger Sense"))
    answered = send(browser, shown, **{"answer-1": "sixth-sense"})
    mended = send(browser, answered, confirm="", **{"cell-4-12": "2"})
    assert ("differ from the last preview" in mended.text, cast_of(event)) == (True, {})
    assert "Imported: 3 new" in send(browser, mended, confirm="").text
    assert sheet_of(cast_of(event)["Nerva"]).ratings["medicine"] == 2


def test_a_director_types_in_a_character_for_a_player(app, client):
    event = make.event()
    ana, browser = make.registration(event), client(make.staff(event, "director"))
    url = f"/events/{event.slug}/characters/type-in"
    typed = {"character": "Dacia", "player": ana.account_id, "archetype": "gladiator", "faction": "liberti"}
    typed |= {"trait:fighting": 6, "unspent": 7}
    assert "Fighting" in browser.post(url, data=form_in(browser.get(url), **typed)).text.split('role="alert"')[1][:300]
    typed["list"] = "specialised training (fighting)"
    assert browser.post(url, data=form_in(browser.get(url), **typed)).status_code == 303
    dacia = cast_of(event)["Dacia"]
    assert (dacia.player_id, sheet_of(dacia).base("fighting"), sheet_of(dacia).balance) == (ana.account_id, 4, 7)
    assert "called Dacia already" in browser.post(url, data=form_in(browser.get(url), **typed)).text


@pytest.mark.slow
def test_a_character_goes_to_another_player_and_the_first_loses_the_sheet_and_the_role(app, client):
    event = make.event()
    first = casting.player(event)
    character = casting.publish(event)[first].character
    second, director = casting.player(event), client(make.staff(event, "director"))
    url, browsers = f"/characters/{character.id}", [client(each.account) for each in (first, second)]
    assert [each.get(url).status_code for each in browsers] == [200, 404]
    form = form_in(director.get(f"{url}/direct/player"), player=second.account_id, reason="They swapped")
    assert "needs publishing again" in director.post(f"{url}/direct/player", data=form, follow_redirects=True).text
    assert [each.get(url).status_code for each in browsers] == [404, 200]
    assert (placement_of(first), character.standing) == (None, Standing.ACTIVE)
    assert casting.publish(event)[second].character is character


def test_giving_needs_a_director_a_sign_up_and_room_for_a_lead(app):
    event = make.event()
    (_ana, one), (ben, other) = characters.attending(event), characters.attending(event)
    with pytest.raises(Forbidden):
        give(make.staff(event, "caster"), one, ben.account_id, "A swap")
    with pytest.raises(Refused, match="signed up"):
        give(HOST, one, make.account().id, "A swap")
    with pytest.raises(Conflict, match="one Lead"):
        give(HOST, one, ben.account_id, "A swap")
    give(HOST, one, ben.account_id, "A swap", swap=True)
    assert (one.player_id, other.player_id) == (ben.account_id, None)


def test_a_character_that_was_taken_back_is_not_given_again_by_the_same_file(app):
    brought_in(event := make.event())
    take_back(HOST, dacia := cast_of(event)["Dacia"], "She has moved away")
    assert (brought_in(event), dacia.player_id) == (None, None)


def test_a_stale_page_does_not_give_a_character_back_unasked(app, client):
    event = make.event()
    (ana, character), director = characters.attending(event), client(make.staff(event, "director"))
    url = f"/characters/{character.id}/direct/player"
    stale = form_in(director.get(url), reason="No change")
    take_back(HOST, character, "She has moved away")
    asked = director.post(url, data=stale)
    assert character.player_id is None
    director.post(url, data=form_in(director.get(url), player=ana.account_id, reason="She is back"))
    assert (asked.status_code != 303, character.player_id) == (True, ana.account_id)


@pytest.mark.parametrize(("genre", "shown"), [("mystical-rome", ["Faction", "Archetype"]), ("lantern-road", ["Class"])])
def test_the_list_of_characters_has_only_the_groups_that_the_game_has(app, client, genre, shown):
    characters.character(event := make.event(make.campaign(genre)))
    text = client(make.staff(event, "director")).get(f"/events/{event.slug}/characters").text
    assert [word for word in ("Faction", "Archetype", "Class") if f">{word}<" in text] == shown
