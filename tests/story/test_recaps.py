from datetime import timedelta

import pytest

from larp.accounts.models import HOST
from larp.casting import roles
from larp.checkin.models import Admission
from larp.database import add
from larp.event_lifecycle import closing
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.story import downtime, recaps
from tests.support import casting, make, own_game


@pytest.fixture
def played(app):
    event = make.event()
    turn_feature(HOST, event, EventFeature.SURVEYS)
    people = [casting.player(event) for _ in range(2)]
    placements = casting.publish(event)
    for person in people:
        add(Admission(event_id=event.id, registration_id=person.id))
    with pytest.raises(Conflict, match="from the start"):
        recaps.write(people[0].account, people[0], "Too early")
    event.starts_at, event.ends_at = clock.now() - timedelta(days=3), clock.now() - timedelta(days=1)
    return event, people, placements[people[0]].character


def test_a_letter_shows_beside_the_character_for_directors_and_changes_until_it_is_answered(played, client):
    event, [person, _other], character = played
    player, path = client(person.account), f"/events/{event.slug}/me/what-my-character-did"
    assert path in player.get(f"/events/{event.slug}/me").text
    assert f"/events/{event.slug}/report" in player.get(path).text
    for text in ("I fled", "I stabbed Caesar"):
        assert player.post(path, data={"body": text}).status_code == 303
    for role, reads in (("director", True), ("caster", False)):
        assert ("I stabbed Caesar" in client(make.staff(event, role)).get(f"/characters/{character.id}").text) == reads
    [letter] = recaps.about(HOST, character)
    downtime.answer(HOST, event, letter, "So did everyone")
    with pytest.raises(Conflict, match="has answered"):
        recaps.write(person.account, person, "I did nothing")
    assert "So did everyone" in player.get(path).text


def test_the_award_can_wait_for_the_letter_and_is_then_given_once(played):
    event, people, _character = played
    closing.require_recaps(HOST, event, required=True)
    assert closing.close_event(HOST, event) == 0
    recaps.write(people[0].account, people[0], "I fled")
    assert [closing.close_event(HOST, event) for _twice in range(2)] == [1, 0]
    closing.set_exceptions(HOST, event, {people[1].id: 2})
    assert closing.close_event(HOST, event) == 1


def test_it_shows_beside_a_character_that_has_no_sheet_too(app, client):
    event = own_game.one_off()
    turn_feature(HOST, event, EventFeature.SURVEYS)
    roles.add_roles(HOST, event, [roles.RoleDetails("", "", False, "")])
    person = casting.player(event)
    character = casting.publish(event)[person].character
    event.starts_at = clock.now() - timedelta(days=1)
    recaps.write(person.account, person, "I missed the ferry")
    assert "I missed the ferry" in client(make.staff(event, "director")).get(f"/characters/{character.id}").text
