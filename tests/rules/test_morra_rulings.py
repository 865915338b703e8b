"""One test or more for each ruling for Morra in docs/reference/rulings.md."""

import pytest

from rules import Entry, EntryKind, builtin_pack, check_file, codes, genre_from_pack, load_genre, merge_packs

ROME = load_genre("mystical-rome")
WAR = load_genre("punching-nazis")
LIMITED = ["art", "knowledge", "medicine", "science", "technology"]
MONEY = ["working-class", "my-so-called-average-life", "wealthy", "midas-touch", "wealth-beyond-measure"]
MACGUFFINS = ["trivial-macguffin", "minor-macguffin", "major-macguffin", "epic-macguffin"]
BIRTHS = ["plebeian", "minor-patrician-family", "major-patrician-family"]


def q(quality, *grants, **choices):
    return {"quality": quality, **choices} | ({"grants": picks(grants)} if grants else {})


def picks(items):
    return [q(item) if isinstance(item, str) else item for item in items]


def up(trait):
    return {"raise": trait}


class Star:
    """A character with plenty of XP."""

    def __init__(self, *qualities, genre=ROME, xp=1000, **fields):
        usual = ("merchant", "liberti") if genre.id == ROME.id else ("soldier", "american-armed-forces")
        self.genre = genre
        self.creation = {"genre": genre.id, "archetype": usual[0], "faction": usual[1], "qualities": picks(qualities)}
        self.creation |= fields
        self.verdict = genre.judge_creation(self.creation)
        self.problems = codes(self.verdict.problems)
        self.sheet = genre.replay(self.creation, [Entry(EntryKind.AWARD, xp)])

    def judge(self, *basket, approved=True):
        assert self.verdict.legal, self.verdict.problems
        return self.genre.judge_spend(self.sheet, picks(basket), approved=approved)

    def tries(self, *basket):
        """The cost, or the codes of the refusal."""
        verdict = self.judge(*basket)
        return codes(verdict.problems) or verdict.cost

    def waits(self, *basket):
        verdict = self.judge(*basket, approved=False)
        assert not verdict.problems
        return verdict.outcome == "needs-approval"

    def buys(self, *basket):
        verdict = self.judge(*basket)
        assert verdict.outcome == "applied", verdict.problems
        self.genre.apply(self.sheet, verdict.entry)
        return self

    def then(self, kind, data):
        entry = Entry(kind, 0, data)
        assert self.genre.judge_entry(self.sheet, entry) == ()
        self.genre.apply(self.sheet, entry)
        return self

    def row(self, trait):
        view = self.genre.view(self.sheet)
        return next(row for row in view.attributes + view.skills if row.id == trait)

    def warns(self, text):
        return any(text in warning for warning in self.verdict.warnings)


def ruled(genre, **changes):
    return genre_from_pack(merge_packs(builtin_pack(genre.id), changes))


def test_a_final_rating_is_the_base_plus_bonuses_and_items_stand_beside_it():
    sword = q("trivial-macguffin", label="Falx", points={"fighting": 1}, item_skill="fighting")
    star = Star("brotherhood", sword, archetype="gladiator", attributes={"body": 1}, equipment=["gladius"])
    star.buys(up("body"))
    body, fighting = star.row("body"), star.row("fighting")
    assert (body.base, body.rating) == (5, 6)
    assert [source.points for source in body.sources] == [1, 2, 1, 1, 1]
    assert fighting.rating == 1
    assert [(card.name, card.points) for card in fighting.wild_cards] == [("Falx", 3), ("Gladius", 2)]


def test_prices_and_caps_read_the_base_and_specializations_the_final_rating():
    star = Star(q("specialized-training", skill="crime"), skills={"crime": 4})
    assert star.tries(up("crime")) == 15
    assert star.row("crime").slots == 4


def test_only_a_bonus_passes_the_cap():
    assert Star(skills={"crime": 6}).problems == ["above-cap"]
    assert Star(skills={"art": 6}).problems == ["above-cap", "genre-limit"]
    assert Star(q("enhanced", attribute="body"), attributes={"body": 4}).sheet.ratings["body"] == 7


@pytest.mark.parametrize(
    ("budget", "points", "ceiling", "xp"),
    [("indie", [6, 8, 5], 3, 1), ("syndication", [8, 10, 8], 6, 2), ("prime-time", [10, 12, 10], 10, 3)],
)
def test_a_budget_sets_the_points_the_ceiling_and_the_award(budget, points, ceiling, xp):
    star = Star(budget=budget)
    assert [pool.total for pool in star.verdict.points] == points
    assert check_file(star.creation | {"history": [{"episode": True}]}).sheet.balance == xp
    plain = {3: "healer", 4: "no-fear", 6: "fortress", 7: "flight", 10: "weather-control", 11: "space-flight"}
    assert star.tries(plain[ceiling]) == 5 * ceiling
    assert star.tries(plain[ceiling + 1]) == ["above-ceiling"]


def test_points_left_are_a_warning_and_never_xp():
    report = check_file(Star().creation)
    assert report.verdict.legal
    assert report.sheet.balance == 0
    assert Star().warns("Skill points left: 12")


def test_the_ceiling_reads_list_points():
    assert Star("battle-form", budget="syndication").tries(q("flight", battle_form=True)) == ["above-ceiling"]


def test_slots_follow_the_final_rating():
    star = Star(q("talented", skill="crime"), attributes={"body": 2, "soul": 3}, skills={"crime": 4, "fix": 3})
    assert [star.row(trait).slots for trait in ("body", "soul", "heart", "crime", "fix", "art")] == [2, 2, 1, 4, 1, 0]
    assert star.warns("Crime (4)")


def test_a_director_can_round_attribute_slots_down():
    genre = ruled(ROME, numbers={"attribute_specializations": "round-down"})
    assert Star(genre=genre, attributes={"body": 2}).row("body").slots == 1


def test_what_a_player_makes_up_is_allowed_and_shown_to_the_director():
    star = Star(call="Find my twin", quirk="cocky", house="Fictii", specializations={"body": ["Ticklish"]})
    assert star.problems == []
    assert len(star.verdict.for_director) == 3
    assert Star(specializations={"body": ["Agile", "Beefy"]}).problems == ["bad-choice"]


def test_an_exiled_house_is_not_playable_however_it_is_written():
    for house in ("brutii", "Cassia", " TILLIA "):
        assert Star("minor-patrician-family", faction="gentes-minores", house=house).problems == ["bad-choice"]


def test_the_entries_beat_the_examples():
    assert Star().tries("natural-weapon") == 30
    assert Star().buys(q("specialized-training", skill="fix")).sheet.ratings["fix"] == 2
    assert Star(budget="blockbuster").tries("reality-warper") == 55


def test_an_archetype_quality_is_refused_to_others_in_play_and_inside_an_item():
    assert Star().tries("veteran") == ["wrong-archetype"]
    assert Star().tries(q("major-macguffin", "veteran")) == ["wrong-archetype"]


def test_a_quality_is_held_once_whether_bought_or_granted():
    assert Star("lucky").tries("lucky") == ["duplicate"]
    assert Star("prosperity").tries("midas-touch") == ["duplicate"]
    assert Star().tries("clown", "clown") == ["duplicate"]
    assert Star(q("tough-as-a-diamond", attribute="body")).tries(q("tough-as-a-diamond", attribute="mind")) == [
        "duplicate"
    ]


@pytest.mark.parametrize(
    ("quality", "key", "first", "second"),
    [(each, "skill", "fix", "crime") for each in ("specialized-training", "talented")]
    + [(each, "attribute", "body", "mind") for each in ("enhanced", "armor", "tough", "shields")]
    + [(each, "label", "Greek", "Punic") for each in ("literacy", *MACGUFFINS)],
)
def test_some_qualities_repeat_with_another_choice(quality, key, first, second):
    star = Star(q(quality, **{key: first}))
    assert star.tries(q(quality, **{key: first.upper() if key == "label" else first})) == ["duplicate"]
    assert star.judge(q(quality, **{key: second})).outcome == "applied"


def test_labels_are_compared_within_one_quality_and_an_unlabelled_item_is_never_a_duplicate():
    assert Star(q("trivial-macguffin", label="Ring"), q("minor-macguffin", label="Ring")).problems == []
    assert Star("trivial-macguffin", "trivial-macguffin").problems == []
    assert Star("literacy", q("literacy", label="latin")).problems == ["duplicate"]


def test_a_grant_of_what_is_held_adds_nothing_unless_both_come_at_once():
    training = q("specialized-training", skill="stunts")
    school = q("apprenticeship-gladiator", training)
    star = Star(training, archetype="gladiator")
    assert star.tries(school) == 5
    assert star.buys(school).sheet.ratings["stunts"] == 2
    assert Star(training, school, archetype="gladiator").problems == ["duplicate"]
    assert Star(archetype="gladiator").tries("calling-card", school) == ["duplicate"]


def test_two_grants_of_one_thing_are_no_duplicate():
    training = q("specialized-training", skill="fix")
    star = Star(q("training-package-legionnaire", training), q("immunes", training), archetype="legionnaire")
    assert (star.problems, star.sheet.ratings["fix"]) == ([], 2)


@pytest.mark.parametrize(
    "pick",
    [
        q("specialized-training"),
        q("specialized-training", skill="body"),
        q("talented", skill="hacking"),
        q("enhanced", attribute="crime"),
        q("lucky", skill="crime"),
        q("lucky", points={"crime": 1}),
        q("lucky", "clown"),
        q("immortal"),
        q("immortal", "lucky"),
        q("immortal", "fast-healing", "jack-of-all-trades"),
        q("indomitable", points={"body": 6}),
        q("indomitable", points={"crime": 1}),
        q("training-package", points={"body": 1}),
        q("scholar", points={"crime": 1}),
        q("trivial-macguffin", points={"crime": 2}),
        q("minor-macguffin", points={"body": 1}),
    ],
    ids=str,
)
def test_a_choice_that_is_missing_or_not_on_offer_is_refused(pick):
    assert Star().tries(pick) == ["bad-choice"]


def test_unspent_points_are_only_a_warning():
    star = Star(q("training-package", points={"crime": 4}))
    assert star.problems == []
    assert star.warns("3 points left")


def test_skill_bonuses_stack_and_attribute_bonuses_do_not():
    star = Star().buys(q("training-package", points={"art": 7}), q("scholar", points={"art": 5}))
    assert star.buys(q("specialized-training", skill="art")).sheet.ratings["art"] == 14
    star = Star(q("enhanced", attribute="body"))
    assert star.tries(q("demigod", points={"body": 1, "mind": 9})) == ["conflict"]
    assert star.buys(q("demigod", points={"body": 0, "mind": 10})).sheet.ratings["mind"] == 12
    assert Star("jack-of-all-trades").sheet.ratings == Star().sheet.ratings


def test_prerequisites_may_be_granted_or_bought_alongside():
    assert Star().tries("clairvoyance") == ["prerequisite"]
    assert Star().tries("clairvoyance", "psychic") == 65
    assert Star(q("major-macguffin", "psychic")).tries("telepathy") == 35
    adept = Star("magic-dabbler", skills={"magic": 3})
    assert adept.tries("master-of-the-mystic-arts") == ["prerequisite"]
    assert adept.tries(q("sorcerer", replaces="magic-dabbler")) == ["bad-choice"]
    assert len(adept.buys("sorcerer", "master-of-the-mystic-arts").sheet.qualities) == 3
    assert adept.sheet.balance == 1000 - 90


def test_a_director_can_make_the_magic_qualities_upgrades():
    genre = ruled(ROME, upgrade_paths=[{"id": "magic", "enabled": True}])
    adept = Star("magic-dabbler", genre=genre, skills={"magic": 3}).buys(q("sorcerer", replaces="magic-dabbler"))
    assert (adept.sheet.qualities, adept.sheet.balance) == (["sorcerer"], 990)
    assert adept.tries(up("magic")) == 12


def test_an_exclusion_holds_both_ways():
    assert Star("horror-factor").tries("face-in-the-crowd") == ["conflict"]
    assert Star("face-in-the-crowd").tries("horror-factor") == ["conflict"]
    assert Star("attractive").tries("horror-factor") == 35


def test_an_upgrade_may_skip_steps_and_never_goes_down():
    assert Star("working-class").tries(q("midas-touch", replaces="working-class")) == 35
    assert Star("wealthy").tries(q("working-class", replaces="wealthy")) == ["bad-choice"]
    assert Star("wealthy").buys("working-class").sheet.qualities == ["wealthy", "working-class"]


def test_an_upgrade_replaces_what_was_held_before_the_basket_once():
    upgrade = q("wealthy", replaces="working-class")
    assert Star("working-class", upgrade).problems == ["bad-choice"]
    assert Star().tries("working-class", upgrade) == ["bad-choice"]
    assert Star("working-class").tries(upgrade, q("midas-touch", replaces="working-class")) == ["bad-choice"]
    assert Star("working-class").tries(upgrade, q("midas-touch", replaces="wealthy")) == ["bad-choice"]
    assert Star("working-class").tries(upgrade, "working-class") == ["duplicate"]


def test_an_upgrade_takes_the_copy_that_it_fits():
    star = Star().buys(q("enhanced", attribute="body"), q("enhanced", attribute="mind"))
    ratings = star.buys(q("indomitable", points={"mind": 5}, replaces="enhanced")).sheet.ratings
    assert (ratings["body"], ratings["mind"]) == (3, 7)
    star = Star(q("trivial-macguffin", label="Awl"), q("trivial-macguffin", label="Saw"))
    star.buys(q("minor-macguffin", label="saw", replaces="trivial-macguffin"))
    assert [item.name for item in ROME.view(star.sheet).items] == ["Awl", "saw"]


def test_an_upgraded_item_is_built_anew_and_must_leave_a_legal_sheet():
    star = Star(q("major-macguffin", "psychic")).buys("telepathy")
    assert star.tries(q("epic-macguffin", "flight", replaces="major-macguffin")) == ["prerequisite"]
    star.buys(q("epic-macguffin", "psychic", replaces="major-macguffin"))
    assert star.sheet.qualities == ["epic-macguffin", "psychic", "telepathy"]


def test_a_scholar_keeps_the_language_of_their_education():
    star = Star(q("classical-education", q("literacy", label="Greek")))
    star.buys(q("scholar", replaces="classical-education"))
    assert [(held.id, held.choices) for held in ROME.view(star.sheet).held] == [("scholar", ""), ("literacy", "Greek")]


def test_a_quality_both_bought_and_granted_is_replaced_whole():
    star = Star("assistant", archetype="bureaucrat").buys(q("eirenarchs", q("talented", skill="fix")))
    assert "assistant" not in star.buys(q("sidekick", replaces="assistant")).sheet.qualities


def test_an_upgrade_costs_at_least_5_and_a_director_can_price_it_otherwise():
    upgrade = q("minor-macguffin", replaces="trivial-macguffin")
    assert Star("wealthy", "trivial-macguffin").tries(upgrade) == 5
    assert Star("trivial-macguffin", genre=ruled(ROME, numbers={"upgrade_credit": "none"})).tries(upgrade) == 20


@pytest.mark.parametrize(
    ("source", "points"),
    [
        ("wealthy", [2, 2, 8, 10]),
        ("midas-touch", [2, 2, 8, 10]),
        ("wealth-beyond-measure", [1, 2, 4, 5]),
        ("military-grade-equipment", [1, 2, 4, 5]),
        ("super-science", [1, 2, 6, 8]),
        ("super-genius", [1, 1, 4, 6]),
        ("master-of-technology", [1, 1, 2, 4]),
    ],
)
def test_discounts_on_macguffins(source, points):
    star = Star(source, genre=WAR)
    assert [star.tries(each) // 5 for each in MACGUFFINS] == points


def test_only_the_best_discount_applies_and_its_source_may_be_in_the_basket():
    assert Star("military-grade-equipment", "super-science", genre=WAR).tries("epic-macguffin") == 25
    assert Star().tries("minor-macguffin", "wealthy") == 35
    star = Star("star-power", genre=WAR, archetype="well-placed-civilian")
    assert [star.tries(each) // 5 for each in MONEY] == [1, 2, 4, 7, 9]


def test_battle_form_is_needed_for_its_discount_and_never_discounts_itself():
    strong = q("enhanced", attribute="body", battle_form=True)
    assert Star().tries(strong) == ["prerequisite"]
    assert Star().tries(q("battle-form", battle_form=True)) == 25
    star = Star("battle-form", strong)
    assert (star.problems, star.sheet.ratings["body"]) == ([], 3)
    assert Star("battle-form", "wealthy").tries(q("minor-macguffin", battle_form=True)) == 10


@pytest.mark.parametrize(
    ("pick", "result"),
    [
        (q("major-macguffin", "no-fear", "attractive", points={"crime": 4, "fix": 1}), 40),
        (q("major-macguffin", "no-fear", "lucky"), ["bad-choice"]),
        (q("major-macguffin", "clown", "healer", "sixth-sense"), ["bad-choice"]),
        (q("major-macguffin", "telepathy"), ["prerequisite"]),
        (q("major-macguffin", "super-science"), ["bad-choice"]),
        (q("major-macguffin", "magic-dabbler"), ["bad-choice"]),
        (q("major-macguffin", "laser-eyes"), ["unknown"]),
        (q("major-macguffin", "talented"), ["bad-choice"]),
        (q("minor-macguffin", "clown"), ["bad-choice"]),
        (q("epic-macguffin", "flight", "psychic", "telepathy", "telekinesis", points={"crime": 4, "fix": 4}), 50),
        (q("epic-macguffin", "intangible"), ["bad-choice"]),
        (q("epic-macguffin", points={"crime": 5}), ["bad-choice"]),
    ],
    ids=str,
)
def test_what_a_macguffin_may_hold(pick, result):
    assert Star().tries(pick) == result


def test_a_granted_macguffin_ignores_the_ceiling_and_what_it_holds_does_not():
    def god(power):
        return Star(q("god-of-the-arena", q("major-macguffin", power)), archetype="gladiator", budget="indie")

    assert (god("healer").problems, god("no-fear").problems) == ([], ["above-ceiling"])


def test_a_medical_bag_is_fixed():
    medic = Star("medical-bag", genre=WAR, archetype="medic")
    assert [medic.row(skill).wild_cards[0].points for skill in ("medicine", "knowledge", "bushcraft")] == [3, 2, 1]
    assert not medic.warns("left to share")
    changed = q("medical-bag", q("major-macguffin", points={"crime": 1}))
    assert Star(changed, genre=WAR, archetype="medic").problems == ["bad-choice"]


def test_immortal_grants_one_of_two():
    assert Star(q("immortal", "fast-healing")).sheet.qualities == ["fast-healing", "immortal"]


def test_companions_have_their_share_of_points_and_xp():
    def totals(kind):
        return [pool.total for pool in Star(genre=WAR, kind=kind).verdict.points]

    kinds = {kind.id: kind for kind in WAR.character_kinds}
    assert (totals("assistant"), totals("sidekick")) == ([6, 8, 7], [12, 15, 13])
    assert [kinds["sidekick"].earned(total) for total in (3, 6, 9)] == [1, 3, 4]
    assert kinds["assistant"].earned(3) == 3


def test_a_supporting_character_is_a_lead_with_extra_xp():
    supporting = [kind for kind in ROME.character_kinds if kind.starting_award]
    assert [kind.starting_award for kind in supporting] == [25, 50, 100, 200]
    assert check_file(Star(kind=supporting[1].id).creation).sheet.balance == 50


@pytest.mark.parametrize(
    ("archetype", "pick", "lifted"),
    [
        ("artisan", q("apprenticeship-artisan", q("specialized-training", skill="fix")), set(LIMITED) - {"medicine"}),
        ("clergy", q("initiate"), {"knowledge", "medicine"}),
        ("legionnaire", q("immunes", q("talented", skill="fix")), {"art", "technology"}),
        ("merchant", q("classical-education"), set(LIMITED)),
        ("merchant", q("scholar"), set(LIMITED)),
        ("merchant", q("literacy"), set()),
    ],
)
def test_schooling_lifts_the_limits(archetype, pick, lifted):
    star = Star(pick, "plebeian", archetype=archetype, faction="plebeians", skills=dict.fromkeys(LIMITED, 2))
    assert {skill: star.tries(up(skill)) for skill in LIMITED} == {
        skill: 9 if skill in lifted else ["genre-limit"] for skill in LIMITED
    }


@pytest.mark.parametrize(
    "pick",
    [
        q("specialized-training", skill="magic"),
        q("talented", skill="magic"),
        q("training-package", points={"magic": 1}),
        q("trivial-macguffin", points={"magic": 1}),
    ],
    ids=str,
)
def test_nothing_goes_to_magic_without_magic_dabbler(pick):
    assert Star().tries(pick) == ["genre-limit"]
    assert Star("soothsayer-academy", archetype="soothsayer").judge(pick).outcome == "applied"


def test_the_academys_magic_is_a_bonus_and_a_director_can_take_it_away():
    cleric = Star("holy-cantrips", archetype="clergy")
    assert (cleric.sheet.ratings["magic"], cleric.tries(up("magic"))) == (1, 3)
    strict = ruled(ROME, qualities=[{"id": "holy-cantrips", "bonus": None}])
    assert Star("holy-cantrips", archetype="clergy", genre=strict).problems == ["prerequisite"]


def test_there_is_one_birth_and_some_offices_need_it():
    citizen = Star("plebeian", faction="plebeians")
    assert citizen.tries("minor-patrician-family") == ["conflict"]
    assert citizen.tries(q("major-patrician-family", replaces="plebeian")) == 10
    assert Star("initiate", archetype="clergy").problems == ["prerequisite"]
    assert Star("known-citizen-of-rome", archetype="bureaucrat").problems == ["prerequisite"]


@pytest.mark.parametrize(
    ("faction", "expected"),
    [
        ("gentes-maiores", ["prerequisite", "conflict prerequisite", "conflict prerequisite", ""]),
        ("gentes-minores", ["prerequisite", "conflict prerequisite", "", "conflict prerequisite"]),
        ("plebeians", ["", "", "conflict", "conflict"]),
        ("collegia", ["", "", "", ""]),
        *((each, ["", "conflict", "conflict", "conflict"]) for each in ("liberti", "slaves", "foreign-tribes")),
    ],
)
def test_faction_and_birth_must_agree_at_creation(faction, expected):
    stars = [Star(faction=faction), *(Star(birth, faction=faction) for birth in BIRTHS)]
    assert [" ".join(star.problems) for star in stars] == expected


def test_in_play_a_birth_needs_approval_whatever_the_faction():
    seer = Star("soothsayer-academy", archetype="soothsayer", faction="slaves")
    assert seer.waits("plebeian")
    assert seer.waits(q("major-macguffin", "plebeian"))


def test_foreigners_start_with_a_consequence_that_is_no_flaw():
    foreigner = Star(faction="foreign-tribes")
    (burden,) = ROME.view(foreigner.sheet).burdens
    assert (burden.name, burden.kind, burden.attribute, burden.points) == ("Foreign Tribe", "Consequence", "Heart", 1)
    assert foreigner.tries({"buy_off": "Foreign Tribe"}) == ["unknown"]
    kinder = ruled(ROME, factions=[{"id": "foreign-tribes", "consequences": []}])
    assert kinder.view(Star(genre=kinder, faction="foreign-tribes").sheet).burdens == ()


def test_a_seat_takes_the_stronger_content():
    assert ROME.seat_content("slaves", "gladiator") == {"slavery": 3, "violence": 3}
    assert ROME.seat_content("liberti", "merchant") == {}
    rough = ruled(ROME, factions=[{"id": "slaves", "content": {"violence": 3}}])
    assert rough.seat_content("slaves", "legionnaire")["violence"] == 3


@pytest.mark.parametrize(
    ("archetype", "pick", "granted"),
    [
        ("artisan", q("touched-by-the-muses"), "major-macguffin"),
        ("bureaucrat", q("eirenarchs", q("talented", skill="fix")), "assistant talented"),
        ("criminal", q("made"), "calling-card connected"),
        ("criminal", q("noxii", "street-cred", "minor-macguffin"), "minor-macguffin street-cred"),
        ("merchant", q("open-for-business", "resourceful"), "my-so-called-average-life resourceful small-business"),
        ("legionnaire", q("training-package-legionnaire", "special-attack"), "special-attack trivial-macguffin"),
        ("soothsayer", q("magister"), "sidekick"),
        ("soothsayer", q("blessed-by-the-three", "avatar"), "avatar"),
    ],
)
def test_grants_come_free(archetype, pick, granted):
    star = Star(pick, archetype=archetype)
    assert star.problems == []
    assert star.sheet.qualities == sorted([pick["quality"], *granted.split()])


def test_two_of_means_two_different_and_a_scholar_needs_no_education():
    assert Star(q("noxii", "no-fear", "no-fear"), archetype="criminal").problems == ["bad-choice"]
    assert Star("scholar").tries("classical-education") == ["duplicate"]
    assert Star("classical-education").tries("scholar") == 20


def test_only_a_metahuman_quality_bought_with_xp_waits():
    assert Star().waits("empath")
    assert not Star().waits("lucky")
    assert not Star(archetype="soothsayer").waits(q("blessed-by-the-three", "avatar"))
    assert not Star(archetype="soothsayer").waits("empath", "soothsayer-academy")
    assert Star("holy-cantrips", archetype="clergy").waits("empath")
    assert not Star(genre=ruled(ROME, approvals=[{"id": "metahuman", "enabled": False}])).waits("empath")


def test_a_waiver_does_not_cover_the_upgrade_to_avatar():
    assert Star("soothsayer-academy", "magister", archetype="soothsayer").waits(q("avatar", replaces="sidekick"))
    assert not Star("sidekick", genre=WAR).waits("avatar")


def test_the_war_limits_no_skill_and_has_no_magic_until_it_is_switched_on():
    assert Star(genre=WAR, skills={"medicine": 5}).problems == []
    assert Star(genre=WAR, skills={"magic": 1}).problems == ["genre-limit"]
    assert Star(genre=WAR).tries("magic-dabbler", up("magic")) == ["genre-limit"]
    occult = ruled(WAR, switches=[{"id": "magic", "enabled": True}])
    assert Star(genre=occult).tries(up("magic")) == ["genre-limit"]
    assert not Star(genre=occult).waits("magic-dabbler", up("magic"))


def test_training_gives_points_and_no_training_package():
    star = Star(q("basic-training", points={"fighting": 7}), "training-package", genre=WAR)
    assert (star.problems, star.sheet.ratings["fighting"]) == ([], 7)
    assert Star("pet-bird", genre=WAR, archetype="pilot").sheet.qualities == ["major-macguffin", "pet-bird"]


def test_script_armor_is_three_times_the_attribute_plus_its_slots():
    assert Star(attributes={"body": 2}).row("body").script_armor == 11
    assert Star(q("enhanced", attribute="body"), attributes={"body": 1}).row("body").script_armor == 14


def test_a_purchase_without_a_price_leaves_out_insufficient():
    broke = Star("clown", xp=0)
    assert broke.tries("lucky", "laser-eyes") == ["unknown"]
    assert broke.tries(q("lucky", replaces="clown")) == ["bad-choice"]
    assert broke.tries("clown", "veteran") == ["duplicate", "insufficient", "wrong-archetype"]


def test_a_talent_is_unknown_to_morra():
    assert Star().tries({"talent": "lucky"}) == ["unknown"]


def test_an_accent_is_the_same_however_it_is_encoded():
    assert Star(q("literacy", label="Phénicien")).tries(q("literacy", label="Phe\u0301nicien")) == ["duplicate"]


def test_a_sheet_has_room_for_300_qualities():
    star, hoard = Star(xp=10_000), ["trivial-macguffin"] * 100
    assert star.buys(*hoard).buys(*hoard).buys(*hoard).tries("clown") == ["above-cap"]


def test_a_flaw_is_bought_off_once():
    star = Star().then(EntryKind.FLAW, {"flaw": "Limp", "attribute": "body", "points": 3})
    assert star.waits({"buy_off": "limp"})
    assert star.buys({"buy_off": "Limp"}).sheet.balance == 994
    assert star.tries({"buy_off": "Limp"}) == ["unknown"]


def test_what_depended_on_a_lost_quality_stays_and_blocks_nothing():
    star = Star("classical-education", skills={"art": 3}).buys("psychic", "telepathy")
    star.then(EntryKind.REVOKE, q("psychic")).then(EntryKind.REVOKE, q("classical-education"))
    assert (star.sheet.qualities, star.sheet.balance) == (["literacy", "telepathy"], 935)
    assert star.tries(up("crime")) == 3
    assert star.tries(up("art"), "clairvoyance") == ["genre-limit", "prerequisite"]


def test_a_lost_item_takes_its_powers_with_it():
    star = Star(q("major-macguffin", "flight", label="Sandals"), q("trivial-macguffin"))
    sandals = next(held for held in ROME.view(star.sheet).held if held.id == "major-macguffin")
    assert star.then(EntryKind.REVOKE, sandals.purchase).sheet.qualities == ["trivial-macguffin"]


def test_a_story_grant_is_free_of_price_and_ceiling():
    star = Star().then(EntryKind.GRANT, q("space-flight"))
    assert (star.sheet.qualities, star.sheet.balance) == (["space-flight"], 1000)


def test_a_risen_budget_gives_the_difference_once_and_a_fallen_one_takes_nothing():
    def left():
        return [pool.left for pool in ROME.view(star.sheet).unassigned]

    star = Star("flight").then(EntryKind.BUDGET, {"budget": "blockbuster"})
    assert left() == [2, 3, 3]
    assert codes(ROME.judge_assignment(star.sheet, [up("body")] * 3).problems) == ["over-budget"]
    ROME.apply(star.sheet, ROME.judge_assignment(star.sheet, [up("body"), up("crime"), q("clown")]).entry)
    star.then(EntryKind.BUDGET, {"budget": "indie"})
    assert (star.sheet.qualities, star.sheet.balance) == (["clown", "flight"], 1000)
    assert (star.tries(up("body")), star.tries("lucky")) == (9, ["above-ceiling"])
    star.then(EntryKind.BUDGET, {"budget": "blockbuster"})
    assert left() == [1, 2, 1]
