import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import BadInput, Entry, EntryKind, VerdictOutcome, character_file, check_file, load_genre

GENRE = load_genre("roman-senators")
PACK = GENRE.pack

skills = st.sampled_from([*PACK.skill, "sailing"])
purchases = st.one_of(
    st.fixed_dictionaries({"raise": st.sampled_from([*PACK.traits, "sailing"])}),
    st.fixed_dictionaries({"talent": st.sampled_from([*PACK.talent, "flight"])}),
    st.fixed_dictionaries({"talent": st.just("skill-mastery"), "skill": skills}),
)
half_made = st.fixed_dictionaries(
    {},
    optional={
        "archetype": st.sampled_from([each.id for each in PACK.archetypes]),
        "faction": st.sampled_from([each.id for each in PACK.factions]),
        "backstory": st.lists(st.sampled_from([*PACK.event, "pirate"]), max_size=5),
        "skills": st.dictionaries(skills, st.integers(0, 6), max_size=3),
        "talent": purchases,
        "rehearsal": st.lists(purchases, max_size=3),
        "goals": st.lists(st.text(max_size=3), max_size=5),
        "strengths": st.dictionaries(st.sampled_from(["honor", "law"]), st.text(max_size=3)),
    },
)
words = st.sampled_from(
    [
        "raise",
        "talent",
        "skill",
        "spend",
        "award",
        "episode",
        "montage",
        "grant",
        "revoke",
        "details",
        "flaw",
        "law",
        "heir",
    ]
)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=6,
)
fields = st.sampled_from(
    ["name", "faction", "house", "kind", "backstory", "skills", "talent", "rehearsal", "goals", "history"]
)


@pytest.mark.slow
@settings(max_examples=150)
@given(half_made, st.integers(0, 999))
def test_a_suggestion_is_always_legal_complete_and_stable(partial, seed):
    star = GENRE.new_creation(partial, seed)
    verdict = GENRE.judge_creation(star)
    assert (verdict.problems, verdict.warnings) == ((), ())
    assert star["name"]
    assert GENRE.new_creation(partial, seed) == star
    assert GENRE.new_creation(star, seed + 1) == star


@settings(max_examples=60)
@given(st.integers(0, 999), st.lists(st.none() | st.lists(purchases, min_size=1, max_size=2), min_size=4, max_size=14))
def test_judging_changes_nothing_and_the_ledger_replays_to_the_sheet(seed, history):
    star = GENRE.new_creation({}, seed)
    entries = [Entry(EntryKind.EPISODE, 5)]
    sheet = GENRE.replay(star, entries)
    for basket in history:
        if basket is None:
            entries.append(Entry(EntryKind.EPISODE, 5))
            GENRE.apply(sheet, entries[-1])
            continue
        before = GENRE.view(sheet)
        verdict = GENRE.judge_spend(sheet, basket, "A montage.")
        assert GENRE.view(sheet) == before
        if verdict.outcome is VerdictOutcome.APPLIED:
            sheet = verdict.after
            entries.append(verdict.entry)
    assert GENRE.replay(star, entries) == sheet
    assert sheet.balance == sum(entry.amount for entry in entries) >= 0
    assert max(sheet.ratings.values()) <= 5
    assert check_file(json.dumps(character_file(GENRE, star, entries))).sheet == sheet


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(0, 8))
def test_an_offer_is_open_exactly_when_buying_it_would_work(seed, balance):
    sheet = GENRE.replay(GENRE.new_creation({}, seed), [Entry(EntryKind.AWARD, balance)])
    for offer in GENRE.offers(sheet):
        ways = [{"skill": option.id} for field in GENRE.purchase_fields(offer.purchase) for option in field.options]
        verdicts = [GENRE.judge_spend(sheet, [offer.purchase | way], "A montage.") for way in ways or [{}]]
        assert any(not each.problems for each in verdicts) == (offer.affordable and not offer.locked)


@settings(max_examples=300)
@given(
    st.dictionaries(fields, any_json, max_size=2), st.lists(st.dictionaries(words, any_json, max_size=1), max_size=1)
)
def test_any_json_gives_a_result_or_a_clean_refusal(junk, history):
    character = {"genre": GENRE.id, "backstory": ["orphan", "greek-tutor", "poetry", "advocate"], "history": history}
    try:
        result = check_file(json.dumps(character | junk)).to_json()
    except BadInput as refusal:
        result = {"legal": False, "messages": [refusal.cause]}
    assert result["legal"] == (not result["messages"])
    assert all(result["messages"])
