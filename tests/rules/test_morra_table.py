"""The book's worked examples, as the rulings correct them."""

from fractions import Fraction
from itertools import product

import pytest

from rules import BadInput, Entry, EntryKind, character_file, check_file, load_genre
from rules.morra import harm, pools, spells, table
from rules.morra.inputs import Suffered
from rules.morra.table import CallSheetPlace
from rules.odds import read_dice, total
from tests.support.dice import loaded

ROME = load_genre("mystical-rome")


def creation(*qualities, faction="liberti", skills=None, **ratings):
    chosen = {"archetype": "gladiator", "faction": faction}
    free = ROME.start(chosen).ratings
    attributes = {name: rating - free[name] for name, rating in ratings.items()}
    picks = [{"quality": each} if isinstance(each, str) else each for each in qualities]
    return chosen | {"attributes": attributes, "skills": skills or {}, "qualities": picks}


def sheet(*qualities, **choices):
    return ROME.start(creation(*qualities, **choices))


def kyle(*qualities):
    return ROME.start(creation(*qualities, body=3) | {"specializations": {"body": ["Agile", "Tough"]}})


def play(on, **data):
    entry = Entry(EntryKind.PLAY, 0, data)
    assert ROME.judge_entry(on, entry) == ()
    ROME.apply(on, entry)


def wound(points, name="Shot", attribute="body"):
    return {"name": name, "attribute": attribute, "points": points}


def test_sallys_pool_is_nine_and_jeffs_eight_lends_one():
    sally, jeff = (sheet(body=body, skills={"fighting": 3}) for body in (4, 3))
    assert [part.points for part in pools.action_pool(sally, "body", "fighting", wild_card=2)] == [4, 3, 2]
    assert table.helper_bonus(total(pools.action_pool(jeff, "body", "fighting", wild_card=2))) == 1
    assert [table.helper_bonus(pool) for pool in (-6, 4, 5, 10)] == [0, 0, 1, 2]


def test_against_kyles_eleven_a_total_of_twenty_deals_three_and_twenty_one_deals_four():
    armor = kyle().script_armor("body")
    assert armor == 11
    hits = [table.resolve(pool, armor, [5, 6]).hit for pool in (-1, 0, 4, 5, 9, 10)]
    assert hits == [0, 2, 2, 3, 3, 4]


def test_kyle_spends_tough_to_stay_in_the_story_and_has_it_back_in_the_next():
    soft, hard = kyle(), kyle()
    play(hard, **harm.suffering_data(hard, Suffered(**wound(4))))
    play(soft, **harm.suffering_data(soft, Suffered(**wound(4)), [("body", "Tough")]))
    assert (harm.knocked_out(hard), harm.knocked_out(soft), harm.load(soft, "body")) == (["body"], [], 3)
    assert ROME.judge_entry(soft, Entry(EntryKind.PLAY, 0, {"expend": {"body": ["Tough"]}}))
    assert soft.script_armor("body") == 11
    ROME.apply(soft, Entry(EntryKind.EPISODE, 3))
    assert ("body", "Tough") in harm.unspent(soft)
    assert harm.load(soft, "body") == 3


def test_the_phoenix_escapes_while_wells_rolls_a_double_one():
    wang, sergio, wells = CallSheetPlace(3, 13 + table.helper_bonus(10)), CallSheetPlace(2, 11), CallSheetPlace(1, 9)
    assert table.call_order([wells, sergio, wang]) == [wang, sergio, wells]
    waiting = table.hold([wells, sergio, wang], wang.key, after=wells.key)
    assert table.call_order([wells, sergio, waiting]) == [sergio, wells, waiting]
    with pytest.raises(BadInput, match="later"):
        table.hold([wells, sergio, waiting], wang.key, after=sergio.key)
    escape, insult = table.resolve(15, 20, [5, 6]), table.resolve(9, 11, [1, 1])
    assert (escape.total, escape.consequences, escape.victory_points) == (26, 0, 6)
    assert (insult.total, insult.succeeded, insult.consequences) == (11, False, 2)
    assert table.resolve(9, 13, [1, 2]).consequences == 1


@pytest.mark.parametrize(("pool", "difficulty"), [(9, 11), (0, 12), (0, 14), (0, 15), (-5, 19), (30, 6)])
def test_the_chance_shown_is_the_share_of_all_throws_that_succeed(pool, difficulty):
    throws = (table.throw(loaded(*faces, 1, 2)) for faces in product(range(1, 7), repeat=4))
    wins = sum(table.resolve(pool, difficulty, dice).succeeded for dice in throws)
    assert table.chance(pool, difficulty) == Fraction(wins, 6**4)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("7 2", "never 7"), ("4", "two for every"), ("66", "rolls again"), ("3 4 5 6", "too many"), ("six", "numbers")],
)
def test_real_dice_that_cannot_have_fallen_are_refused(typed, cause):
    with pytest.raises(BadInput, match=cause):
        table.resolve(0, 10, read_dice(typed, 6))


def test_an_untrained_skill_is_at_minus_five_unless_a_quality_spares_it():
    assert total(pools.action_pool(sheet(body=3), "body", "crime")) == -2
    assert total(pools.action_pool(sheet("jack-of-all-trades", body=3), "body", "crime")) == 3


def test_an_item_counts_only_when_it_is_in_use():
    sword = {"quality": "minor-macguffin", "label": "Sword", "points": {"fighting": 3}, "item_skill": "fighting"}
    armed = sheet(sword, body=3, skills={"fighting": 1})
    assert [total(pools.action_pool(armed, "body", "fighting", items)) for items in ((), ["Sword"])] == [4, 9]


def test_a_flaw_leaves_the_count_and_keeps_its_penalty():
    hurt = sheet(body=3, skills={"fighting": 3})
    play(hurt, suffer=wound(2, "Eye"))
    play(hurt, suffer=wound(1, "Ribs"))
    play(hurt, suffer=wound(1, "ribs"))
    assert (len(hurt.consequences), harm.knocked_out(hurt)) == (2, ["body"])
    play(hurt, convert={"name": "Eye", "flaw": "Missing eye"})
    assert (harm.knocked_out(hurt), total(pools.action_pool(hurt, "body", "fighting"))) == ([], 2)
    assert total(pools.action_pool(hurt, "body", "fighting", left_out=["Missing eye"])) == 4
    play(hurt, recover={"name": "Ribs", "points": 2})
    assert hurt.consequences == ()


def test_a_factions_standing_consequence_counts_and_never_heals():
    stranger = sheet(faction="foreign-tribes", heart=2)
    play(stranger, suffer=wound(2, "Jeered", "heart"))
    assert harm.knocked_out(stranger) == ["heart"]
    assert ROME.judge_entry(stranger, Entry(EntryKind.PLAY, 0, {"recover": {"name": "Foreign Tribe", "points": 1}}))


def test_halving_rounds_up_comes_first_and_happens_once():
    plated = kyle(*({"quality": each, "attribute": "body"} for each in ("armor", "tough")))
    assert (
        harm.suffering_data(plated, Suffered(**wound(5)), [("body", "Agile")], shielded=True)["suffer"]["points"] == 2
    )
    assert harm.suffering_data(plated, Suffered(**wound(5, attribute="mind")))["suffer"]["points"] == 5
    with pytest.raises(BadInput, match="Spend fewer"):
        harm.suffering_data(plated, Suffered(**wound(2)), [("body", "Agile"), ("body", "Tough")])


def test_tough_as_a_diamond_is_never_knocked_out_on_its_attribute():
    diamond = kyle({"quality": "tough-as-a-diamond", "attribute": "body"})
    play(diamond, suffer=wound(30))
    assert harm.knocked_out(diamond) == []


def test_a_montage_adds_everyones_points_unless_it_is_a_race():
    rolls = [(who, table.resolve(pool, 10, [3, 4])) for who, pool in ((1, 7), (2, 0), (2, 9), (1, 9))]
    assert table.tally(rolls[:2], 10, race=False) == table.MontageTally({1: 4, 2: 0}, 4, None)
    assert table.tally(rolls, 10, race=False) == table.MontageTally({1: 4, 2: 6}, 10, 2)
    assert table.tally(rolls, 10, race=True) == table.MontageTally({1: 10, 2: 6}, 10, 1)


def test_a_spell_is_its_base_and_modifiers_within_the_casters_mastery():
    dabbler, city, laws = sheet("magic-dabbler"), ("a-city", 20), ("draws-on-three-or-more-laws", -10)
    cast = spells.spell(dabbler, True, [city, laws, ("fitting-components", -5), ("helpers-in-the-rite", -5)])
    assert (cast.difficulty, cast.castable) == (10, True)
    assert (spells.spell(dabbler, False, []).difficulty, spells.spell(dabbler, False, []).castable) == (15, False)
    assert spells.spell(sheet("master-of-the-mystic-arts"), False, [city, laws]).castable
    assert not spells.spell(sheet(), True, []).castable
    for chosen in ([city, ("the-world", 40)], [(laws[0], 5)], [("a-wish", 0)]):
        with pytest.raises(BadInput):
            spells.spell(dabbler, True, chosen)
    with pytest.raises(BadInput, match="without magic"):
        spells.spell(load_genre("punching-nazis").start({}), True, [])


def test_a_character_file_carries_what_happened_at_the_table():
    made = creation(body=3) | {"name": "Kyle"}
    entries = [Entry(EntryKind.PLAY, 0, harm.suffering_data(ROME.start(made), Suffered(**wound(5)), [("body", "")]))]
    read = check_file(character_file(ROME, made, entries))
    assert ROME.view(read.sheet) == ROME.view(ROME.replay(made, entries))
    assert harm.knocked_out(read.sheet) == ["body"]
