import pytest

from rules import BadInput, Entry, EntryKind, builtin_pack, check_file, codes, genre_from_pack, load_genre
from rules.reversals import judge_reversal

GENRE = load_genre("roman-senators")
# Charisma 5, Honor 2, Income 1, Influence 2; Rhetoric 2, Tactics 1, Languages 1, Leadership 1.
STAR = {"genre": "roman-senators", "backstory": ["orphan", "greek-tutor", "poetry", "advocate"]}
EPISODE = {"episode": True}
RECALL, CLIENTS = {"talent": "perfect-recall"}, {"talent": "loyal-clients"}


def up(trait):
    return {"raise": trait}


def mastery(skill):
    return {"talent": "skill-mastery", "skill": skill}


def spend(*basket, montage="Long nights."):
    return {"spend": list(basket), "montage": montage}


def judged(**fields):
    return check_file(STAR | fields).to_json()


def outcomes(*history, **fields):
    return [each.get("problems", each.get("cost")) for each in judged(history=list(history), **fields)["spends"]]


@pytest.mark.parametrize(
    ("event", "stage", "bonuses"),
    [
        ("orphan", "childhood", {"honor": 1, "tactics": 1}),
        ("heir", "childhood", {"income": 1, "investing": 1}),
        ("greek-tutor", "education", {"charisma": 1, "languages": 1}),
        ("forum-apprentice", "education", {"influence": 1, "rhetoric": 1}),
        ("poetry", "passion", {"charisma": 1, "rhetoric": 1}),
        ("chariot-racing", "passion", {"income": 1, "tactics": 1}),
        ("advocate", "career", {"charisma": 2, "influence": 1, "rhetoric": 1, "leadership": 1}),
        ("general", "career", {"honor": 2, "influence": 1, "tactics": 1, "leadership": 1}),
    ],
)
def test_backstory_events_give_their_points(event, stage, bonuses):
    assert (GENRE.pack.event[event].stage, GENRE.pack.event[event].bonuses) == (stage, bonuses)
    assert len(GENRE.pack.events_of(stage)) >= 5


def test_the_pack_has_all_that_a_weekend_needs():
    assert [each.id for each in GENRE.pack.attributes] == ["charisma", "honor", "income", "influence"]
    assert 10 <= len(GENRE.pack.skills) <= 15
    assert len(GENRE.archetypes) >= 4
    assert all(len(faction.briefing.split("\n\n")) == 3 for faction in GENRE.factions)
    assert 200 < sum(len(passage.text.split()) for passage in GENRE.quick_reference) <= 450
    assert GENRE.seat_content("legions-friends", "commander") == {"violence": 2}


@pytest.mark.parametrize(
    ("fields", "problems"),
    [
        ({}, []),
        ({"backstory": ["advocate", "poetry", "orphan", "greek-tutor"]}, []),
        ({"backstory": None}, ["bad-choice"]),
        ({"backstory": ["orphan", "greek-tutor", "poetry"]}, ["bad-choice"]),
        ({"backstory": [*STAR["backstory"], "heir"]}, ["bad-choice"]),
        ({"backstory": ["orphan", "greek-tutor", "poetry", "pirate"]}, ["unknown"]),
        ({"backstory": ["orphan", "heir", "poetry", "pirate"]}, ["bad-choice", "unknown"]),
        ({"skills": {"tactics": 4}}, []),
        ({"skills": {"tactics": 4, "law": 1}}, ["over-budget"]),
        ({"skills": {"rhetoric": 4}}, ["above-cap"]),
        ({"skills": {"rhetoric": 5}}, ["above-cap", "over-budget"]),
        ({"skills": {"honor": 1}}, ["unknown"]),
        ({"rehearsal": [up("charisma")]}, ["above-cap"]),
        ({"rehearsal": [up("honor"), up("law")]}, ["over-budget"]),
        ({"rehearsal": [up("law"), up("law")]}, []),
        ({"rehearsal": [up("sailing")]}, ["unknown"]),
        ({"talent": RECALL, "rehearsal": [CLIENTS]}, []),
        ({"talent": RECALL, "rehearsal": [RECALL]}, ["duplicate"]),
        ({"talent": up("law")}, ["bad-choice"]),
        ({"talent": {"talent": "flight"}}, ["unknown"]),
        ({"talent": {"talent": "skill-mastery"}}, ["bad-choice"]),
        ({"talent": mastery("charisma")}, ["bad-choice"]),
        ({"talent": RECALL | {"skill": "law"}}, ["bad-choice"]),
        ({"talent": mastery("rhetoric"), "rehearsal": [up("rhetoric")]}, []),
        (
            {"skills": {"rhetoric": 1}, "talent": mastery("rhetoric"), "rehearsal": [mastery("rhetoric")]},
            ["prerequisite"],
        ),
        ({"skills": {"rhetoric": 2}, "talent": mastery("rhetoric"), "rehearsal": [mastery("rhetoric")]}, []),
        ({"skills": {"rhetoric": 1, "law": 3}, "talent": mastery("rhetoric"), "rehearsal": [mastery("law")]}, []),
        ({"talent": {"talent": "deep-purse"}}, ["prerequisite"]),
        ({"talent": {"talent": "self-made"}, "rehearsal": [{"talent": "ancestral-masks"}]}, ["conflict"]),
        ({"goals": ["a", "b", "c", " "]}, []),
        ({"goals": ["a", "b", "c", "d"]}, ["bad-choice"]),
        ({"strengths": {"law": "Sharp"}}, ["unknown"]),
        ({"archetype": "gladiator", "faction": None}, []),
    ],
)
def test_creation_lists_every_rule_that_is_broken(fields, problems):
    result = judged(**fields)
    assert (result["legal"], result["problems"]) == (not problems, problems)


def test_an_unfinished_star_is_warned_and_its_rehearsal_points_are_lost():
    result = judged()
    assert result["balance"] == 0
    for missing in ("Skill points", "free Talent", "Rehearsal Points", "strength", "weakness", "description", "goal"):
        assert any(missing in warning for warning in result["warnings"]), missing


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ([EPISODE, spend(up("law")), EPISODE, spend(up("honor")), EPISODE, spend(RECALL)], [2, 5, 3]),
        ([spend(up("law"))], [["insufficient"]]),
        ([EPISODE, spend(up("honor"), up("law"))], [["episode-limit", "insufficient"]]),
        ([EPISODE, EPISODE, spend(up("honor"), up("law"))], [["episode-limit"]]),
        ([{"award": 20}, spend(up("honor")), {"award": 5}, spend(up("law"))], [5, ["episode-limit"]]),
        ([EPISODE, spend(up("law"), RECALL)], [5]),
        ([EPISODE, spend(up("law"), up("law"))], [["twice-in-a-row"]]),
        ([EPISODE, spend(RECALL), EPISODE, spend(CLIENTS), spend(up("law"), CLIENTS)], [3, ["twice-in-a-row"], 5]),
        (
            [EPISODE, spend(up("law")), spend(up("arms"), montage=""), spend(up("law"))],
            [2, ["montage"], ["twice-in-a-row"]],
        ),
        ([EPISODE, spend(up("honor"), montage=" \n"), spend(up("honor"))], [["montage"], 5]),
        ([EPISODE, spend(up("charisma"))], [["above-cap"]]),
        ([EPISODE, spend(RECALL, up("law")), EPISODE, spend(RECALL)], [5, ["duplicate"]]),
        ([spend(up("sailing"), up("law"))], [["unknown"]]),
        ([spend({"quality": "lucky"}), spend({"buy_off": "Limp"})], [["unknown"], ["unknown"]]),
        ([EPISODE, EPISODE, spend(mastery("rhetoric"), up("rhetoric"))], [["episode-limit"]]),
        ([EPISODE, spend(mastery("rhetoric"))], [["prerequisite"]]),
        ([EPISODE, spend(up("charisma")) | {"approved": True}], [["above-cap"]]),
    ],
)
def test_growth_is_priced_and_refused_as_ruled(history, expected):
    assert outcomes(*history) == expected


def test_creation_does_not_count_as_the_last_purchase():
    assert outcomes(EPISODE, spend(up("law")), rehearsal=[up("law")]) == [2]
    assert outcomes(EPISODE, spend(CLIENTS), talent=RECALL) == [3]


def test_mastery_has_three_ranks_at_three_four_and_five():
    rank = [EPISODE, spend(mastery("rhetoric"))]
    level, other = [EPISODE, spend(up("rhetoric"))], [EPISODE, spend(up("law"))]
    history = [*level, *rank, *other, *rank, *level, *rank, *level, *rank, *other, *rank]
    assert outcomes(*history) == [2, 5, 2, ["prerequisite"], 2, 5, 2, 5, 2, ["prerequisite"]]


def test_a_refusal_names_the_rule_the_purchase_and_the_remedy():
    assert judged(talent=mastery("law"))["messages"] == [
        "Rank 1 of Skill Mastery needs Law 3, and it is 0. Raise Law first."
    ]
    assert 'Did you mean "rhetoric"?' in judged(skills={"retoric": 1})["messages"][0]


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"skills": {"law": -1}}, "skills.law"),
        ({"skills": {"law": True}}, "skills.law"),
        ({"backstory": "orphan"}, "backstory"),
        ({"rehearsal": [{}]}, "rehearsal[0]"),
        ({"descriptions": {"law": ["one", "two"]}}, "descriptions.law"),
        ({"history": [spend(*[up("law")] * 101)]}, "history[0].spend"),
    ],
)
def test_what_is_no_character_is_refused_with_its_place(fields, place):
    with pytest.raises(BadInput) as refusal:
        judged(**fields)
    assert refusal.value.place == place


def test_a_stored_spend_keeps_its_price_when_the_pack_changes():
    entries = check_file(STAR | {"history": [EPISODE, spend(up("law"))]}).entries
    dearer = genre_from_pack(builtin_pack("roman-senators") | {"numbers": {"skill_price": 4}})
    sheet = dearer.replay(STAR, entries)
    assert (sheet.balance, sheet.ratings["law"]) == (3, 1)


def test_story_gives_and_takes_talents_without_touching_growth():
    history = [EPISODE, {"grant": RECALL}, spend(CLIENTS), {"revoke": CLIENTS}, {"revoke": CLIENTS}, {"grant": RECALL}]
    report = check_file(STAR | {"history": history})
    assert (report.sheet.qualities, report.sheet.balance) == (["perfect-recall"], 2)
    assert codes(report.skipped) == ["duplicate", "unknown"]


def test_a_level_that_a_later_mastery_needs_cannot_be_reversed():
    entries = [
        Entry(EntryKind.EPISODE, 5, id=1),
        Entry(EntryKind.SPEND, -2, spend(up("rhetoric")), id=2),
        Entry(EntryKind.EPISODE, 5, id=3),
        Entry(EntryKind.SPEND, -5, spend(mastery("rhetoric")), id=4),
    ]
    assert codes(judge_reversal(GENRE, STAR, entries, 2)) == ["prerequisite"]
    assert judge_reversal(GENRE, STAR, entries, 4) == ()
