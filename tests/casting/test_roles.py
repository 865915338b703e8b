import re

import pytest

from larp.accounts.models import HOST
from larp.casting import preferences, quotas, roles
from larp.casting.models import Group
from larp.casting.quotas import Bounds
from larp.casting.role_summaries import summarise_roles
from larp.foundation.errors import Conflict
from tests.support import casting, make
from tests.support.forms import form_in


def written(event):
    return {part.title: part for part in summarise_roles(event).values() if part.written}


@pytest.mark.parametrize("genre", ["mystical-rome", "punching-nazis", "roman-senators"])
def test_a_director_writes_tied_roles_and_every_page_opens(app, client, genre):
    event = make.event(make.campaign(genre))
    browser, url = client(make.staff(event, "director", "caster")), f"/events/{event.slug}"
    topic = event.ingredients[0].topic
    form = {"faction": event.genre.factions[0].id, "archetype": event.genre.archetypes[0].id}
    pages = [browser.post(f"{url}/roles/new", data=form | {"name": name}).location for name in ("<Livia>", "Otho")]
    one, other = (part.character_id for part in written(event).values())
    browser.post(f"{url}/writing/ties/new", data={"one": one, "other": other, f"topic:{topic}": 3})
    assert [part.content[topic] for part in written(event).values()] == [3, 3]
    player = casting.player(event)
    preferences.rank_roles(HOST, player, {str(written(event)["<Livia>"].id): 1})
    character = casting.publish(event)[player].character
    assert (character.name, character.player_id) == ("<Livia>", player.account_id)
    assert not event.genre.judge_creation(character.creation).problems
    assert "&lt;Livia&gt;" in browser.get(f"{url}/roles").text
    paths = ["roles", "roles/new?kind=open", "roles/quotas", "casting", "casting/demand", "casting/compare"]
    for path in [*pages, *(f"{url}/{path}" for path in paths)]:
        response = browser.get(path)
        assert response.status_code == 200
        assert "<Livia>" not in response.text


def test_a_role_or_quota_saved_meanwhile_is_not_overwritten_and_what_was_typed_stays(app, client):
    event = make.event()
    role, browser = casting.written_role(event, "Livia"), client(make.staff(event, "caster"))
    url = f"/events/{event.slug}/roles/{role.id}"
    form = form_in(browser.get(url)).to_dict()
    assert browser.post(url, data=form | {"teaser": "First"}).status_code == 303
    second = browser.post(url, data=form | {"teaser": "Second thoughts"})
    assert (second.status_code, role.teaser) == (422, "First")
    assert "Second thoughts" in second.text
    url = f"/events/{event.slug}/roles/quotas"
    form = form_in(browser.get(url)).to_dict()
    assert (
        "above its maximum" in browser.post(url, data=form | {"least:faction:slaves": 3, "most:faction:slaves": 2}).text
    )
    assert browser.post(url, data=form | {"most:faction:slaves": 4}).status_code == 303
    assert browser.post(url, data=form | {"most:faction:slaves": 9}).status_code == 422
    assert quotas.quotas_of(event) == {(Group.FACTION, "slaves"): Bounds(0, 4)}


def test_a_role_in_the_published_cast_is_neither_removed_nor_moved_to_another_faction(app):
    event = make.event()
    player = casting.player(event, faction="liberti")
    role = casting.publish(event)[player].role
    with pytest.raises(Conflict):
        roles.remove_role(HOST, event, role)
    with pytest.raises(Conflict):
        roles.edit_role(HOST, event, role, roles.RoleDetails("slaves", role.archetype))
    roles.remove_open_seats(HOST, event)
    assert roles.roles_of(event) == [role]


def test_players_see_teasers_within_their_limits_and_their_ranks_and_refusals_count(app, client):
    event = make.event()
    roles.remove_open_seats(HOST, event)
    casting.written_role(event, "Grim", teaser="The rack", content={"torture:to-me": 2})
    wanted, refused, other = (
        casting.written_role(event, name, faction, teaser="A tale", secrets="Poison", content={"torture:witnessed": 2})
        for name, faction in (("Livia", "liberti"), ("Otho", "collegia"), ("Nerva", "plebeians"))
    )
    player = casting.player(event, limits={"torture:to-me": "no", "torture:witnessed": "ask"})
    browser, url = client(player.account), f"/events/{event.slug}/me"
    shown = browser.get(f"{url}/roles").text
    assert [text for text in ("Livia", "Grim", "The rack", "Poison", "1 role is hidden") if text in shown] == [
        "Livia",
        "1 role is hidden",
    ]
    browser.post(f"{url}/roles", data={f"role:{wanted.id}": 1, f"role:{refused.id}": -1})
    assert casting.publish(event)[player].role == wanted
    assert "different place" in browser.post(f"{url}/wishes", data={"archetype:clergy": 1, "archetype:artisan": 1}).text
    browser.post(f"{url}/wishes", data={"faction:liberti": -1, "faction:collegia": 1})
    assert casting.publish(event)[player].role == other


def test_a_roles_form_opens_with_its_content_chosen(app, client):
    event = make.event()
    role = casting.written_role(event, content={"gore": 2, "torture:to-me": 3})
    shown = client(make.staff(event, "director")).get(f"/events/{event.slug}/roles/{role.id}").text
    chosen = dict(re.findall(r'name="topic:([^"]+)".*?<option selected value="(\d)"', shown))
    assert {key: int(value) for key, value in chosen.items() if value != "0"} == role.content
    assert chosen["slavery"] == "0"
