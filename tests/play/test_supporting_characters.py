import pytest

import rules
from larp.characters.sheets import sheet_of
from larp.play import call_sheets, supporting_characters
from rules import Entry, EntryKind
from tests.support import make
from tests.support.characters import character


def page(event):
    return f"/events/{event.slug}/table/supporting"


@pytest.mark.parametrize("genre_id", ["mystical-rome", "punching-nazis"])
def test_every_supporting_character_is_legal_finished_and_has_spent_its_xp(genre_id):
    genre = rules.load_genre(genre_id)
    wanted = {each.id: set(each.qualities) for each in genre.pack.supporting_cast}
    assert len(genre.ready_characters) == len(wanted) >= 6
    kinds = {kind.id: kind for kind in supporting_characters.kinds_in(genre)}
    orders = [({}, each) for each in wanted]
    orders += [({"kind": kind, "archetype": each.id}, "") for kind in kinds for each in genre.archetypes]
    for seed, (choices, ready) in enumerate(orders):
        creation, entries = genre.suggester.build_supporting(choices, seed, ready)
        award = Entry(EntryKind.AWARD, kinds[creation["kind"]].starting_award)
        report = rules.check_file(rules.character_file(genre, creation, [award, *entries]))
        assert ([each.outcome for each in report.spends], report.skipped) == (["applied"], ())
        assert (report.sheet.balance in range(3), genre.view(report.sheet).warnings) == (True, ()), (choices, ready)
        assert wanted.get(ready, set()) <= set(report.sheet.qualities)


def test_a_director_adds_a_ready_character_to_an_act_twice_over_and_makes_another(event, director, client):
    desk, act = client(director), call_sheets.start(director, event, "The alley", "key")
    assert "Street tough" in desk.get(page(event)).text
    for _tough in range(2):
        led_to = desk.post(f"{page(event)}?call_sheet={act.id}", data={"ready": "street-tough"}).location
        assert f"/call-sheets/{act.id}/cast/" in led_to
    made = {"kind": "supporting-heroic", "archetype": "gladiator", "name": "The Wall"}
    assert "Action Pool" in desk.post(page(event), data=made, follow_redirects=True).text
    assert "has no ready" in desk.post(page(event), data={"ready": "dragon"}).text
    assert desk.post(page(event), data={"kind": "lead"}).status_code == 422
    here, _elsewhere = supporting_characters.cast_of(director, event)
    assert [each.name for each in here] == ["Street tough", "Street tough 2", "The Wall"]
    assert all(sheet_of(each).balance < 3 for each in here)


def test_a_villain_returns_in_a_later_event_for_a_director_of_both(event, director, client):
    villain, sequel = supporting_characters.create_supporting(director, event, {}, "brutus"), make.event(event.campaign)
    both, stranger = make.staff(event, "director", whole_campaign=True), make.staff(sequel, "director")
    assert ["Bring back" in client(each).get(page(sequel)).text for each in (both, stranger)] == [True, False]
    assert client(stranger).post(page(sequel), data={"returning": villain.id}).status_code == 404
    assert client(both).post(page(sequel), data={"returning": character(event).id}).status_code == 404
    client(both).post(page(sequel), data={"returning": villain.id})
    assert supporting_characters.cast_of(stranger, sequel) == ([villain], [])
