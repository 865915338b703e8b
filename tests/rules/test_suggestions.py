"""A suggested character can be played as printed, and keeps within its player's limits."""

import itertools
import json
import zipfile
from pathlib import Path
from random import Random

import pytest

import rules
from rules.morra.spells import schools_known

ROME, WAR, SENATE = map(rules.load_genre, ("mystical-rome", "punching-nazis", "roman-senators"))
RICH = {"wealthy", "midas-touch", "wealth-beyond-measure"}
# Written out, so that the packs are checked and not just read back.
CONTENT = {
    "attractive": {"romance": 2},
    "love": {"romance": 2},
    "win-the-object-of-your-affection": {"romance": 2},
    "Alluring": {"romance": 2},
    "hedonist": {"drugs": 2, "sexual-content": 1},
    "crude": {"profanity": 2},
    "verginia": {"slavery": 1},
    "siccia": {"slavery": 1},
    "Marry into a rival's family": {"romance": 2},
}
LEANS_ON = {"healer": "medicine", "stunt-driver": "transport", "trick-shot": "firearms", "magic-dabbler": "magic"}
ITEM_HELPS_WITH = {
    "god-of-the-arena": {"fighting"},
    "training-package-legionnaire": {"fighting", "firearms"},
    "touched-by-the-muses": {"art", "technology"},
    "pet-bird": {"transport"},
    "medical-bag": {"medicine"},
}


def first_release(genre_id):
    with zipfile.ZipFile(Path(__file__).parents[1] / "migrations" / "release" / "backup.zip") as backup:
        rows = map(json.loads, backup.read("tables/pack.jsonl").splitlines())
    values = (json.loads(each) if str(each).startswith('{"') else each for row in rows for each in row)
    return rules.genre_from_pack(next(each for each in values if isinstance(each, dict) and each["id"] == genre_id))


def suggestions(genre, rounds):
    """For every faction and Archetype, each with limits of its own."""
    dice = Random(genre.id)
    for faction, archetype, seed in itertools.product(genre.factions, genre.archetypes, range(rounds)):
        limits = {each.id: dice.randrange(4) for each in genre.ingredients if dice.random() < 0.9}
        seat = {"faction": faction.id, "archetype": archetype.id}
        yield genre.new_creation(seat, f"{seat}{seed}", limits), limits


def given(genre, creation):
    words = (name for names in creation.get("specializations", {}).values() for name in names)
    chosen = (creation.get(key) for key in ("call", "quirk", "trope", "house"))
    return {*genre.start(creation).qualities, *chosen, *words, *creation.get("goals", ())}


def past(genre, creation, limits):
    topics = {each: CONTENT[each] for each in given(genre, creation) & CONTENT.keys()}
    return {each for each, content in topics.items() if any(n > limits.get(topic, 0) for topic, n in content.items())}


def assert_playable(genre, creation):
    verdict, sheet = genre.judge_creation(creation), genre.start(creation)
    held, ratings = set(sheet.qualities), sheet.ratings
    assert (verdict.problems, verdict.warnings) == ((), ())
    assert not [each for each in verdict.for_director if "of the player's own" in each]
    if creation["archetype"] == "pilot":
        assert ratings["transport"] >= 3
    if creation["archetype"] == "soothsayer":
        assert "magic-dabbler" in held
    assert len(schools_known(sheet)) == (3 if "magic-dabbler" in held else 0)
    assert not (creation["faction"] == "slaves" and held & RICH)
    assert "literacy" in held or "magistrate" not in held
    assert all(skill in ratings for quality, skill in LEANS_ON.items() if quality in held)
    names = [item.name.casefold() for item in genre.view(sheet).items]
    assert len(set(names)) == len(names)
    for holding in sheet.held:
        assert holding.wild_cards.keys() <= ratings.keys()
        if holding.quality.id == "talented":
            assert holding.chosen in sheet.slots()
        if holding.is_item:
            assert "MacGuffin" not in holding.label
            assert holding.pick.item_skill in holding.wild_cards
            assert holding.pick.item_skill in ITEM_HELPS_WITH.get(holding.parent and holding.parent.quality.id, ratings)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "rounds"),
    [(ROME, 6), (WAR, 3), (first_release("mystical-rome"), 3), (first_release("punching-nazis"), 1)],
    ids=["rome", "war", "rome-as-first-stored", "war-as-first-stored"],
)
def test_every_seat_gets_a_character_that_can_be_played_as_printed_within_the_limits(genre, rounds):
    seen = set()
    for creation, limits in suggestions(genre, rounds):
        companions = genre.suggester.suggest_companions(creation, 1, limits)
        assert {each["kind"] for each in companions} == {"assistant", "sidekick"} & given(genre, creation)
        for each in (creation, *companions):
            assert_playable(genre, each)
            assert past(genre, each, limits) == set()
            assert genre.suggester.cut_to_limits(each, limits) is None
        seen |= given(genre, creation)
    assert seen >= {"assistant", "major-macguffin", "Alluring"}


@pytest.mark.slow
def test_each_thing_with_content_does_go_to_players_who_allow_it():
    fine, seen = dict.fromkeys(("romance", "drugs", "sexual-content", "profanity", "slavery"), 2), set()
    for seed in range(150):
        seen |= given(ROME, ROME.new_creation({"faction": "gentes-minores", "archetype": "gladiator"}, seed, fine))
    seen |= {goal for seed in range(10) for goal in SENATE.new_creation({}, seed, fine)["goals"]}
    assert seen >= CONTENT.keys()


@pytest.mark.parametrize("genre", [SENATE, first_release("roman-senators")], ids=["today", "as-first-stored"])
def test_every_seat_gets_a_whole_star_within_the_limits(genre):
    for creation, limits in suggestions(genre, 3):
        verdict = genre.judge_creation(creation)
        assert (verdict.problems, verdict.warnings, past(genre, creation, limits)) == ((), (), set())


@pytest.mark.slow
@pytest.mark.parametrize("genre", [ROME, WAR, SENATE], ids=lambda genre: genre.id)
def test_tighter_limits_replace_what_goes_past_them_and_keep_the_rest(genre):
    replaced = 0
    for creation, _limits in suggestions(genre, 2):
        if cut := genre.suggester.cut_to_limits(creation, {}):
            after = genre.new_creation(cut, 1, {})
            replaced += bool(past(genre, creation, {}))
            assert (genre.judge_creation(after).problems, past(genre, after, {})) == ((), set())
            for key in ("name", "faction", "archetype", "attributes", "skills", "backstory"):
                assert after.get(key) == creation.get(key)
    assert replaced


def test_what_a_player_chose_stays_whatever_their_limits():
    chosen = {"faction": "slaves", "call": "love", "qualities": [{"quality": "attractive"}, {"quality": "wealthy"}]}
    assert given(ROME, ROME.new_creation(chosen, 1, {})) >= {"love", "attractive", "wealthy"}


def test_a_seat_left_open_is_filled_within_the_limits():
    drawn = [{ROME.new_creation({}, seed, limits)["faction"] for seed in range(80)} for limits in ({}, {"slavery": 3})]
    assert ["slaves" in each for each in drawn] == [False, True]


def test_a_writers_character_gets_numbers_and_no_story():
    for archetype in ROME.archetypes:
        creation = ROME.new_creation({"faction": "gentes-maiores", "archetype": archetype.id}, 1, story=False)
        assert ROME.judge_creation(creation).legal
        assert not creation.keys() & {"house", "call", "quirk", "trope"}
        assert "answers" not in json.dumps(creation)
        assert ROME.suggester.suggest_companions(creation, 1) == []
    assert "goals" not in SENATE.new_creation({}, 1, story=False)


def test_a_director_can_rule_that_a_quality_has_no_content():
    pack = rules.builtin_pack("mystical-rome")
    del next(each for each in pack["qualities"] if each["id"] == "attractive")["content"]
    creation = ROME.new_creation({"faction": "liberti", "qualities": [{"quality": "attractive"}]}, 1, {})
    assert ROME.suggester.cut_to_limits(creation, {}) is not None
    assert rules.genre_from_pack(pack).suggester.cut_to_limits(creation, {}) is None
