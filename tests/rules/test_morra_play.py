import pytest

import rules
from rules import BadInput, Entry, EntryKind
from rules.morra import harm, spells, table
from rules.morra.defences import defence_against
from rules.odds import total

ROME, WAR = rules.load_genre("mystical-rome"), rules.load_genre("punching-nazis")
COVEN = rules.genre_from_pack(
    rules.merge_packs(rules.builtin_pack(WAR.id), {"switches": [{"id": "magic", "enabled": True}]})
)
SMALL = ("yourself-or-one-small-object", 3)


def sheet(*qualities, genre=ROME):
    """Every Attribute is 1, with a Script Armor of 4."""
    return genre.start({"qualities": [{"quality": each} if isinstance(each, str) else each for each in qualities]})


def hurt(who, name, points, attribute="body"):
    ROME.apply(who, Entry(EntryKind.PLAY, 0, {"suffer": {"name": name, "attribute": attribute, "points": points}}))
    return who


def test_backlash_doubles_what_a_casters_failed_spell_costs():
    law = spells.backlash_on(sheet("magic-dabbler"), "magic")
    costs = [table.resolve(0, 10, dice, law.failure_factor).consequences for dice in ([5, 5], [2, 3], [1, 1])]
    assert costs == [0, 2, 4]
    assert (spells.backlash_on(sheet("magic-dabbler"), "art"), spells.backlash_on(sheet(), "magic")) == (None, None)


def test_a_spell_cannot_be_cast_until_it_has_a_scope():
    caster, prepared = sheet("magic-dabbler"), ("fitting-components", -5)
    assert not spells.spell(caster, True, [prepared]).castable
    assert spells.spell(caster, True, [prepared, SMALL]).castable


def test_every_two_who_join_a_wartime_spell_take_one_off_and_rome_has_no_such_rule():
    witch = sheet("magic-dabbler", genre=COVEN)
    assert [spells.spell(witch, True, [SMALL], joined).difficulty for joined in (0, 1, 2, 5, 16)] == [
        18,
        18,
        17,
        16,
        10,
    ]
    assert spells.spell(sheet("magic-dabbler"), True, [SMALL], 16).difficulty == 13


def test_psychic_training_and_an_avatar_add_to_script_armor_and_the_sheet_says_so():
    guarded = sheet("psychic-training", "avatar")
    assert [total(defence_against(guarded, each)) for each in ("body", "heart", "mind", "soul")] == [4, 7, 12, 12]
    assert "An attack on Heart must reach 7: Script Armor 4 and Psychic Training 3." in ROME.view(guarded).notes


def test_lightning_speed_is_no_defence_against_another_who_has_it():
    quick = sheet("lightning-speed")
    assert [total(defence_against(quick, "body", attacker)) for attacker in (sheet(), quick)] == [9, 4]


@pytest.mark.parametrize(
    ("flaw", "pick", "outcome"),
    [
        ({"condition": "wound"}, {"quality": "enhanced", "attribute": "body"}, "needs-approval"),
        ({"condition": "wound"}, {"quality": "enhanced", "attribute": "mind"}, "applied"),
        ({"condition": "wound"}, {"quality": "regeneration"}, "needs-approval"),
        ({"condition": "taboo"}, {"quality": "regeneration"}, "applied"),
        ({"condition": "trigger", "attribute": "soul"}, {"quality": "no-fear"}, "needs-approval"),
        (
            {"condition": "trigger"},
            {"quality": "major-macguffin", "grants": [{"quality": "no-fear"}]},
            "needs-approval",
        ),
        ({}, {"quality": "regeneration"}, "applied"),
    ],
)
def test_a_quality_that_would_weaken_a_flaw_waits_for_the_director(flaw, pick, outcome):
    history = [{"award": 99}, {"flaw": "Limp", "attribute": "body", "points": 2} | flaw, {"spend": [pick]}]
    pilot = {"genre": WAR.id, "archetype": "pilot", "faction": "civilian-spies-and-saboteurs", "history": history}
    [spend] = rules.check_file(pilot).spends
    assert (spend.outcome, any("Limp" in each for each in spend.approvals)) == (outcome, outcome != "applied")


def test_a_consequence_made_a_flaw_keeps_its_condition():
    who = hurt(sheet(), "Gored", 1)
    ROME.apply(who, Entry(EntryKind.PLAY, 0, {"convert": {"name": "Gored", "flaw": "Limp"}}))
    assert ROME.judge_spend(who, [{"quality": "quick-reflexes"}]).approvals


def test_the_director_is_shown_a_new_characters_metahuman_qualities_unless_their_calling_explains_them():
    def shown(archetype, *picks):
        verdict = ROME.judge_creation({"archetype": archetype, "faction": "collegia", "qualities": list(picks)})
        assert verdict.legal
        return [each.partition(" needs")[0] for each in verdict.for_director if "metahuman" in each]

    flight = {"quality": "flight"}
    assert shown("merchant", flight, {"quality": "clown"}) == ["Flight"]
    assert shown("soothsayer", flight, {"quality": "soothsayer-academy"}) == []
    gift = {"quality": "touched-by-the-muses", "grants": [{"quality": "major-macguffin", "grants": [flight]}]}
    assert shown("artisan", gift) == ["Flight, from Major MacGuffin,"]


def test_only_a_consequence_that_knocks_out_is_shared_and_no_more_than_it_has():
    who = hurt(hurt(sheet(), "Gored", 3), "Snubbed", 1, "heart")
    assert harm.shared_out(who, "gored", 1, 3).model_dump(exclude_defaults=True) == {
        "name": "Collateral: Gored",
        "attribute": "body",
        "points": 1,
    }
    for name, points, cause in (("Gored", 2, "4 cannot be"), ("Snubbed", 1, "Knocks"), ("Other", 1, "no Consequence")):
        with pytest.raises(BadInput, match=cause):
            harm.shared_out(who, name, points, 2)


def test_tough_as_a_diamond_starts_the_next_act_one_short_of_its_rating():
    diamond = ROME.start(
        {"attributes": {"body": 4}, "qualities": [{"quality": "tough-as-a-diamond", "attribute": "body"}]}
    )
    assert list(harm.shed_after_act(hurt(diamond, "Cut", 5))) == []
    assert [each[1:] for each in harm.shed_after_act(hurt(diamond, "Blast", 9))] == [("Blast", 9), ("Cut", 1)]
