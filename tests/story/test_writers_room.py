import pytest
import sqlalchemy as sa

from larp.casting import preferences
from larp.characters.models import LedgerEntry
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.events.models import EventState
from larp.foundation.errors import Refused
from larp.story import downtime, pitches
from larp.story.models import DowntimeKind, DowntimeMessage, Pitch, PitchKind
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.consent import cases_for, mail_to

IDEA = {"kind": "genre", "title": "Add pirates", "body": "A fleet of them."}


def test_a_pitch_is_discussed_and_settled_once_with_incentives_in_the_ledger(client, play):
    ada, bo, director = (
        client(play.ada.registration.account),
        client(play.bo.registration.account),
        client(play.director),
    )
    url, again = (ada.post(f"{play.url}/writers-room/new", data=IDEA).location for _ in range(2))
    assert url == again
    bo.post(url, data={"body": "Only one ship.", "counter_pitch": "y"})
    assert ("Counter-pitch" in ada.get(url).text, "Bo Marsh" in ada.get(url).text) == (True, False)
    assert "Bo Marsh" in director.get(url).text
    preferences.show_on_cast_list(play.bo.registration.account, play.bo.registration, ["name"])
    assert "Bo Marsh" in ada.get(url).text

    decision = {"ruling": "amended", "decision": "One ship it is.", "incentives": ["award", "flaw"]}
    both = {"character_ids": [play.ada.character_id, play.bo.character_id]}
    assert ada.post(f"{url}/settle", data=decision | both).status_code == 403
    for wrong in ({}, {"character_ids": play.cy.character_id}, both | {"ruling": "declined"}):
        assert director.post(f"{url}/settle", data=decision | wrong).status_code == 422
    assert [director.post(f"{url}/settle", data=decision | both).status_code for _ in range(2)] == [303, 422]
    award = play.event.genre.episode_award_for(sheet_of(play.ada.character))
    assert [sheet_of(each.character).balance for each in (play.ada, play.bo, play.cy)] == [award, award, 0]
    assert len(session.scalars(sa.select(LedgerEntry).filter_by(kind="promise")).all()) == 2
    assert "rid of a Flaw" in ada.get(f"/characters/{play.ada.character_id}/ledger").text
    assert "One ship it is." in client(play.cy.registration.account).get(url).text
    assert url in mail_to(play.ada.registration.account)[-1].body
    late = bo.post(url, data={"body": "One more thing"})
    assert (late.status_code, "One more thing" in late.text, ada.post(f"{url}/withdraw").status_code) == (
        422,
        True,
        409,
    )


def test_a_confidential_or_hidden_pitch_is_for_its_author_and_the_directors(client, play):
    ada = client(play.ada.registration.account)
    secret = ada.post(f"{play.url}/writers-room/new", data=IDEA | {"confidential": "y"}).location
    hidden = ada.post(f"{play.url}/writers-room/new", data=IDEA | {"body": "Something unkind."}).location
    client(play.director).post(f"{hidden}/hide")
    assert "Add pirates" in ada.get(f"{play.url}/writers-room").text
    for other in (play.bo.registration.account, make.staff(play.event, "door")):
        assert "Add pirates" not in client(other).get(f"{play.url}/writers-room").text
        assert {client(other).post(url, data={"body": "Hm"}).status_code for url in (secret, hidden)} == {404}
    assert [each.get(secret).status_code for each in (ada, client(play.director))] == [200, 200]
    assert client(make.account()).get(f"{play.url}/writers-room").status_code == 404


def test_one_player_cannot_flood_the_director(play):
    account, registration = play.ada.registration.account, play.ada.registration
    for number in range(pitches.MOST_OPEN_PITCHES):
        pitches.make_pitch(account, play.event, PitchKind.STORY, f"Idea {number}", "Words")
    with pytest.raises(Refused, match="10 pitches open"):
        pitches.make_pitch(account, play.event, PitchKind.STORY, "One more", "Words")
    pitches.withdraw(account, play.event, session.scalar(sa.select(Pitch)))
    assert pitches.make_pitch(account, play.event, PitchKind.STORY, "One more", "Words").ruling is None
    for number in range(downtime.MOST_UNANSWERED):
        downtime.send(account, registration, DowntimeKind.LETTER, f"Letter {number}", "Words")
    with pytest.raises(Refused, match="5 of yours are waiting"):
        downtime.send(account, registration, DowntimeKind.LETTER, "One more", "Words")


def test_one_tap_alerts_the_safety_team_each_time(client, play, wait):
    ada, tap = client(play.ada.registration.account), f"{play.url}/me/not-in-my-contract"
    assert "a phone is no substitute" in ada.get(f"{play.url}/me").text
    assert "has been alerted" in ada.post(tap, follow_redirects=True).text
    wait(minutes=2)
    ada.post(tap)
    assert ["Ada Quill tapped" in case.text for case in cases_for(play.safety, play.event)] == [True, True]
    assert (["Ada" in mail.body for mail in mail_to(play.safety)], mail_to(play.director)) == ([False, False], [])

    unguarded = make.registration(make.event())
    answer = client(unguarded.account).post(tap.replace(play.event.slug, unguarded.event.slug), follow_redirects=True)
    assert "nobody on its safety team" in answer.text


@on_both_databases
def test_a_letter_sent_after_the_event_gets_one_answer_that_only_its_author_reads(client, play):
    play.event.state = EventState.PLAYED
    ada, director, own = client(play.ada.registration.account), client(play.director), f"{play.url}/me/letters"
    ada.post(own, data={"kind": "letter", "title": "To my aunt", "body": "Send money."})
    url = f"{play.url}/letters/{session.scalars(sa.select(DowntimeMessage.id)).one()}"
    assert url in director.get(f"{play.url}/letters").text
    director.post(url, data={"answer": "She sends advice."})
    second = director.post(url, data={"answer": "She sends a goat."})
    assert (second.status_code, "a goat" in second.text) == (422, True)
    assert ("advice" in ada.get(own).text, own in mail_to(play.ada.registration.account)[-1].body) == (True, True)
    assert "aunt" in ada.get(own).text
    assert "aunt" not in client(play.bo.registration.account).get(own).text
