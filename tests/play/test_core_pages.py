import pytest

from larp.characters.sheets import sheet_of
from tests.support import make
from tests.support.characters import balance, book, character, spent

LIVIA = {
    "name": "Livia",
    "backstory": ["orphan", "greek-tutor", "poetry", "advocate"],
    "skills": {"rhetoric": 1, "tactics": 3},
    "talent": {"talent": "skill-mastery", "skill": "rhetoric"},
    "rehearsal": [{"talent": "old-comrades"}],
    "strengths": {"charisma": "Golden voice"},
}
SPEECH = {"attribute": "charisma", "skill": "rhetoric", "story_change": "Major", "key": "tap"}


@pytest.fixture
def event(app):
    return make.event(make.campaign("roman-senators"))


@pytest.fixture
def livia(event):
    return character(event, xp=8, **LIVIA)


def test_a_money_shot_and_a_bonus_die_are_paid_once_and_story_points_rescue_the_roll(livia, client):
    phone, table = client(livia.player), f"/characters/{livia.id}/table"
    sent = SPEECH | {"money_shot": 4, "bonus_die": "y", "descriptions": "strength:charisma", "dice": "2 5 1"}
    assert "3d10 +18 against 25" in phone.post(table, data=sent).text
    [result] = {phone.post(table, data=sent | {"roll": "yes"}).location for _tap in range(2)}
    assert (balance(livia), sheet_of(livia).energy("charisma")) == (3, 1)
    assert "Succeed for 2 story points" in phone.get(result).text
    for key in "ab":
        phone.post(result.replace("/rolls/", "/energy/rescue/"), data={"key": key})
    assert ("Success" in phone.get(result).text, balance(livia)) == (True, 1)
    assert spent(livia, "law", montage="Reading.").problems == ["insufficient"]
    phone.post(f"{table}/undo/{book(livia)[-1].id}")
    assert ("Failure" in phone.get(result).text, balance(livia)) == (True, 3)
    refused = phone.post(table, data=SPEECH | {"bonus_die": "y", "roll": "yes"})
    assert (refused.status_code, "costs 5 story points" in refused.text) == (422, True)


def test_an_opponent_and_a_helper_bring_their_own_numbers(event, director, livia, client):
    rival, friend = (character(event, **LIVIA | {"name": name}) for name in ("Rival", "Friend"))
    sent = SPEECH | {"target": rival.id, "target_attribute": "honor", "helpers": friend.id, "help": "1"}
    assert "2d10 +12 against 10" in client(director).post(f"/characters/{livia.id}/table", data=sent).text


def test_energy_is_lost_healed_and_rested_and_only_a_director_gives_story_points(director, livia, client):
    phone, energy = client(livia.player), f"/characters/{livia.id}/table/energy"
    phone.post(f"{energy}/damage", data={"attribute": "honor", "points": 4, "shaken_off": 1})
    phone.post(f"{energy}/damage", data={"attribute": "income", "points": 1})
    assert "Incapacitated: Honor" in phone.get(f"/characters/{livia.id}").text
    phone.post(f"{energy}/heal", data={"attribute": "honor", "reason": "Prays at the shrine."})
    again = phone.post(f"{energy}/heal", data={"attribute": "income", "reason": "Calls in a debt."})
    assert all(words in again.text for words in ("Only one Attribute heals", "Calls in a debt."))
    phone.post(f"{energy}/talent", data={"talent": "old-comrades"})
    assert sheet_of(livia).drained == {"income": 1, "honor": 1}
    phone.post(f"{energy}/rest")
    phone.post(f"{energy}/weakness")
    assert (sheet_of(livia).drained, balance(livia)) == ({}, 3)

    goal = {"reason": "A personal goal", "points": 4, "key": "tap"}
    assert phone.post(f"{energy}/reward", data=goal).status_code == 403
    assert "worth 2 to 4" in client(director).post(f"{energy}/reward", data=goal | {"points": 5}).text
    for _tap in range(2):
        shown = client(director).post(f"{energy}/reward", data=goal, follow_redirects=True)
    assert (balance(livia), "Story points: 7" in shown.text) == (7, True)
