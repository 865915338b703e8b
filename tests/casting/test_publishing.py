from collections import Counter
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.casting import quotas, roles, solver_runs
from larp.casting.copying import copy_roles
from larp.casting.models import Draft, Group
from larp.casting.players import entrants_of
from larp.casting.quotas import Bounds
from larp.characters.models import Standing
from larp.consent import calibration, flags
from larp.consent.raising_flags import raise_flags
from larp.database import session
from larp.events.models import EventState
from larp.foundation import clock
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.mail.models import Mail
from larp.recasting import recast
from larp.signup.cancelling import cancel
from tests.support import casting, make
from tests.support.app import on_both_databases


@pytest.mark.parametrize("genre", ["mystical-rome", "punching-nazis", "roman-senators"])
def test_publishing_gives_each_player_a_legal_character_of_their_wish(app, genre):
    event = make.event(make.campaign(genre))
    faction = event.genre.factions[1].id
    players = [casting.player(event, archetype=each.id, faction=faction) for each in event.genre.archetypes]
    cast = casting.publish(event)
    for player in players:
        character = cast[player].character
        assert (character.archetype, character.faction) == (player.wished_archetypes[0], faction)
        assert character.player_id == player.account_id
        assert not event.genre.judge_creation(character.creation).problems
        assert character.name in session.scalar(sa.select(Mail.body).filter_by(account_id=player.account_id))
    assert len({each.character.name for each in cast.values()}) == len(players)


@on_both_databases
def test_limits_refusals_flags_and_age_beat_wishes(app):
    event = make.event()
    silent = make.registration(event, wished_factions=["slaves"])
    picky = casting.player(event, refused_archetypes=[each.id for each in event.genre.archetypes[1:]])
    ada, ben = (casting.player(event, name, faction="liberti") for name in ("Ada Fenn", "Ben Oake"))
    child = casting.player(event, born=clock.now().date())
    raise_flags(ada.account, ada, "keep-apart", "Ben Oake")
    cast = casting.publish(event)
    assert cast[silent].role.faction != "slaves"
    assert cast[picky].role.archetype == event.genre.archetypes[0].id
    assert cast[ada].role.faction != cast[ben].role.faction
    assert child not in cast


@pytest.mark.parametrize("change", ["cancel", "tighten", "flag"])
def test_a_stale_draft_is_published_only_once_mended(app, change):
    event = make.event()
    ada, _ben = (casting.player(event, name, faction=f) for name, f in (("Ada Fenn", "slaves"), ("Ben", "liberti")))
    draft = solver_runs.new_draft(HOST, event)
    if change == "cancel":
        cancel(ada.account, ada)
    elif change == "tighten":
        calibration.save_answers(ada.account, ada, {"slavery": "no"})
    else:
        raise_flags(ada.account, ada, "keep-apart", "Ben")
    session.commit()
    with pytest.raises(Conflict, match="Update it first"):
        recast.publish(HOST, event, draft)
    assert casting.published(event) == {}
    assert recast.publish(HOST, event, solver_runs.solve_again(HOST, event, draft, mend=True)).told


def test_only_a_caster_solves_or_publishes(app):
    event = make.event()
    casting.player(event)
    organiser = make.staff(event, "organiser", "director", "safety")
    draft = solver_runs.new_draft(HOST, event)
    with pytest.raises(Forbidden):
        solver_runs.new_draft(organiser, event)
    with pytest.raises(Forbidden):
        recast.publish(organiser, event, draft)


@on_both_databases
def test_two_casters_who_publish_at_once_tell_each_player_once(app, at_once):
    event = make.event()
    for _ in range(3):
        casting.player(event)
    draft_id, event_id = solver_runs.new_draft(HOST, event).id, event.id
    at_once(2, lambda _: recast.publish(HOST, session.get(type(event), event_id), session.get(Draft, draft_id)))
    assert len(casting.published(event)) == session.scalar(sa.select(sa.func.count(Mail.id))) == 3


def test_quotas_that_clash_are_named(app):
    event = make.event()
    make.registration(event)
    quotas.set_quotas(HOST, event, {(Group.FACTION, "slaves"): Bounds(1)})
    with pytest.raises(Refused, match="Slaves needs at least 1"):
        solver_runs.new_draft(HOST, event)


def test_houses_are_dealt_to_meet_their_quotas(app):
    event = make.event()
    first, second = list(quotas.houses_of(event.genre, "gentes-maiores"))[-2:]
    wanted = {first: 2, second: 1}
    quotas.set_quotas(HOST, event, {quotas.house_key("gentes-maiores", key): Bounds(n) for key, n in wanted.items()})
    for _ in range(3):
        casting.player(event, faction="liberti")
    assert Counter(each.character.creation["house"] for each in casting.publish(event).values()) == wanted


def test_a_returning_player_keeps_their_character_and_a_poor_result_weighs_more_next_time(app):
    first = make.event(starts_at=clock.now() + timedelta(days=1))
    lucky = casting.player(first, archetype="clergy", faction="liberti")
    unlucky = make.registration(first, wished_archetypes=["gladiator", "legionnaire"], wished_factions=["slaves"])
    before = casting.publish(first)
    second = make.event(first.campaign)
    quotas.set_quotas(HOST, second, {(Group.FACTION, "liberti"): Bounds(0, 1)})
    back = casting.player(second, person=lucky.account, archetype="criminal", faction="collegia")
    newcomer = casting.player(second, faction="liberti")
    owed = make.registration(second, person=unlucky.account)
    assert {key: each.weight for key, each in entrants_of(second).items()} == {back.id: 1, newcomer.id: 1, owed.id: 2}
    cancel(HOST, owed)
    cast = casting.publish(second)
    assert cast[back].character == before[lucky].character
    assert cast[newcomer].role.faction != "liberti"
    cancel(back.account, back)
    assert (before[lucky].character.standing, before[lucky].character.player) == (Standing.ACTIVE, lucky.account)


@pytest.mark.parametrize("state", [EventState.OPEN, EventState.PLAYED])
def test_copied_roles_share_their_characters_only_with_a_played_event(app, state):
    source = make.event(state=state)
    one, other = casting.written_role(source, "Livia", secrets="Poison"), casting.written_role(source, "Otho")
    quotas.set_quotas(HOST, source, {(Group.FACTION, "slaves"): Bounds(1, 4)})
    target = make.event(source.campaign)
    carried = copy_roles(source, target)
    copies = roles.roles_of(target)
    assert list(map(roles.details_of, copies)) == list(map(roles.details_of, roles.roles_of(source)))
    assert (copies[-2].character == one.character) == (state is EventState.PLAYED)
    assert carried == {one.character_id: copies[-2].character_id, other.character_id: copies[-1].character_id}
    assert quotas.quotas_of(target) == quotas.quotas_of(source)


def test_the_command_waits_for_the_safety_team_then_publishes_once(client, larp):
    event = make.event()
    ada = casting.player(event)
    raise_flags(ada.account, ada, "keep-apart", "Nobody Known")
    session.commit()
    command = "cast", "run", "--event", event.slug, "--publish"
    refused = larp(*command, check=False)
    assert refused.returncode == 1
    assert f"/events/{event.slug}/safety" in refused.stderr
    assert "Nobody Known" in client(ada.account).get(f"/events/{event.slug}/me/flags").text
    assert "Nobody Known" not in refused.stderr
    flags.own_flags(ada.account, ada)[0].seen_at = clock.now()
    session.commit()
    assert "Players told: 1" in larp(*command).stdout
    assert recast.publish(HOST, event, solver_runs.new_draft(HOST, event)) is None
    assert session.scalar(sa.select(sa.func.count(Draft.id))) == 1


def test_the_cast_of_a_played_event_stays_as_it_was(app):
    event = make.event()
    ada = casting.player(event, faction="slaves")
    character = casting.publish(event)[ada].character
    event.state = EventState.PLAYED
    calibration.save_answers(HOST, ada, {"slavery": "no"})
    with pytest.raises(Conflict, match="closed"):
        casting.publish(event)
    recast.vacate_role(ada)
    assert character.standing is Standing.ACTIVE
