import pytest

import rules
from rules import Entry, EntryKind
from rules.morra.spells import schools_known

ROME = rules.load_genre("mystical-rome")
SEER = {"archetype": "soothsayer", "faction": "collegia", "qualities": [{"quality": "soothsayer-academy"}]}
MADE = {"archetype": "criminal", "faction": "collegia", "qualities": [{"quality": "made"}]}


def schools(creation):
    return [each.id for each in schools_known(ROME.start(creation))]


def warned(creation, words):
    verdict = ROME.judge_creation(creation)
    assert verdict.legal
    return any(words in each for each in verdict.warnings)


def choices(sheet):
    return {each.id: each.choices for each in ROME.view(sheet).held}


@pytest.mark.parametrize("genre", ["mystical-rome", "punching-nazis"])
def test_every_question_has_a_field_and_something_to_suggest(genre):
    genre = rules.load_genre(genre)
    asking = [each for each in genre.pack.qualities if each.asks]
    assert len(asking) >= 28
    for quality in asking:
        fields = {each.key: each for each in genre.purchase_fields({"quality": quality.id})}
        assert all(fields[f"answers.{ask.id}"].options for ask in quality.asks), quality.id


def test_a_granted_quality_asks_too_and_an_open_question_is_only_a_warning():
    assert warned(MADE, 'Calling Card, from Made, has nothing yet for "Emblem"')
    pick = ROME.fill_purchase({"quality": "made"}, {"grants.calling-card.answers.emblem": ["A red thread"]})
    assert not warned(MADE | {"qualities": [pick]}, "Emblem")
    assert choices(ROME.start(MADE | {"qualities": [pick]}))["calling-card"] == "Emblem: A red thread"


def test_a_question_left_open_is_answered_in_play_and_one_answered_at_purchase_stays():
    sheet = ROME.start(MADE | {"qualities": [{"quality": "made", "answers": {"gang": "The Tiber Rats"}}]})
    ROME.apply(sheet, ROME.details_entry(sheet, {"answers.made.gang": ["No"], "answers.connected.contact": ["Pulex"]}))
    assert (choices(sheet)["made"], choices(sheet)["connected"]) == ("Gang: The Tiber Rats", "Contact: Pulex")


def test_an_upgrade_keeps_the_answers_and_a_house_names_the_family():
    bolt = {"quality": "minor-projectile-weapon", "answers": {"energy": "Fire", "harms": "Soul"}}
    born = {"faction": "gentes-maiores", "house": "fabii", "qualities": [bolt, {"quality": "major-patrician-family"}]}
    sheet = ROME.start(SEER | born)
    upgrade = {"quality": "major-projectile-weapon", "replaces": "minor-projectile-weapon"}
    ROME.apply(sheet, Entry(EntryKind.SPEND, 0, {"spend": [upgrade]}))
    assert choices(sheet) == {
        "major-projectile-weapon": "Energy: Fire; Attribute harmed: Soul",
        "major-patrician-family": "Family: Fabii",
    }


def test_a_caster_chooses_schools_and_too_few_or_too_many_are_warnings():
    assert warned(SEER, "Schools of magic are still to be chosen (3 of 3)")
    chosen = ROME.builder.fill(SEER, {"schools": ["", "chaos", "glamour", "tantra"]})
    assert (schools(chosen), warned(chosen, "Schools")) == (["chaos", "glamour", "tantra"], False)
    assert "Your schools: Chaos, Glamour and Tantra." in ROME.view(ROME.start(chosen)).notes[-1]
    greedy = SEER | {"schools": ["Chaos", "cookery", "glamour", "tantra", "kinetic"]}
    assert schools(greedy) == ["chaos", "glamour", "tantra"]
    assert warned(greedy, "Not counted: cookery and Kinetic")
    assert schools(MADE | {"schools": ["chaos"]}) == []


def test_in_play_a_caster_cannot_take_more_schools_than_there_is_room_for():
    sheet = ROME.start(SEER)
    four = ["chaos", "glamour", "tantra", "kinetic"]
    assert ROME.judge_entry(sheet, ROME.details_entry(sheet, {"schools": four[:3]})) == ()
    [problem] = ROME.judge_entry(sheet, ROME.details_entry(sheet, {"schools": four}))
    assert problem.message == "There is room for 3 schools of magic, not 4. Take out 1."


def test_schools_named_in_a_note_count_until_some_are_chosen():
    noted = SEER | {"skills": {"magic": 1}, "qualities": [{"quality": "magic-dabbler", "note": "tantra & Divination"}]}
    assert (schools(noted), schools(noted | {"schools": ["chaos"]})) == (["divination", "tantra"], ["chaos"])
