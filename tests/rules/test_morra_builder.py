"""What the builder, the spend page and the ledger ask of the engine."""

from collections import Counter

import pytest

from rules import (
    BadInput,
    Entry,
    EntryKind,
    builtin_pack,
    character_file,
    check_file,
    codes,
    genre_from_pack,
    load_genre,
    merge_packs,
)
from rules.reversals import judge_reversal

ROME = load_genre("mystical-rome")
MERCHANT = {"genre": "mystical-rome", "archetype": "merchant", "faction": "liberti"}


def ledger(*events, creation=MERCHANT):
    entries = check_file(creation | {"history": list(events)}).entries
    return [Entry(entry.kind, entry.amount, entry.data, number) for number, entry in enumerate(entries)]


def spend(*basket):
    return {"spend": list(basket), "approved": True}


def by_name(offers):
    return {offer.name: offer for offer in offers}


def test_answers_to_the_steps_make_a_creation():
    answers = {"name": [" Livia "], "archetype": ["clergy"], "faction": ["gentes-maiores"], "skills.art": ["2"]}
    creation = ROME.builder.fill(
        {}, answers | {"skills.fix": ["0"], "call": ["love", "Find my twin"], "balance": ["99"]}
    )
    assert creation == {
        "genre": "mystical-rome",
        "budget": "prime-time",
        "name": "Livia",
        "archetype": "clergy",
        "faction": "gentes-maiores",
        "call": "Find my twin",
        "skills": {"art": 2},
    }
    fields = {field.key: field for step in ROME.builder.steps(creation) for field in step.fields}
    assert len(fields["house"].options) == 6
    assert (fields["attributes.heart"].most, fields["attributes.body"].most) == (3, 4)


def test_a_new_faction_drops_the_old_ones_house():
    creation = MERCHANT | {"faction": "gentes-maiores", "house": "fabii"}
    assert "house" not in ROME.builder.fill(creation, {"faction": ["slaves"], "house": ["fabii"]})


@pytest.mark.parametrize("typed", ["-1", "two", "1.5", "9" * 5000])
def test_a_rating_that_is_no_number_is_refused_by_name(typed):
    with pytest.raises(BadInput, match=r"^Art: must be a whole number"):
        ROME.builder.fill(MERCHANT, {"skills.art": [typed]})


def test_a_grant_asks_for_its_own_choices_in_place():
    pick = ROME.fill_purchase({"quality": "training-package-legionnaire"}, {"grants": ["specialized-training"]})
    assert "grants.specialized-training.skill" in [field.key for field in ROME.purchase_fields(pick)]
    answers = {"grants.specialized-training.skill": ["fix"], "grants.trivial-macguffin.points.fighting": ["1"]}
    pick = ROME.fill_purchase(pick, answers | {"grants": ["specialized-training"]})
    creation = MERCHANT | {"archetype": "legionnaire", "qualities": [pick]}
    assert ROME.judge_creation(creation).legal
    assert ROME.replay(creation).ratings["fix"] == 2
    swapped = ROME.fill_purchase(pick, answers | {"grants": ["special-attack"]})
    assert [grant["quality"] for grant in swapped["grants"]] == ["trivial-macguffin", "special-attack"]


def answered(pick):
    """The first option for each thing that must be chosen, until nothing more is asked."""
    for _ in range(3):
        fields = [each for each in ROME.purchase_fields(pick) if each.kind in ("choice", "choices") and not each.value]
        wanted = {each.key: each.least if each.kind == "choices" else 1 for each in fields}
        pick = ROME.fill_purchase(pick, {f.key: [o.id for o in f.options[: wanted[f.key]]] for f in fields})
    return pick


@pytest.mark.parametrize("archetype", [each.id for each in ROME.archetypes])
def test_every_open_offer_can_be_bought_at_its_price_and_no_locked_one_can(archetype):
    sheet = ROME.replay(ROME.new_creation({"archetype": archetype}, 3), [Entry(EntryKind.AWARD, 500)])
    for offer in ROME.offers(sheet):
        verdict = ROME.judge_spend(sheet, [answered(offer.purchase)], approved=True)
        if offer.locked:
            assert verdict.outcome == "refused", offer
        elif offer.purchase.get("quality") not in ("magic-dabbler", "literacy"):
            assert verdict.cost == offer.price
            assert set(codes(verdict.problems)) <= {"duplicate", "conflict"}, verdict.problems


def test_offers_show_discounts_locks_and_what_the_basket_leaves():
    sheet = ROME.replay(MERCHANT | {"skills": {"art": 2}}, [Entry(EntryKind.AWARD, 35)])
    offers = by_name(ROME.offers(sheet, [{"quality": "wealthy"}]))
    item = offers["Minor MacGuffin"]
    assert (item.price, item.list_price, item.affordable, offers["Healer"].affordable) == (10, 20, True, False)
    assert "Classical Education or Scholar would lift the limit" in offers["Art 2 → 3"].locked[0].message
    assert offers["Flight"].approvals
    assert not any("replacing" in name for name in offers)


def test_magic_dabbler_is_on_offer_though_it_needs_the_skill_that_needs_it():
    sheet = ROME.replay(MERCHANT)
    assert by_name(ROME.offers(sheet))["Magic Dabbler"].locked == ()
    assert by_name(ROME.offers(sheet, [{"quality": "magic-dabbler"}]))["Magic 0 → 1"].locked == ()


def test_offers_at_creation_know_the_faction():
    offers = by_name(ROME.builder.offers(MERCHANT))
    assert codes(offers["Plebeian"].locked) == ["conflict"]
    assert (offers["Lucky"].price, offers["Lucky"].field, offers["Flight"].approvals) == (5, "qualities", ())


def test_a_refusal_names_the_purchase_the_rule_and_the_way_out():
    verdict = ROME.judge_spend(ROME.replay(MERCHANT), [{"quality": "telepathy"}, {"quality": "luckey"}])
    assert [problem.message for problem in verdict.problems] == [
        'Mystical Rome has no Quality "luckey". Did you mean "lucky"?',
        "Telepathy needs Psychic. Add that too.",
    ]


def test_a_plan_shows_how_much_is_missing():
    assert ROME.judge_spend(ROME.replay(MERCHANT, [Entry(EntryKind.AWARD, 4)]), [{"quality": "clown"}]).missing == 6


def test_specializations_are_set_in_play_up_to_the_slots():
    sheet = ROME.replay(MERCHANT | {"specializations": {"heart": ["Sincere"]}})
    too_many = ROME.details_entry(sheet, {"specializations.body": ["Agile", "Beefy"]})
    assert codes(ROME.judge_entry(sheet, too_many)) == ["bad-choice"]
    ROME.apply(sheet, ROME.details_entry(sheet, {"specializations.body": ["Agile", ""]}))
    assert [row.specializations for row in ROME.view(sheet).attributes] == [("Agile",), ("Sincere",), (), ()]


def test_a_change_of_rules_never_changes_a_past_balance():
    entries = ledger({"award": 40}, spend({"raise": "crime"}, {"quality": "flight"}))
    changes = {"numbers": {"xp_per_level": 30}, "qualities": [{"id": "flight", "requires": {"qualities": ["lucky"]}}]}
    sheet = genre_from_pack(merge_packs(builtin_pack(ROME.id), changes)).replay(MERCHANT, entries)
    assert (sheet.balance, sheet.ratings["crime"], sheet.qualities) == (2, 1, ["flight"])


@pytest.mark.parametrize(
    ("first", "later", "expected"),
    [
        ({"quality": "psychic"}, {"quality": "telepathy"}, ["prerequisite"]),
        ({"raise": "crime"}, {"raise": "crime"}, ["prerequisite"]),
        ({"quality": "wealthy"}, {"quality": "minor-macguffin"}, ["prerequisite"]),
        ({"quality": "wealthy"}, {"quality": "midas-touch", "replaces": "wealthy"}, ["bad-choice"]),
        ({"quality": "psychic"}, {"raise": "crime"}, []),
    ],
)
def test_a_spend_cannot_be_reversed_while_a_later_one_depends_on_it(first, later, expected):
    entries = ledger({"award": 100}, spend(first), spend(later))
    assert codes(judge_reversal(ROME, MERCHANT, entries, 1)) == expected
    entries.append(Entry(EntryKind.REVERSAL, -entries[2].amount, {"reverses": 2}, 3))
    assert judge_reversal(ROME, MERCHANT, entries, 1) == ()
    assert ROME.replay(MERCHANT, entries).balance == sum(entry.amount for entry in entries)
    assert [codes(judge_reversal(ROME, MERCHANT, entries, each)) for each in (2, 3)] == [["unknown"], ["unknown"]]


def test_an_award_that_is_spent_cannot_be_reversed():
    entries = ledger({"award": 10}, {"award": 2}, spend({"quality": "clown"}))
    assert codes(judge_reversal(ROME, MERCHANT, entries, 0)) == ["insufficient"]
    assert judge_reversal(ROME, MERCHANT, entries, 1) == ()


def test_every_kind_of_entry_survives_export_and_import():
    creation = MERCHANT | {"kind": ROME.character_kinds[1].id}
    story = [{"grant": {"quality": "lucky"}}, {"grant": {"quality": "clown"}}, {"revoke": {"quality": "lucky"}}]
    rest = [{"budget": "blockbuster"}, {"assign": [{"raise": "fix"}]}, {"details": {"equipment": ["lyre"]}}]
    entries = ledger(*story, *rest, {"correction": -2}, {"episode": True}, creation=creation)
    entries.append(Entry(EntryKind.EPISODE, 1))
    sheet = ROME.replay(creation, entries)
    assert (sheet.balance, sheet.qualities, sheet.ratings["fix"]) == (28, ["clown"], 1)
    assert ROME.view(check_file(character_file(ROME, creation, entries)).sheet) == ROME.view(sheet)


def test_suggestions_are_repeatable_varied_and_true_to_the_archetype():
    seat = {"archetype": "gladiator", "faction": "slaves"}
    assert ROME.new_creation(seat, 7) == ROME.new_creation(seat, 7)
    creations = [ROME.new_creation(seat, seed) for seed in range(60)]
    assert len({tuple(ROME.replay(each).qualities) for each in creations}) > 40
    assert sum((Counter(each["skills"]) for each in creations), Counter()).most_common(1)[0][0] == "fighting"


def test_a_suggestion_adds_what_the_choices_so_far_need():
    creation = ROME.new_creation(MERCHANT | {"skills": {"science": 4}}, 1)
    assert creation["skills"]["science"] >= 4
    creation = ROME.new_creation({"faction": "plebeians", "qualities": [{"quality": "initiate"}]}, 1)
    assert creation["archetype"] == "clergy"
    assert {"initiate", "plebeian"} <= set(ROME.replay(creation).qualities)


def test_a_suggested_education_keeps_its_latin():
    creation = ROME.new_creation(MERCHANT | {"qualities": [{"quality": "classical-education"}]}, 1)
    assert creation["qualities"][0] == {"quality": "classical-education"}


def test_a_faction_that_the_budget_cannot_buy_is_refused_with_the_reason():
    with pytest.raises(BadInput, match="cannot buy"):
        ROME.new_creation({"faction": "gentes-maiores", "budget": "indie"}, 1)


def test_names_suit_the_house_and_pronouns_and_never_repeat():
    creation = {"faction": "gentes-maiores", "house": "aemilii"}
    assert "Aemilia" in ROME.suggest_name(creation, 1, "she/her")
    assert "Aemilius" in ROME.suggest_name(creation, 1, "He / they")
    taken = set()
    for _ in range(80):
        taken.add(ROME.suggest_name(creation, 1, "they/them", taken))
    assert len(taken) == 80


def test_the_reference_has_every_quality_and_leaves_out_magic_that_is_off():
    sections = {section.id: section for section in ROME.reference()}
    assert len(sections["qualities"].entries) == 131
    sorcerer = next(entry for entry in sections["qualities"].entries if entry.id == "sorcerer")
    assert {fact.label: fact.value for fact in sorcerer.facts}["Needs"] == "Magic Dabbler and Magic 3"
    assert "schools" in sections
    assert "schools" not in [section.id for section in load_genre("punching-nazis").reference()]
