import copy
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules import BadInput, Entry, EntryKind, character_file, check_file, codes, load_genre

ROME, WAR = load_genre("mystical-rome"), load_genre("punching-nazis")
# Those that meet one another: grants, upgrades, discounts, conflicts and prerequisites.
TANGLED = (  # noqa: SIM905
    "enhanced indomitable demigod trivial-macguffin minor-macguffin major-macguffin epic-macguffin wealthy midas-touch "
    "working-class super-science psychic telepathy magic-dabbler sorcerer literacy classical-education scholar "
    "plebeian minor-patrician-family battle-form specialized-training talented immortal fast-healing "
    "regeneration assistant sidekick attractive face-in-the-crowd soothsayer-academy noxii no-fear laser-eyes"
).split()
TRAITS = ["body", "mind", "art", "crime", "magic", "hacking"]

genres = st.sampled_from([ROME, WAR])
seeds = st.integers(0, 10**6)
points = st.dictionaries(st.sampled_from(TRAITS), st.integers(0, 6), max_size=3)
choices = {
    "skill": st.sampled_from(["art", "crime", "magic"]),
    "attribute": st.sampled_from(["body", "mind"]),
    "label": st.sampled_from(["Latin", "ring", "RING"]),
    "points": points,
    "replaces": st.sampled_from(TANGLED),
    "battle_form": st.booleans(),
}
plain_picks = st.fixed_dictionaries({"quality": st.sampled_from(TANGLED)})
odd_picks = st.fixed_dictionaries(
    {"quality": st.sampled_from(TANGLED)}, optional=choices | {"grants": st.lists(plain_picks, max_size=2)}
)
sound_picks = st.sampled_from(
    [
        {"quality": "enhanced", "attribute": "body"},
        {"quality": "enhanced", "attribute": "mind"},
        {"quality": "indomitable", "points": {"mind": 5}, "replaces": "enhanced"},
        {"quality": "demigod", "points": {"soul": 5}, "replaces": "enhanced"},
        {"quality": "trivial-macguffin", "label": "Awl"},
        {"quality": "minor-macguffin", "replaces": "trivial-macguffin"},
        {"quality": "minor-macguffin", "label": "Awl", "replaces": "trivial-macguffin"},
        {"quality": "major-macguffin", "grants": [{"quality": "training-package", "points": {"art": 7}}]},
        {"quality": "major-macguffin", "grants": [{"quality": "training-package", "points": {"crime": 7}}]},
        {"quality": "epic-macguffin", "replaces": "major-macguffin"},
        {"quality": "midas-touch", "replaces": "wealthy"},
    ]
)
picks = st.one_of(plain_picks, sound_picks, odd_picks)
raises = st.fixed_dictionaries({"raise": st.sampled_from(TRAITS)})
baskets = st.lists(st.one_of(raises, plain_picks, sound_picks, odd_picks, st.just({"buy_off": "Limp"})), max_size=4)
pasts = st.lists(st.lists(st.one_of(raises, plain_picks, sound_picks), min_size=1, max_size=2), max_size=8)
LIMP = Entry(EntryKind.FLAW, 0, {"flaw": "Limp", "attribute": "body", "points": 2})


def possible(creation):
    """The great houses' birth Quality is above the Indie ceiling."""
    return (creation.get("faction"), creation.get("budget")) != ("gentes-maiores", "indie")


def played(genre, seed, past):
    """A creation, its ledger, and the sheet as the verdicts left it."""
    creation = genre.new_creation({}, seed)
    ledger = [Entry(EntryKind.AWARD, 400), LIMP]
    sheet = genre.replay(creation, ledger)
    for basket in past:
        verdict = genre.judge_spend(sheet, basket, approved=True)
        if verdict.outcome == "applied":
            ledger.append(verdict.entry)
            sheet = verdict.after
    return creation, ledger, sheet


@given(genres, seeds, pasts, baskets)
def test_judging_a_spend_changes_nothing_and_a_refused_one_leaves_no_trace(genre, seed, past, basket):
    creation, ledger, sheet = played(genre, seed, past)
    before, sent = genre.view(sheet), copy.deepcopy(basket)
    verdict = genre.judge_spend(sheet, basket)
    assert (genre.view(sheet), basket) == (before, sent)
    file = character_file(genre, creation, ledger)
    file["history"].append({"spend": basket})
    if verdict.outcome != "applied":
        assert genre.view(check_file(file).sheet) == before


@settings(max_examples=100)
@given(genres, seeds, pasts, baskets, st.randoms(use_true_random=False))
def test_the_order_of_a_basket_never_matters(genre, seed, past, basket, random):
    *_, sheet = played(genre, seed, past)
    one, other = (genre.judge_spend(sheet, each) for each in (basket, random.sample(basket, len(basket))))
    assert (one.outcome, one.cost, codes(one.problems)) == (other.outcome, other.cost, codes(other.problems))
    assert genre.view(one.after) == genre.view(other.after)


@given(genres, seeds, pasts)
def test_replaying_a_stored_ledger_gives_the_sheet_and_so_does_its_file(genre, seed, past):
    creation, ledger, sheet = played(genre, seed, past)
    stored = [Entry(entry.kind, entry.amount, json.loads(json.dumps(entry.data))) for entry in ledger]
    assert genre.view(genre.replay(creation, stored)) == genre.view(sheet)
    assert sheet.balance == sum(entry.amount for entry in ledger) >= 0
    assert genre.view(check_file(json.dumps(character_file(genre, creation, ledger))).sheet) == genre.view(sheet)


@pytest.mark.slow
@pytest.mark.parametrize("genre", [ROME, WAR], ids=lambda genre: genre.id)
def test_a_suggestion_for_any_seat_and_budget_is_legal_and_complete(genre):
    for archetype in genre.archetypes:
        for faction in genre.factions:
            for budget in genre.budgets:
                seat = {"archetype": archetype.id, "faction": faction.id, "budget": budget.id}
                if not possible(seat):
                    continue
                creation = genre.new_creation(seat, str(seat))
                verdict = genre.judge_creation(creation)
                assert (verdict.problems, verdict.warnings) == ((), ()), creation
                assert seat.items() <= creation.items()


halves = st.fixed_dictionaries(
    {},
    optional={
        "archetype": st.sampled_from(["soothsayer", "criminal", "medic", "nobody"]),
        "faction": st.sampled_from(["gentes-maiores", "slaves", "collegia", "french-resistance"]),
        "budget": st.sampled_from(["indie", "blockbuster", "lavish"]),
        "house": st.sampled_from(["brutii", "fabii", "Fictii"]),
        "attributes": points,
        "skills": points,
        "qualities": st.lists(picks, max_size=4),
        "specializations": st.dictionaries(st.sampled_from(TRAITS), st.lists(st.sampled_from(["", "a", "b"]))),
    },
)


@pytest.mark.slow
@settings(max_examples=150)
@given(genres, halves.filter(possible), seeds)
def test_a_suggestion_from_any_half_made_sheet_is_legal_and_complete(genre, half, seed):
    verdict = genre.judge_creation(genre.new_creation(half, seed))
    assert (verdict.problems, verdict.warnings) == ((), ())


@given(genres, seeds, seeds, st.sets(st.sampled_from(["attributes", "skills", "call", "specializations", "equipment"])))
def test_a_suggestion_keeps_all_that_was_chosen(genre, seed, other_seed, dropped):
    half = {key: value for key, value in genre.new_creation({}, seed).items() if key not in dropped}
    whole = genre.new_creation(half, other_seed)
    if dropped & {"attributes", "skills"}:
        half.pop("specializations", None)
    assert {key: whole[key] for key in half} == half


KEYS = [*choices, "quality", "grants", "raise", "buy_off", "award", "episode", "spend", "flaw", "approved", "montage"]
KEYS += ["assign", "budget", "grant", "revoke", "details", "correction", "body", "crime"]
FIELDS = ["name", "kind", "house", "budget", "attributes", "skills", "qualities", "history", "specializations"]
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(TANGLED + TRAITS)
anything = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner), max_leaves=8
)
events = st.lists(st.dictionaries(st.sampled_from(KEYS), anything, min_size=1, max_size=2), max_size=2)
SOUND = {"genre": "mystical-rome", "archetype": "merchant", "faction": "liberti"}
almost_characters = st.one_of(
    anything,
    st.dictionaries(st.sampled_from([*FIELDS, *SOUND]), anything, max_size=2).map(SOUND.__or__),
    events.map(lambda history: SOUND | {"history": history}),
    events.map(lambda basket: SOUND | {"history": [{"spend": basket}]}),
)


@pytest.mark.slow
@settings(max_examples=150)
@given(almost_characters)
@example(SOUND | {"name": "\ud800", "\ud800": 1})
@example(SOUND | {"skills": {"crime": 10**9}, "specializations": {"crime": ["x"]}})
def test_any_json_gives_a_result_or_a_clean_refusal(value):
    try:
        result = check_file(json.dumps(value)).to_json()
    except BadInput as error:
        result = {"legal": False, "problems": [str(error).encode()]}
    assert result["legal"] == (result["problems"] == [])
