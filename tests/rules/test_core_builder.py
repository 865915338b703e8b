import json

import pytest
from click.testing import CliRunner

from larp.cli import main
from rules import BadInput, Entry, EntryKind, codes, genre_from_pack, load_genre

GENRE = load_genre("roman-senators")
STAR = {"genre": "roman-senators", "backstory": ["orphan", "greek-tutor", "poetry", "advocate"]}
MASTERY = {"talent": "skill-mastery", "skill": "rhetoric"}
STAGES = ("childhood", "education", "passion", "career")


def own_pack(**changes):
    return genre_from_pack({"extends": "roman-senators", "id": "ours"} | changes)


def test_answers_to_the_steps_make_a_character_file():
    creation = GENRE.builder.fill(
        {}, {"backstory.career": ["general"], "skills.law": ["2"], "strengths.honor": ["Blunt"]}
    )
    creation = GENRE.builder.fill(creation, {"backstory.childhood": ["heir"], "goals": ["Win", ""]})
    creation = GENRE.builder.fill(creation, {"backstory.career": ["banker"], "skills.law": ["0"]})
    assert creation == {"backstory": ["heir", "banker"], "strengths": {"honor": "Blunt"}, "goals": ["Win"]}
    shown = {field.key: field.value for step in GENRE.builder.steps(creation) for field in step.fields}
    assert (shown["backstory.career"], shown["backstory.passion"], shown["goals"]) == ("banker", "", ("Win",))


def test_mastery_asks_for_its_skill():
    (field,) = GENRE.purchase_fields({"talent": "skill-mastery"})
    assert GENRE.fill_purchase({"talent": "skill-mastery"}, {field.key: ["rhetoric"]}) == MASTERY
    assert GENRE.purchase_fields({"raise": "law"}) == ()


def test_offers_at_creation_show_what_is_free_affordable_and_locked():
    offers = {(each.field, each.name): each for each in GENRE.builder.offers(STAR | {"rehearsal": [{"raise": "law"}]})}
    assert offers["talent", "Perfect Recall"].price == 0
    assert "Rhetoric 3" in offers["talent", "Skill Mastery"].locked[0].message
    assert offers["rehearsal", "Law 1 → 2"].affordable
    assert not offers["rehearsal", "Honor 2 → 3"].affordable
    assert codes(offers["rehearsal", "Charisma 5 → 6"].locked) == ["above-cap"]


def test_offers_in_play_follow_the_basket():
    sheet = GENRE.replay(STAR, [Entry(EntryKind.EPISODE, 5)])
    locks = {each.name: codes(each.locked) for each in GENRE.offers(sheet, [{"raise": "law"}])}
    assert (locks["Law 1 → 2"], locks["Honor 2 → 3"], locks["Arms 0 → 1"]) == (
        ["twice-in-a-row"],
        ["episode-limit"],
        [],
    )


def test_the_sheet_shows_where_points_came_from_and_the_ranks_held():
    view = GENRE.view(GENRE.start(STAR | {"skills": {"rhetoric": 2}, "talent": MASTERY, "rehearsal": [MASTERY]}))
    assert [(each.name, each.points) for each in view.skills[0].sources] == [
        ("Poetry", 1),
        ("Advocate", 1),
        ("Skill points", 2),
    ]
    assert [(each.name, each.choices) for each in view.held] == [("Skill Mastery", "Rhetoric, rank 2")]


def test_goals_and_descriptions_change_in_play_for_nothing():
    sheet = GENRE.start(STAR | {"goals": ["Old"], "strengths": {"honor": "Blunt"}, "weaknesses": {"honor": "Vain"}})
    entry = GENRE.details_entry(sheet, {"goals": ["New"], "weaknesses.honor": [""]})
    assert GENRE.judge_entry(sheet, entry) == ()
    GENRE.apply(sheet, entry)
    view = GENRE.view(sheet)
    assert (view.goals, [each.value for each in view.attributes[1].descriptions]) == (("New",), ["Blunt"])
    assert codes(GENRE.judge_entry(sheet, GENRE.details_entry(sheet, {"goals": list("abcd")}))) == ["bad-choice"]


@pytest.mark.parametrize(
    "partial",
    [
        {"talent": {"talent": "skill-mastery", "skill": "arms"}},
        {"talent": MASTERY, "rehearsal": [MASTERY]},
        {"talent": {"talent": "kingmaker"}},
        {"skills": {"leadership": 4}, "rehearsal": [{"raise": "honor"}], "name": "Cato", "goals": ["Carthage"]},
    ],
)
def test_a_suggestion_builds_around_what_was_chosen(partial):
    for seed in range(10):
        star = GENRE.new_creation(partial, seed)
        assert GENRE.judge_creation(star).legal
        for key, chosen in partial.items():
            assert (star[key][: len(chosen)] if isinstance(chosen, list) else star[key]) == chosen


def test_a_suggestion_drops_only_what_cannot_be_kept():
    star = GENRE.new_creation({"backstory": ["heir", "orphan", "pirate", "augur"], "skills": {"arms": 9}}, 1)
    assert (star["backstory"][0], star["backstory"][3], star["skills"]) == ("heir", "augur", {"arms": 4})


def test_suggestions_lean_towards_the_archetype_and_differ():
    def honor(archetype):
        stars = [GENRE.new_creation({"archetype": archetype}, seed) for seed in range(20)]
        assert len({json.dumps(star["backstory"]) for star in stars}) > 5
        return sum(GENRE.start(star).ratings["honor"] for star in stars)

    assert honor("commander") > honor("fixer") + 20


def test_the_reference_and_the_command_list_every_talent():
    talents = next(section for section in GENRE.reference() if section.id == "talents")
    shown = json.loads(CliRunner().invoke(main, ["rules", "show", "roman-senators", "--json"]).stdout)
    assert [each.id for each in talents.entries] == [each["id"] for each in shown["qualities"]]
    assert shown["qualities"][0]["points"] == 5


def test_a_pack_made_from_nothing_plays_by_its_own_numbers():
    genre = genre_from_pack(
        {"format": 1, "game": "core", "id": "spies", "name": "Spies", "version": 1}
        | {"numbers": {"episode_limit": 10, "episode_award": 8, "skill_points": 1}}
        | {"attributes": [{"id": each, "name": each} for each in "abcd"], "skills": [{"id": "guns", "name": "Guns"}]}
        | {"events": [{"id": stage, "name": stage, "stage": stage} for stage in STAGES]}
        | {"talents": [{"id": "ace", "name": "Ace", "price": 6, "skill_ranks": [2]}]}
    )
    verdict = genre.judge_creation(genre.new_creation({}, 1))
    assert (verdict.problems, verdict.warnings) == ((), ())
    sheet = genre.replay({"backstory": STAGES, "skills": {"guns": 1}}, [Entry(EntryKind.EPISODE, genre.episode_award)])
    bought = genre.judge_spend(sheet, [{"talent": "ace", "skill": "guns"}, {"raise": "guns"}], "The range.")
    assert bought.to_json() == {"outcome": "applied", "cost": 8}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"attributes": [{"id": "luck", "name": "Luck"}]}, "attributes: .*at most 4"),
        ({"skills": [{"id": "honor", "name": "Honor"}]}, r"skills\[honor\]: an Attribute has this id"),
        ({"events": [{"id": "heir", "skills": {"lwa": 1}}]}, r'events\[heir\].skills: the pack has no Skill "lwa"'),
        ({"events": []}, "the childhood stage needs"),
        ({"talents": [{"id": "loyal-clients", "requires_talents": ["kingmaker"]}]}, "in a loop"),
        ({"talents": [{"id": "kingmaker", "excludes": ["loyal-clients"]}]}, "nobody could take it"),
        ({"talents": [{"id": "kingmaker", "requires": {"law": 6}}]}, "above the cap"),
        ({"factions": [{"id": "optimates", "favours": ["sailing"]}]}, r"factions\[optimates\].favours"),
        ({"numbers": {"attribute_start": 5}}, "no Backstory"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place_and_the_cause(changes, message):
    with pytest.raises(BadInput, match=message):
        own_pack(**changes)
