"""The built-in Morra packs hold what the game says they hold. These tests read the data, not the engine."""

import re
from collections import Counter
from functools import cache

import pytest

from rules.morra.pack import MorraPack
from rules.morra.pack_checks import check_pack
from rules.names import make_name
from rules.pack_library import builtin_pack

ROME, WAR = "mystical-rome", "punching-nazis"
BIRTH = {"plebeian", "minor-patrician-family", "major-patrician-family"}
LEARNED = {"art", "knowledge", "medicine", "science", "technology"}
MACGUFFINS = ("trivial-macguffin", "minor-macguffin", "major-macguffin", "epic-macguffin")
MONEY = ("working-class", "my-so-called-average-life", "wealthy", "midas-touch", "wealth-beyond-measure")
MAGIC = ("magic-dabbler", "sorcerer", "master-of-the-mystic-arts")
INVENTION = ("super-science", "super-genius", "master-of-technology")

both_genres = pytest.mark.parametrize("genre", [ROME, WAR])


@cache
def pack(genre):
    return MorraPack.model_validate(builtin_pack(genre))


def by_id(things):
    return {thing.id: thing for thing in things}


def every_quality():
    return by_id(pack(WAR).qualities + pack(ROME).qualities)


def having(field):
    """Every Quality that sets the field, so that a stray effect fails a test as a missing one does."""
    return {each.id: getattr(each, field) for each in every_quality().values() if getattr(each, field)}


def general(genre):
    return [each for each in pack(genre).qualities if not each.archetype and not each.genre]


def words(text):
    return set(text.split())


@both_genres
def test_every_id_in_the_pack_leads_somewhere(genre):
    check_pack(pack(genre))


@both_genres
def test_the_base_is_complete(genre):
    whole = pack(genre)
    assert [each.id for each in whole.attributes] == ["body", "heart", "mind", "soul"]
    assert Counter(skill.wildcard for skill in whole.skills) == {False: 15, True: 1}
    assert Counter(each.points for each in general(genre)) == dict(
        enumerate([10, 9, 11, 12, 10, 10, 12, 9, 6, 6, 5], 1)
    )
    assert (len(whole.calls), len(whole.quirks), len(whole.tropes)) == (19, 21, 22)
    assert (len(whole.magic.schools), len(whole.magic.laws)) == (14, 14)
    assert all(len(trait.specializations) >= 3 for trait in whole.attributes + whole.skills)


@pytest.mark.parametrize(("genre", "archetypes", "own", "factions"), [(ROME, 8, 7, 7), (WAR, 7, 0, 8)])
def test_a_genre_has_all_its_archetypes_qualities_and_factions(genre, archetypes, own, factions):
    whole = pack(genre)
    assert (len(whole.archetypes), len(whole.factions)) == (archetypes, factions)
    assert len(whole.qualities) == 100 + 3 * archetypes + own
    for archetype in whole.archetypes:
        assert [each.points for each in whole.qualities if each.archetype == archetype.id] == [1, 2, 3]


@both_genres
def test_an_id_is_the_name_in_lower_case_with_hyphens(genre):
    whole = pack(genre)
    houses = tuple(house for faction in whole.factions for house in faction.houses)
    for each in whole.qualities + whole.archetypes + whole.skills + whole.calls + whole.quirks + whole.tropes + houses:
        assert each.id == "-".join(re.findall(r"\w+", each.name.lower().replace("'", "")))


@both_genres
def test_every_entry_has_a_summary_of_its_own(genre):
    whole = pack(genre)
    entries = whole.qualities + whole.archetypes + whole.factions + whole.attributes + whole.skills + whole.ingredients
    entries += whole.calls + whole.quirks + whole.tropes + whole.magic.schools + whole.magic.laws
    summaries = [each.summary for each in entries]
    assert min(len(summary.split()) for summary in summaries) >= 4
    assert len(set(summaries)) == len(summaries)


def test_a_summary_names_what_the_quality_grants_and_needs():
    qualities = every_quality()
    for quality in qualities.values():
        named = [grant.quality for grant in quality.grants] + list(quality.requires.qualities)
        named += quality.grant_choice.among if quality.grant_choice else ()
        for other in named:
            assert qualities[other].name in quality.summary, quality.id


@both_genres
def test_briefings_and_the_quick_reference_fit_their_pages(genre):
    assert all(150 <= len(faction.briefing.split()) <= 250 for faction in pack(genre).factions)
    assert 200 < sum(len(passage.text.split()) for passage in pack(genre).quick_reference) <= 450


def test_the_budgets_give_the_right_points():
    assert {
        each.id: (each.attribute_points, each.skill_points, each.quality_points, each.ceiling, each.xp)
        for each in pack(ROME).budgets
    } == {
        "indie": (6, 8, 5, 3, 1),
        "syndication": (8, 10, 8, 6, 2),
        "prime-time": (10, 12, 10, 10, 3),
        "blockbuster": (12, 15, 13, 11, 4),
    }
    assert (pack(ROME).budget, pack(WAR).budget) == ("prime-time", "blockbuster")


def test_each_archetype_raises_its_attributes():
    expected = {
        "body mind": "artisan legionnaire medic",
        "heart mind": "bureaucrat merchant intelligence-agent",
        "heart soul": "clergy resistance-fighter",
        "body heart": "criminal soldier",
        "body body": "gladiator",
        "mind soul": "soothsayer pilot well-placed-civilian",
        "body soul": "commanding-officer",
    }
    assert {each.id: each.bonus for each in pack(ROME).archetypes + pack(WAR).archetypes} == {
        archetype: Counter(raised.split())
        for raised, archetypes in expected.items()
        for archetype in archetypes.split()
    }


def test_prices_that_the_book_gives_twice_are_settled():
    prices = {"natural-weapon": 6, "specialized-training": 3, "enhanced": 6, "horror-factor": 7, "flight": 7}
    assert {each: every_quality()[each].points for each in prices} == prices


def test_only_some_qualities_take_a_choice_or_repeat():
    by_skill, by_attribute = words("specialized-training talented"), words("enhanced armor tough shields")
    assert having("choice") == dict.fromkeys(by_skill, "skill") | dict.fromkeys(
        by_attribute | {"tough-as-a-diamond"}, "attribute"
    )
    assert {each: label.default for each, label in having("label").items()} == dict.fromkeys(MACGUFFINS) | {
        "literacy": "Latin"
    }
    assert set(having("repeats")) == by_skill | by_attribute | {"literacy", *MACGUFFINS}


def test_bonuses_go_where_they_should():
    assert having("choice_bonus") == {"specialized-training": 2, "enhanced": 2}
    assert having("bonus") == {
        "brotherhood": {"body": 1, "fighting": 1},
        "soothsayer-academy": {"magic": 1},
        "holy-cantrips": {"magic": 1},
    }
    assert set(having("stacks")) == {"brotherhood"}
    assert {name: (each.points, each.among) for name, each in having("allotment").items() if not each.wild_card} == {
        "indomitable": (5, "attributes"),
        "demigod": (10, "attributes"),
        "training-package": (7, "skills"),
        "scholar": (5, ("art", "knowledge", "medicine", "science", "technology")),
        "training-package-spy-agent": (7, ("crime", "fix", "notice", "subterfuge")),
        "training-package-spy-resistance": (7, ("crime", "fighting", "notice", "transport")),
        "basic-training": (7, ("bushcraft", "fighting", "firearms", "stunts")),
        "well-educated": (7, ("art", "knowledge", "science", "technology")),
    }


def test_macguffins_hold_wild_cards_and_powers():
    items = {name: (each.points, each.most) for name, each in having("allotment").items() if each.wild_card}
    assert items == dict(zip(MACGUFFINS, [(1, None), (3, None), (5, 4), (8, 4)], strict=True))
    assert {
        name: (each.count, each.total_points, each.each_points, each.never) for name, each in having("powers").items()
    } == {
        "major-macguffin": (2, 8, None, MAGIC + INVENTION),
        "epic-macguffin": (4, None, 8, MAGIC + INVENTION),
    }
    assert every_quality()["medical-bag"].grants[0].points == {"medicine": 3, "knowledge": 2, "bushcraft": 1}


def test_prerequisites_and_exclusions_are_exactly_these():
    needs = {name: each.model_dump(exclude_defaults=True) for name, each in having("requires").items()}
    born = {"any_of": ("plebeian", "minor-patrician-family", "major-patrician-family")}
    assert {name: each for name, each in needs.items() if each} == {
        "clairvoyance": {"qualities": ("psychic",)},
        "telepathy": {"qualities": ("psychic",)},
        "magic-dabbler": {"ratings": {"magic": 1}},
        "sorcerer": {"qualities": ("magic-dabbler",), "ratings": {"magic": 3}},
        "master-of-the-mystic-arts": {"qualities": ("sorcerer",), "ratings": {"magic": 3}},
    } | dict.fromkeys(words("known-citizen-of-rome magistrate initiate"), born)
    assert {name: set(each) for name, each in having("excludes").items()} == {
        "face-in-the-crowd": {"attractive", "horror-factor"}
    } | {birth: BIRTH - {birth} for birth in BIRTH}
    assert having("includes") == {"scholar": ("classical-education",)}


def test_grants_are_exactly_these():
    items = words("touched-by-the-muses god-of-the-arena medical-bag pet-bird")
    assert {name: " ".join(grant.quality for grant in each) for name, each in having("grants").items()} == {
        "apprenticeship-artisan": "specialized-training small-business",
        "patronage": "wealthy",
        "eirenarchs": "assistant talented",
        "made": "calling-card connected",
        "apprenticeship-gladiator": "calling-card specialized-training special-attack",
        "open-for-business": "my-so-called-average-life small-business",
        "prosperity": "midas-touch",
        "training-package-legionnaire": "trivial-macguffin",
        "magister": "sidekick",
        "classical-education": "literacy",
        "scholar": "literacy",
        "soothsayer-academy": "magic-dabbler",
        "holy-cantrips": "magic-dabbler",
    } | dict.fromkeys(items, "major-macguffin")
    assert {name: (each.count, " ".join(each.among)) for name, each in having("grant_choice").items()} == {
        "immortal": (1, "jack-of-all-trades fast-healing"),
        "noxii": (2, "minor-macguffin no-fear stone-cold-killer street-cred"),
        "open-for-business": (1, "needful-things resourceful"),
        "training-package-legionnaire": (1, "specialized-training special-attack"),
        "immunes": (1, "specialized-training talented"),
        "blessed-by-the-three": (1, "avatar major-macguffin"),
    }


def test_discounts_are_exactly_these():
    assert {
        name: (each.qualities, "half" if each.halve else each.points_off)
        for name, (each,) in having("discounts").items()
    } == {
        "wealthy": (("minor-macguffin",), "half"),
        "midas-touch": (("minor-macguffin",), "half"),
        "wealth-beyond-measure": (MACGUFFINS, "half"),
        "military-grade-equipment": (MACGUFFINS, "half"),
        "super-science": (MACGUFFINS, 2),
        "super-genius": (MACGUFFINS, 4),
        "master-of-technology": (MACGUFFINS, 6),
        "star-power": (MONEY, 1),
    }
    assert having("battle_form_discount") == {"battle-form": 1}


def test_upgrade_paths_are_exactly_these():
    assert {path.steps: path.needs_approval for path in pack(ROME).upgrade_paths if path.enabled} == {
        ("assistant", "sidekick", "avatar"): ("avatar",),
        MACGUFFINS: (),
        MONEY: (),
        INVENTION: (),
        ("minor-projectile-weapon", "major-projectile-weapon"): (),
        ("enhanced", "indomitable", "demigod"): (),
        ("fast-healing", "regeneration"): (),
        ("flight", "space-flight"): (),
        ("global-teleportation", "galactic-teleportation"): (),
        ("horde-of-followers", "army-of-darkness"): (),
        ("base-of-operations", "fortress"): (),
        ("classical-education", "scholar"): (),
        ("plebeian", "minor-patrician-family", "major-patrician-family"): (),
    }


def test_rome_limits_the_learned_skills_until_a_quality_lifts_them():
    assert {skill.id: skill.limit for skill in pack(ROME).skills if skill.limit} == dict.fromkeys(LEARNED, 2)
    assert {name: set(each) for name, each in having("lifts").items()} == {
        "apprenticeship-artisan": LEARNED - {"medicine"},
        "initiate": {"knowledge", "medicine"},
        "immunes": {"art", "technology"},
        "classical-education": LEARNED,
        "scholar": LEARNED,
    }


def test_metahuman_and_birth_qualities_need_approval_in_rome():
    human = words(
        "attractive quick-reflexes ninja-reflexes jack-of-all-trades minor-macguffin no-fear sidekick trick-shot lucky "
        "training-package voice-of-authority wealthy fortress hard-to-kill tough horde-of-followers midas-touch "
        "wealth-beyond-measure"
    )
    metahuman = {each.id for each in general(ROME) if each.points >= 4} - human
    assert len(metahuman) == 52
    assert {each.id: (set(each.qualities), set(each.unless)) for each in pack(ROME).approvals if each.enabled} == {
        "metahuman": (metahuman, {"initiate", "soothsayer-academy"}),
        "birth": (BIRTH, set()),
    }


def test_each_roman_faction_allows_its_own_birth():
    assert {each.id: (set(each.requires), BIRTH - set(each.forbids)) for each in pack(ROME).factions} == {
        "gentes-maiores": ({"major-patrician-family"}, {"major-patrician-family"}),
        "gentes-minores": ({"minor-patrician-family"}, {"minor-patrician-family"}),
        "plebeians": (set(), {"plebeian"}),
        "liberti": (set(), set()),
        "slaves": (set(), set()),
        "foreign-tribes": (set(), set()),
        "collegia": (set(), BIRTH),
    }


def test_rome_has_forty_two_playable_houses_and_five_fallen():
    houses = [(faction.id, house) for faction in pack(ROME).factions for house in faction.houses]
    assert Counter(faction for faction, house in houses if house.playable) == {
        "gentes-maiores": 6,
        "gentes-minores": 36,
    }
    assert {house.id for _, house in houses if not house.playable} == words("brutii cassia cinna ligarius tillia")


def test_roman_seats_carry_their_content_and_foreigners_their_consequence():
    rome = pack(ROME)
    assert {each.id: each.content for each in rome.factions + rome.archetypes if each.content} == {
        "slaves": {"slavery": 3},
        "gladiator": {"violence": 3},
        "legionnaire": {"violence": 2},
    }
    assert [
        (faction.id, each.name, each.attribute, each.points)
        for faction in rome.factions
        for each in faction.consequences
    ] == [("foreign-tribes", "Foreign Tribe", "heart", 1)]


def test_rome_is_for_adults_and_lists_its_ingredients():
    assert (pack(ROME).rating, pack(ROME).minimum_age) == ("R", 18)
    assert {each.id: each.name for each in pack(ROME).ingredients} == {
        "violence": "Violence",
        "gore": "Gore",
        "romance": "Romance",
        "sexual-content": "Sexual content",
        "drugs": "Drugs and alcohol",
        "slavery": "Slavery",
        "torture": "Torture",
        "profanity": "Profanity",
    }


def test_the_war_limits_no_skill_and_starts_without_magic():
    war = pack(WAR)
    assert not war.approvals
    assert not any(skill.limit for skill in war.skills)
    assert [(switch.id, switch.enabled) for switch in war.switches] == [("magic", False)]
    assert {each.id for each in war.skills + war.qualities if each.switch} == {"magic", *MAGIC}
    assert (war.magic.ecosystem, pack(ROME).magic.ecosystem) == ("low", "medium")


def test_players_of_the_war_are_first_told_to_use_no_nazi_symbols():
    assert pack(WAR).notices[0].startswith("No Nazi symbols")


@both_genres
def test_magic_needs_a_dabbler_and_mastery_caps_it(genre):
    assert by_id(pack(genre).skills)["magic"].needs == "magic-dabbler"
    assert [(each.difficulty, each.schools) for each in having("mastery").values()] == [(10, 3), (15, 6), (20, None)]
    many_laws = by_id(pack(genre).magic.modifiers)["draws-on-three-or-more-laws"]
    assert (many_laws.least, many_laws.most) == (-10, -5)


@pytest.mark.parametrize(
    ("spelling", "meant"),
    [
        ("Minor McGuffin", "minor-macguffin"),
        ("Mystical Dabbler", "magic-dabbler"),
        ("Magical Dabbler", "magic-dabbler"),
        ("Patrician Gentes Maiores", "major-patrician-family"),
        ("Stealth", "subterfuge"),
        ("Physical", "body"),
        ("Social", "heart"),
        ("Mental", "mind"),
        ("Civilians, Spies, and Saboteurs", "civilian-spies-and-saboteurs"),
    ],
)
def test_the_books_other_spellings_are_aliases(spelling, meant):
    entries = pack(ROME).qualities + pack(ROME).skills + pack(ROME).attributes + pack(WAR).factions
    assert [each.id for each in entries if spelling in each.aliases] == [meant]


@both_genres
def test_three_thousand_characters_get_different_names_without_numbers(genre):
    whole, taken = pack(genre), set()
    for seed in range(3000):
        faction = whole.factions[seed % len(whole.factions)]
        taken.add(make_name(whole, {"faction": faction.id}, seed, ["she", "he", "they"][seed % 3], taken))
    assert len(taken) == 3000
    assert [name for name in taken if re.search(r"[\d{}]", name)] == []
