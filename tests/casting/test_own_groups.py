"""Factions and kinds of role that are the organiser's own, or absent."""

import pytest

from larp.accounts.models import HOST
from larp.casting import groups, roles
from larp.casting.models import Group
from larp.casting.preferences import preference_of
from larp.casting.roles import RoleDetails
from larp.characters.naming import name_character
from larp.foundation.errors import Forbidden, Refused
from larp.genres.removing_groups import remove_group
from larp.printing.models import Product
from larp.printing.staleness import stale_ids
from larp.transfer.roles.exporting import role_table
from tests.support import casting, door, make, printing, role_files, story, transfer
from tests.support.consent import flag
from tests.support.forms import forms_on
from tests.support.own_game import add_factions, add_kinds, one_off
from tests.support.registration import sign_up

HOUSEHOLD = "Name,Team,Kind of role\nLady Ash,Upstairs,Leader\nCook,Downstairs,Leader\nBoots,downstairs,\n"


@pytest.fixture
def event(app):
    return one_off()


def open_seats(event):
    roles.add_roles(HOST, event, [RoleDetails("", "", False, "")])


def groups_of(event):
    return [each.name for each in event.genre.factions], [each.name for each in event.genre.archetypes]


def test_a_refusal_at_sign_up_holds_in_the_cast_and_reaches_print_and_the_door(event, client):
    open_seats(event)
    add_factions(event, "Upstairs", "Downstairs")
    add_kinds(event, "Leader", "Follower")
    player = sign_up(client, event, refused_factions="upstairs", refused_archetypes="leader")
    role = casting.publish(event)[player].role
    assert (role.faction, role.archetype) == ("downstairs", "follower")
    for product in (Product.PACKETS, Product.BADGES, Product.DOOR_LIST):
        assert "downstairs" in printing.text_of(printing.printed(event, product)).lower()
    assert "Downstairs" in str(door.Phone(client(make.staff(event, "door")), event).copy())


def test_imported_sign_ups_can_wish_for_and_refuse_them(event):
    add_factions(event, "Upstairs", "Downstairs")
    add_kinds(event, "Leader", "Follower")
    headers = "Name,Email,Date of birth,Factions you would enjoy,Kinds of role you would not play\n"
    transfer.imported(event, f"{headers}Ann Lee,ann@example.org,1980-02-20,Upstairs,Leader\n")
    ann = transfer.roster(event)["ann"]
    assert (ann.wished_factions, ann.refused_archetypes) == (["upstairs"], ["leader"])


def test_with_no_factions_a_pair_kept_apart_is_cast_in_roles_that_are_not_tied(event):
    role_files.imported(event, "Name,Ties\nAnn,Bob | Your brother.\nBob,Cy | Your friend.\nCy,\n")
    one, other, _third = (casting.player(event, name) for name in ("Una First", "Dua Second", "Tria Third"))
    flag(one, "Dua Second")
    cast = casting.publish(event)
    assert {cast[one].character.name, cast[other].character.name} == {"Ann", "Cy"}


def test_with_factions_that_pair_shares_none(event):
    role_files.imported(event, HOUSEHOLD)
    one, other, _third = (casting.player(event, name) for name in ("Una First", "Dua Second", "Tria Third"))
    flag(one, "Dua Second")
    cast = casting.publish(event)
    assert {cast[one].role.faction, cast[other].role.faction} == {"upstairs", "downstairs"}


def test_a_file_of_roles_brings_its_groups_and_its_download_imports_unchanged(event):
    before = role_files.imported(event, HOUSEHOLD)
    assert groups_of(event) == (["Upstairs", "Downstairs"], ["Leader"])
    assert (before["Boots"].faction, before["Boots"].archetype) == ("downstairs", "")
    headers, rows = role_table(HOST, event)
    assert role_files.imported(event, transfer.as_csv(headers, *rows)) == before
    assert groups_of(event) == (["Upstairs", "Downstairs"], ["Leader"])


def test_a_name_much_like_another_groups_is_asked_about(event):
    slipped = HOUSEHOLD + "Maid,Downstiars,\n"
    assert "is much like “Downstairs”" in role_files.blocking(role_files.planned(event, slipped))
    assert role_files.imported(event, slipped, answers={"Downstiars": "Downstairs"})["Maid"].faction == "downstairs"


def test_renaming_one_makes_only_its_own_packets_stale(event):
    role_files.imported(event, HOUSEHOLD)
    for _ in range(3):
        casting.player(event)
    cast = casting.publish(event)
    printing.printed(event)
    add_factions(event, "Guests")
    assert stale_ids(event) == set()
    groups.edit_group(HOST, event, Group.FACTION, "upstairs", "The Family", "")
    assert stale_ids(event) == {player.id for player, placed in cast.items() if placed.role.faction == "upstairs"}


def test_removing_one_keeps_its_roles_the_refusals_of_them_and_its_secrets(event):
    role_files.imported(event, HOUSEHOLD)
    player = casting.player(event, refused_factions=["downstairs"])
    page = story.page(event, "The key", "It is under the mat.", audience=story.Audience.FACTION, faction="downstairs")
    remove_group(HOST, event, Group.FACTION, "downstairs")
    assert groups_of(event)[0] == ["Upstairs"]
    assert len(role_files.written(event)) == 3
    assert len(preference_of(player).refused_roles) == 2
    assert casting.publish(event)[player].character.name == "Lady Ash"
    assert (page.audience, page.released) == (story.Audience.STAFF, False)


def test_the_page_adds_renames_and_removes_and_a_stale_tab_is_told(event, client):
    browser, path = client(make.staff(event, "organiser")), f"/events/{event.slug}/roles/groups"

    def form(which):
        return next(sent for each in forms_on(browser.get(path)) if (sent := each.untouched())["which"] == which)

    browser.post(path, data=form("faction.").to_dict() | {"name": "Crew"})
    assert "already on the list" in browser.post(path, data=form("faction.").to_dict() | {"name": " crew"}).text
    stale = form("faction.crew").to_dict()
    browser.post(path, data=form("faction.crew").to_dict() | {"name": "Sailors"})
    browser.post(path, data=stale | {"description": "They sail."})
    assert groups_of(event) == (["Sailors"], [])
    browser.post(f"{path}/remove", data={"which": "faction.crew"})
    assert "no longer on the list" in browser.post(path, data=stale, follow_redirects=True).text


def test_only_writers_change_them_and_only_where_the_game_leaves_them_open(event, client):
    add_factions(event, "Crew")
    porter, path = make.staff(event, "door"), f"/events/{event.slug}/roles/groups"
    assert client(porter).get(path).status_code == 403
    with pytest.raises(Forbidden):
        remove_group(porter, event, Group.FACTION, "crew")
    with pytest.raises(Refused, match="rules decide"):
        add_factions(make.event(), "Crew")


def test_a_player_names_their_own_open_seat_and_no_written_role(event):
    role_files.imported(event, "Name,Need\nLady Ash,Essential\n")
    open_seats(event)
    for _ in range(2):
        casting.player(event)
    guest, lady = sorted(casting.publish(event).values(), key=lambda placed: placed.character.written)
    name_character(guest.registration.account, guest.character, " Mr  Grey ")
    assert "mr grey" in printing.text_of(printing.printed(event, Product.BADGES)).lower()
    for placed in (guest, lady):
        with pytest.raises(Refused):
            name_character(lady.registration.account, placed.character, "Someone Else")


def test_the_list_holds_as_many_as_it_says_and_then_refuses(event):
    add_factions(event, *(f"Crew {number}" for number in range(groups.MOST_GROUPS)))
    with pytest.raises(Refused, match="holds up to"):
        add_factions(event, "One more")
