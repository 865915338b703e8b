from fractions import Fraction
from itertools import product

import pytest

from rules import BadInput, Entry, EntryKind, VerdictOutcome, character_file, check_file, codes, load_genre
from rules.core_rpg import conflicts, dice, energy
from rules.core_rpg.conflicts import Approach
from rules.core_rpg.inputs import CoreHappening
from rules.odds import read_dice, total
from tests.support.dice import loaded

SENATE = load_genre("roman-senators")
# Charisma 5, Honor 2, Income 1, Influence 2; Rhetoric 3, with one rank of Mastery.
LIVIA = {
    "backstory": ["orphan", "greek-tutor", "poetry", "advocate"],
    "skills": {"rhetoric": 1, "tactics": 3},
    "talent": {"talent": "skill-mastery", "skill": "rhetoric"},
    "rehearsal": [{"talent": "old-comrades"}],
}


def livia(points=0):
    return SENATE.replay(LIVIA, [Entry(EntryKind.AWARD, points)])


def entry(happening):
    return Entry(EntryKind.PLAY, -happening.cost, happening.to_json())


def play(star, happening):
    """The codes of what is wrong with it, or nothing once it has happened."""
    if not (problems := codes(SENATE.judge_entry(star, entry(happening)))):
        SENATE.apply(star, entry(happening))
    return problems


def test_two_d10_plus_four_keeps_the_highest_and_a_ten_adds_one_die_once():
    assert dice.resolve(4, 11, [3, 7], 2) == dice.ConflictOutcome(11, 0, critical=False, fumble=False)
    assert dice.resolve(4, 30, read_dice("0 2 10", 10), 2) == dice.ConflictOutcome(24, 6, critical=True, fumble=False)
    assert dice.resolve(9, 10, [1, 1], 2) == dice.ConflictOutcome(10, 0, critical=False, fumble=True)
    assert not dice.resolve(9, 10, [1, 2], 2).fumble


@pytest.mark.parametrize("thrown", [[], [4], [10, 3], [4, 5, 6], [10, 2, 10, 10], [11, 2]])
def test_real_dice_that_cannot_have_fallen_are_refused(thrown):
    with pytest.raises(BadInput):
        dice.resolve(0, 10, thrown, 2)


@pytest.mark.parametrize(("count", "difficulty"), list(product([1, 2], [5, 11, 14, 15, 20, 25])))
def test_the_chance_shown_is_the_share_of_all_throws_that_succeed(count, difficulty):
    throws = [dice.throw(loaded(*faces), count) for faces in product(range(1, 11), repeat=count + 1)]
    wins = sum(dice.resolve(4, difficulty, thrown, count).succeeded for thrown in throws)
    assert dice.chance(4, difficulty, count) == Fraction(wins, len(throws))


def test_difficulties_come_from_the_opponent_or_the_change_to_the_story():
    assert conflicts.opposed(livia(), "charisma", "rhetoric") == 5 + 3 + 5
    assert [conflicts.unopposed(change) for change in conflicts.STORY_CHANGES] == [15, 20, 25, 30]
    assert conflicts.unopposed("Critical", more_damage=3) == 24


def test_descriptions_stunts_and_the_money_shot_add_points_and_mastery_adds_dice():
    speech = Approach("charisma", "rhetoric", True, True, -1, money_shot=2, stunt=3, bonus_die=True)
    assert [part.points for part in conflicts.pool(livia(), speech)] == [5, 3, 2, -2, -2, 4, 3]
    assert [conflicts.dice_count(livia(), each) for each in (speech, Approach("honor", "tactics"))] == [3, 1]
    assert speech.price == CoreHappening(cost=5, lose={"charisma": 2})
    for beyond in (Approach("income", "law", money_shot=2), Approach("honor", "law", stunt=4), Approach("law", "law")):
        with pytest.raises(BadInput):
            conflicts.pool(livia(), beyond)


def test_damage_lowers_rolls_and_only_damage_past_zero_incapacitates():
    star = livia()
    play(star, energy.damage("honor", 1))
    assert (star.energy("honor"), total(conflicts.pool(star, Approach("honor", "rhetoric")))) == (1, 4)
    play(star, energy.damage("honor", 1))
    assert star.incapacitated == []
    play(star, energy.damage("honor", 9))
    assert (star.incapacitated, star.rating("honor")) == (["honor"], 2)
    play(star, CoreHappening(restore={"honor": 1}))
    assert (star.incapacitated, star.energy("honor")) == ([], 1)


def test_one_attribute_heals_between_scenes_and_rest_heals_all():
    star = livia()
    play(star, CoreHappening(lose={"honor": 2, "charisma": 3, "income": 1}))
    assert play(star, CoreHappening(heal="charisma")) == []
    assert play(star, CoreHappening(heal="honor")) == ["twice-in-a-row"]
    assert play(star, CoreHappening(heal="honor", new_scene=True)) == []
    assert star.drained == {"income": 1}
    play(star, CoreHappening(rest=True))
    assert star.drained == {}


def test_story_points_spent_in_play_leave_the_balance_but_not_the_limit_on_growth():
    star = livia(11)
    assert play(star, energy.damage("honor", 3, shaken_off=2)) == []
    assert play(star, energy.talent_use(star, "old-comrades", with_story_points=True)) == []
    assert (star.balance, star.energy("honor")) == (5, 1)
    assert play(star, energy.damage("honor", 3, shaken_off=3)) == ["insufficient"]
    assert SENATE.judge_spend(star, [{"raise": "income"}], "A good harvest.").outcome is VerdictOutcome.APPLIED


def test_a_character_file_carries_energy_and_story_points_spent():
    entries = [Entry(EntryKind.AWARD, 5), entry(energy.damage("honor", 2, shaken_off=1))]
    read = check_file(character_file(SENATE, LIVIA, entries)).sheet
    assert (read.balance, read.energy("honor")) == (3, 1)
