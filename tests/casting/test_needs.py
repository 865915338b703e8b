"""Casting fills the roles that the story needs."""

from larp.accounts.models import HOST
from larp.casting import roles, solver_runs
from larp.casting.models import Need
from larp.casting.snapshot import Snapshot
from larp.events.campaigns import start_campaign_in
from larp.recasting import consent_changes
from rules import builtin_pack
from tests.support import casting, make


def test_an_essential_role_is_filled_before_a_wanted_one_and_both_before_any_wish(app):
    event = make.event()
    wanted = casting.written_role(event, "Cook", "liberti")
    essential = casting.written_role(event, "Emperor", "liberti", need=Need.ESSENTIAL)
    casting.written_role(event, "Passer-by", "plebeians", need=Need.OPTIONAL)
    casting.player(event, faction="plebeians")
    assert set(casting.seats(solver_runs.new_draft(HOST, event)).values()) == {essential.id}
    casting.player(event, faction="plebeians")
    assert set(casting.seats(solver_runs.new_draft(HOST, event)).values()) == {essential.id, wanted.id}


def test_automatic_maximums_give_way_to_the_roles_that_the_story_needs(app):
    event = make.event()
    needed = {casting.written_role(event, f"Freedman {number}", "liberti").id for number in range(9)}
    for _ in range(10):
        casting.player(event, faction="plebeians")
    assert needed <= set(casting.seats(solver_runs.new_draft(HOST, event)).values())


def test_a_role_with_a_topic_goes_to_the_player_who_wants_it(app):
    event = make.event()
    lover = casting.written_role(event, "Lover", "liberti", content={"romance:to-me": 2})
    for _ in range(6):
        casting.player(event)
    keen = casting.player(event, limits={"romance": "want"})
    unmet = casting.player(event, limits={"profanity": "want"})
    cast = casting.seats(solver_runs.new_draft(HOST, event))
    assert cast[keen.id] == lover.id
    assert Snapshot(event).regret(unmet.id, cast[unmet.id]) == 0


def test_without_factions_both_of_a_kept_apart_pair_are_cast_but_never_in_tied_roles(app):
    event = make.event(start_campaign_in(HOST, "ship", "The Ship", builtin_pack("roman-senators") | {"factions": []}))
    roles.remove_open_seats(HOST, event)
    parts = roles.add_roles(
        HOST,
        event,
        [roles.RoleDetails("", event.genre.archetypes[0].id, True, name) for name in ("Pilot", "Mate", "Cook")],
    )
    casting.tie(event, parts[0], parts[1], "Shipmates", {})
    ada, ben = casting.player(event, "Ada Fenn"), casting.player(event, "Ben Oake")
    consent_changes.raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    cast = casting.seats(solver_runs.new_draft(HOST, event))
    assert cast.keys() == {ada.id, ben.id}
    assert parts[2].id in cast.values()
