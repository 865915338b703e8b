from dataclasses import replace

import pytest

from larp.accounts.models import HOST
from larp.casting import role_fields, roles
from larp.casting.models import Need
from larp.casting.roles import RoleDetails
from larp.database import session
from larp.foundation.errors import Conflict, Refused
from larp.printing.packet_contents import contents_of
from larp.story.loose_ends import loose_ends
from larp.story.release import release
from larp.ties import tie_writing
from larp.ties.tie_writing import TieDetails
from tests.support import casting, make


def edit(event, role, **changes):
    roles.edit_role(HOST, event, role, replace(roles.details_of(role), **changes))


def packet_words(event, player):
    return " ".join(f"{text.title} {text.body}" for text in contents_of(event)[player.id].texts)


def cast_alone(event, count):
    """The players of an event of written roles alone, by their character's name."""
    roles.remove_open_seats(HOST, event)
    for _ in range(count):
        casting.player(event)
    return {placement.character.name: player for player, placement in casting.publish(event).items()}


def test_a_written_role_is_wanted_and_an_open_seat_optional(app):
    event = make.event()
    casting.written_role(event)
    assert {(role.written, role.need) for role in roles.roles_of(event)} == {
        (True, Need.WANTED),
        (False, Need.OPTIONAL),
    }


def test_two_roles_cannot_take_one_name_but_stored_twins_can_still_be_edited(app):
    event = make.event()
    livia, otho = casting.written_role(event, "Livia"), casting.written_role(event, "Otho")
    with pytest.raises(Conflict, match="Another role is called"):
        casting.written_role(event, " LÍVIA")
    with pytest.raises(Conflict, match="Another role is called"):
        edit(event, otho, name="livia")
    otho.character.name = "Livia"
    session.flush()
    edit(event, livia, teaser="The elder")
    edit(event, otho, name="Livia the Younger")
    assert (livia.teaser, otho.character.name) == ("The elder", "Livia the Younger")


def test_no_house_call_or_quirk_is_made_up_for_a_written_character(app):
    event = make.event()
    genre, story = event.genre, {"house", "call", "quirk", "trope"}
    assert story <= genre.new_creation({"faction": "gentes-maiores"}, 1).keys()
    wanted = [RoleDetails("gentes-maiores", each.id, True, each.name) for each in genre.archetypes]
    for role in roles.add_roles(HOST, event, wanted):
        assert genre.judge_creation(role.character.creation).legal
        assert not any(map(role.character.creation.get, story))
    house, sheet = genre.factions[0].houses[0].id, role.character.creation
    edit(event, role, house=house)
    assert role.character.creation == sheet | {"house": house}


def test_a_role_without_an_archetype_has_no_sheet_until_its_writer_chooses_one(app, client):
    event = make.event()
    [role] = roles.add_roles(HOST, event, [RoleDetails("plebeians", "", True, "Livia", backstory="Bakes.")])
    assert (role.character.creation, loose_ends(HOST, event).without_sheet) == (None, [role])
    player = cast_alone(event, 1)["Livia"]
    assert "Bakes." in client(player.account).get(f"/characters/{role.character_id}").text
    edit(event, role, archetype="artisan")
    assert (role.character.creation["archetype"], role.character.name) == ("artisan", "Livia")
    with pytest.raises(Refused):
        edit(event, role, archetype="")


def test_a_field_for_the_player_reaches_their_packet_and_pages_and_one_for_staff_does_not(app, client):
    event = make.event()
    writer, url = client(make.staff(event, "director")), f"/events/{event.slug}"
    for title, readers in (("Costume notes", "player"), ("Fate", "staff")):
        writer.post(f"{url}/roles/fields", data={"title": title, "readers": readers})
    costume, fate = role_fields.fields_of(event)
    livia, _otho = casting.written_role(event, "Livia"), casting.written_role(event, "Otho")
    writer.post(f"{url}/roles/{livia.id}", data={f"own:{costume.id}": "Saffron", f"own:{fate.id}": "Drowned"})
    players = cast_alone(event, 2)

    def read_by(name):
        browser = client(players[name].account)
        texts = packet_words(event, players[name]), browser.get(f"{url}/me").text, browser.get(f"{url}/me/story").text
        return [[word for word in ("Saffron", "Drowned") if word in text] for text in texts]

    assert (read_by("Livia"), read_by("Otho")) == ([["Saffron"]] * 3, [[]] * 3)
    writer.post(f"{url}/roles/fields/{fate.id}", data={"title": "Destiny", "readers": "player"})
    writer.post(f"{url}/roles/fields/{costume.id}/remove")
    assert (read_by("Livia"), livia.fields) == ([["Drowned"]] * 3, {"Destiny": "Drowned"})


def test_a_side_that_does_not_know_of_a_tie_reads_nothing_of_it_and_counts_as_untied(app):
    event = make.event()
    livia, otho = (casting.written_role(event, name).character_id for name in ("Livia", "Otho"))
    tie = tie_writing.add_tie(HOST, event, otho, livia, TieDetails("Born twins.", other_unaware=True))
    release(HOST, event, [tie])
    players = cast_alone(event, 2)
    assert [packet_words(event, players[name]) for name in ("Livia", "Otho")] == ["", "You and Livia Born twins."]
    assert [figure.name for figure in loose_ends(HOST, event).without_tie] == ["Livia"]


def test_the_writers_page_shows_what_is_unwritten_untied_or_tied_to_a_role_that_nobody_plays(app, client):
    event = make.event()
    livia = casting.written_role(event, "Livia", backstory="Bakes.", status="Done")
    otho = casting.written_role(event, "Otho", writer="Anna", status="Draft", need=Need.OPTIONAL)
    nerva = casting.written_role(event, "Nerva", backstory="Fishes.")
    tie = tie_writing.add_tie(HOST, event, livia.character_id, otho.character_id, TieDetails("Married."))
    assert cast_alone(event, 2).keys() == {"Livia", "Nerva"}
    ends = loose_ends(HOST, event)
    assert (ends.unwritten, ends.unfinished) == ([otho], [otho])
    assert [figure.id for figure in ends.without_tie] == [nerva.character_id]
    assert [figure.name for figure in ends.uncast[tie]] == ["Otho"]
    writer = client(make.staff(event, "director"))
    assert "Anna, Draft" in writer.get(f"/events/{event.slug}/writing/loose-ends").text
    found = writer.get(f"/events/{event.slug}/roles?q=anna").text
    assert ("Otho" in found, "Nerva" in found) == (True, False)
