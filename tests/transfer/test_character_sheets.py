import json

import pytest

import rules
from larp.accounts.models import HOST
from larp.characters import import_export, ledger, lifecycle, reversals, reviews
from larp.characters.models import Standing
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.registration.models import Status
from larp.transfer.characters import importing
from larp.transfer.characters.exporting import character_table
from larp.transfer.tables import write_csv, write_xlsx
from rules.typed_lists import split_joined
from tests.support import casting, characters, make
from tests.support.app import on_both_databases
from tests.support.character_sheets import BREAKING, VETERANS, brought_in, cast_of, planned
from tests.support.characters import book, spent
from tests.support.transfer import roster

pytestmark = pytest.mark.usefixtures("app")


def stated(event, content, **options):
    plan = planned(event, content, **options)
    assert plan.blocking == []
    return [(each.player and each.player.email, each.stated) for each in plan.changes]


@on_both_databases
def test_each_player_gets_a_place_and_a_character_whose_ledger_opens_with_one_entry():
    brought_in(event := make.event())
    dacia, people = cast_of(event)["Dacia"], roster(event)
    assert [(each.name, each.status, each.born.year) for each in people.values()] == [
        ("Ana Pike", Status.CONFIRMED, 1991),
        ("Ben Holt", Status.CONFIRMED, 1985),
    ]
    assert (dacia.player_id, lifecycle.events_of(dacia)) == (people["ana"].account_id, [event])
    assert sheet_of(dacia).ratings == {"body": 5, "heart": 3, "mind": 2, "soul": 3, "fighting": 6, "notice": 2}
    [entry] = book(dacia)
    assert entry.amount == 40
    assert entry.summary.endswith("Fighting 6, Notice 2; Sixth Sense; Specialized Training (Fighting); 40 XP unspent")
    with pytest.raises(Conflict, match="undo the import"):
        reversals.reverse(HOST, entry, "A slip")


def test_later_prices_and_caps_read_the_base_rating():
    brought_in(event := make.event())
    dacia = cast_of(event)["Dacia"]
    assert (spent(dacia, "fighting").cost, sheet_of(dacia).ratings["fighting"]) == (15, 7)
    assert "above-cap" in spent(dacia, "fighting").problems


def test_a_broken_rule_refuses_the_file_until_it_is_kept_and_then_blocks_no_other_spend():
    event = make.event()
    with pytest.raises(Refused, match=r"Row 4.*Nerva.*Medicine"):
        brought_in(event, BREAKING)
    assert (cast_of(event), roster(event)) == ({}, {})
    brought_in(event, BREAKING, keep_all=True)
    nerva = cast_of(event)["Nerva"]
    assert "Director's exception" in book(nerva)[0].reason
    assert (spent(nerva, "notice").outcome, spent(nerva, "medicine").problems) == ("applied", ["genre-limit"])
    assert brought_in(event, BREAKING) is None


@pytest.mark.parametrize(
    "content",
    [
        "E-mail;Name;DOB;Char name;Class;Allegiance;Physical;Social;Mental;soul;Skills;Merits;XP earned;XP spent\n"
        "ANA@example.org;Ana Pike;21 March 1991;Dacia;gladiator;liberti;5;3;2;3;Fighting 6, Notice: 2;"
        "specialised training - fighting, sixth-sense;100;60",
        "Our campaign\n\nName,Player name,Mail,Archetype,Faction,BODY,HEART,MIND,SOUL,Skill: Fighting,Notice (final),"
        "Quality 1,Quality 2,Total XP,Unspent XP,Phone\nDacia,Ana Pike,ana@example.org,Gladiator,The Liberti,"
        "5.0,•••,2,3,6,2,Specialized Training: Fighting,Sixth sense,90,40 XP,555\nTotal,,,,,5,3,2,3,6,2,,,90,40,",
        "Character,Dacia\nPlayer,Ana Pike\nEmail,ana@example.org\nFaction,Liberti\n"
        "Archetype,Gladiator\nBody,5\nHeart,3\n"
        "Mind,2\nSoul,3\nFighting,6\nNotice,2\nQuality,Sixth Sense\n"
        "Quality,Specialized Training (Fighting)\nXP,40\nStatus,paid",
        *(VETERANS.replace("; Sixth", f"{word} Sixth").partition("Ben")[0] for word in (" and", " &", " /", " +")),
        VETERANS.replace(
            "Specialized Training (Fighting); Sixth Sense", "Sixth Sense/Specialized Training: Fighting"
        ).partition("Ben")[0],
        VETERANS.replace("Email,", "").replace(",ana@example.org", " <ana@example.org>").partition("Ben")[0],
        "First name,Last name,Email,Character,Faction,Archetype,Body,Heart,Mind,Soul,Fighting,Notice,Crime,"
        "Sixth Sense,Specialized Training,Lucky,Experience\n"
        "Ana,Pike,ana@example.org,Dacia,Liberti,Gladiator,5,3,2,3,6,2,-,x,Fighting,no,40",
    ],
)
def test_other_shapes_of_sheet_give_the_same_character(content):
    event = make.event()
    assert stated(event, content) == stated(event, VETERANS)[:1]


def test_and_between_a_qualitys_choices_does_not_make_a_rating_of_one():
    content = VETERANS.replace("Specialized Training (Fighting)", "Specialized Training: Fighting and Stunts 3")
    assert [each.column for each in planned(make.event(), content).blocking] == ["Qualities"]


def test_a_name_with_and_in_it_stays_whole_in_a_list():
    assert split_joined("Read & Write / Mana 3", ["/"]) == ["Read & Write", "Mana 3"]
    assert split_joined("Literacy (Greek and Latin) and Lucky", ["and"]) == ["Literacy (Greek and Latin)", "Lucky"]


def test_an_unknown_name_is_asked_about_and_the_answer_is_remembered():
    event, content = make.event(), VETERANS.replace("Sixth Sense", "Sixt Sense; Pet lion (Leo)")
    asked = [each.message for each in planned(event, content, keep_all=True).blocking]
    assert (len(asked), "Is it Sixth Sense?" in asked[0], "Pet lion" in asked[1]) == (2, True, True)
    brought_in(event, content, answers={"sixt sense": "Sixth Sense", "Pet lion": "note"})
    dacia = cast_of(event)["Dacia"]
    assert ("sixth-sense" in sheet_of(dacia).qualities, "Pet lion (Leo)" in book(dacia)[0].reason) == (True, True)
    assert brought_in(event, content) is None


@pytest.mark.parametrize(
    ("old", "new", "column", "said"),
    [
        (",Notice,", ",Perception,", "Perception", "may hold a name or a rating"),
        (",Notice,", ",History,", "History", "may hold a name or a rating"),
        (",XP\n", ",Total XP\n", "Total XP", "how many points are unspent"),
        (",Notice,", ",Fighting,", "Fighting", "holds the same thing"),
        (",6,2,", ",6,lots,", "Notice", "Dacia: “lots” is not a rating"),
        (",40\n", ",4.5\n", "XP", "not a whole number"),
        ("Dacia", "", "Character", "needs a name"),
        ("Liberti", "Libertines", "Faction", "Is it Liberti?"),
        ("ana@example.org", "ben@example.org", "Email", "the same address"),
        ("ana@example.org", "", "Email", "address is missing"),
    ],
)
def test_what_cannot_be_read_without_a_guess_stops_the_import(old, new, column, said):
    [problem] = planned(make.event(), VETERANS.replace(old, new)).blocking
    assert (problem.column, said in problem.message) == (column, True), problem


@on_both_databases
def test_the_same_file_changes_nothing_even_after_play_and_a_corrected_one_mends_only_the_unplayed():
    brought_in(event := make.event())
    dacia, rufus = cast_of(event).values()
    spent(dacia, "notice")
    assert brought_in(event) is None
    record = brought_in(event, VETERANS.replace(",40\n", ",50\n").replace(",21\n", ",12\n"))
    assert (sheet_of(dacia).balance, sheet_of(rufus).balance, len(cast_of(event))) == (31, 12, 2)
    importing.undo(HOST, record)
    assert (sheet_of(rufus).balance, sum(each.amount for each in book(rufus))) == (21, 21)


@pytest.mark.slow
@on_both_databases
def test_undoing_removes_characters_and_places_but_not_what_has_been_played():
    record = brought_in(event := make.event())
    spent(cast_of(event)["Dacia"], "notice")
    assert importing.undo(HOST, record).staying == ["Dacia"]
    assert (list(cast_of(event)), list(roster(event))) == (["Dacia"], ["ana"])
    with pytest.raises(Conflict):
        importing.undo(HOST, record)
    brought_in(event)
    assert (list(cast_of(event)), list(roster(event))) == (["Dacia", "Rufus"], ["ana", "ben"])


def test_a_director_gives_no_places_and_an_organiser_finishes_with_the_same_file():
    event = make.event()
    ana = make.registration(event, "Ana Pike")
    with pytest.raises(Forbidden):
        brought_in(event, by=make.staff(event, "caster"))
    brought_in(event, by=make.staff(event, "director"))
    assert ([each.player_id for each in cast_of(event).values()], len(roster(event))) == ([ana.account_id, None], 1)
    brought_in(event, VETERANS.replace("ana@example.org", ana.account.email), by=make.staff(event, "organiser"))
    assert [each.player_id for each in cast_of(event).values()] == [ana.account_id, roster(event)["ben"].account_id]


def test_an_address_that_nobody_has_proven_gets_no_character():
    event = make.event()
    make.registration(event, person=make.account("Ana Pike", email="ana@example.org", proven_at=None))
    brought_in(event)
    assert [each.player_id is None for each in cast_of(event).values()] == [True, False]


def test_an_address_alone_finds_a_player_who_has_signed_up():
    ana = make.registration(event := make.event())
    brought_in(event, f"Email,Character,Faction,Archetype\n{ana.account.email},Dacia,Liberti,Gladiator")
    assert cast_of(event)["Dacia"].player_id == ana.account_id


def test_two_players_may_each_have_a_character_of_one_name():
    event, content = make.event(), VETERANS.replace("Rufus", "Dacia")
    assert len(brought_in(event, content).effects["added"]) == 2
    assert brought_in(event, content) is None


def test_a_player_is_cast_as_the_character_that_was_brought_in():
    event = make.event()
    ana = casting.player(event, "Ana Pike")
    brought_in(event, VETERANS.replace("ana@example.org", ana.account.email).rsplit("Ben", 1)[0])
    assert casting.publish(event)[ana].character.name == "Dacia"


def test_a_rebuild_refunds_what_was_brought_in_and_counts_nothing_twice():
    brought_in(event := make.event())
    dacia, creation = cast_of(event)["Dacia"], characters.GLADIATOR
    worth = event.genre.opener.worth
    due = worth(sheet_of(dacia)) - worth(event.genre.start(creation))
    assert reviews.refund_for(dacia, creation) == due > 0
    for _again in range(2):
        lifecycle.install_creation(HOST, dacia, creation)
        assert (sheet_of(dacia).ratings, sheet_of(dacia).balance) == (event.genre.start(creation).ratings, 40 + due)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "write"),
    [
        ("mystical-rome", write_csv),
        ("punching-nazis", write_xlsx),
        ("roman-senators", write_csv),
        ("lantern-road", write_xlsx),
    ],
)
def test_an_export_changes_nothing_here_and_gives_the_same_sheets_elsewhere(genre, write):
    here, there = make.event(make.campaign(genre)), make.event(make.campaign(genre))
    for seed in range(4):
        creation, player = here.genre.new_creation({}, seed), make.registration(here).account
        made = lifecycle.create_character(here.campaign, creation, player.id, backstory="=1+1\nBorn at sea.")
        lifecycle.add_to_event([made], here)
        ledger.award(HOST, made, seed + 1, "Played")
    lifecycle.retire(HOST, made, dead=True, carry_percent=0, reason="Drowned")
    table = character_table(HOST, here)
    assert brought_in(here, write(*table)) is None
    brought_in(there, write(*table))
    assert character_table(HOST, there) == table
    for old, new in zip(cast_of(here).values(), cast_of(there).values(), strict=True):
        prices = [[(o.name, o.price) for o in here.genre.offers(sheet_of(each))] for each in (old, new)]
        assert prices[0] == prices[1]
        file = rules.check_file(import_export.export(HOST, new), here.genre)
        assert (file.sheet.ratings, file.sheet.balance) == (sheet_of(old).ratings, sheet_of(old).balance)
    assert new.standing is Standing.DEAD


def test_an_export_carries_exceptions_and_companions_and_addresses_only_for_an_organiser():
    here, there = make.event(), make.event()
    brought_in(here, BREAKING.replace("Sixth Sense", "Assistant"), keep_all=True)
    brought_in(here, write_csv(*character_table(HOST, here)))
    dacia = cast_of(here)["Dacia"]
    creation = {"name": "Tiro", "kind": "assistant", "archetype": "artisan", "faction": "liberti"}
    lifecycle.create_character(here.campaign, creation, dacia.player_id, owner_id=dacia.id)
    assert planned(here, write_csv(*character_table(HOST, here))).problems == []
    brought_in(there, write_csv(*character_table(HOST, here)))
    assert (list(cast_of(there)), cast_of(there)["Tiro"].owner) == (list(cast_of(here)), cast_of(there)["Dacia"])
    readers = (make.staff(here, role) for role in ("organiser", "director"))
    assert ["ana@example.org" in character_table(each, here)[1][0] for each in readers] == [True, False]


def test_a_star_and_a_skill_list_character_are_judged_by_their_own_games():
    senate = make.event(make.campaign("roman-senators"))
    content = "Star,Charisma,Honor,Rhetoric,Talents,Story points\nCato,3,6,2,Skill Mastery (Rhetoric),4"
    assert {each.code for each in planned(senate, content).changes[0].broken} == {"above-cap", "prerequisite"}
    road = make.event(make.campaign("lantern-road"))
    skill = next(each for each in road.genre.catalogue.skills.values() if each.needs)
    [change] = planned(road, f"Character,Skills,XP\nWren,{skill.name.upper()},3").changes
    assert change.stated.ratings == {skill.listed.id: 1}
    assert "prerequisite" in {each.code for each in change.broken}


@pytest.mark.slow
def test_the_commands_refuse_keep_repeat_and_export(larp, tmp_path):
    event = make.event(slug="saturnalia")
    session.commit()
    (file := tmp_path / "old.csv").write_text(BREAKING)
    command = ("characters", "import", file, "--event", "saturnalia")
    refused = larp(*command, "--json", check=False)
    assert [each["problems"] for each in json.loads(refused.stdout)["characters"]] == [[], [], ["genre-limit"]]
    assert (refused.returncode, all(each in refused.stderr for each in (str(file), "Nerva", "--as-is"))) == (1, True)
    kept = json.loads(larp(*command, "--as-is", "--json").stdout)["characters"]
    assert [(each["id"], each["email"]) for each in kept] == [(c.id, c.player.email) for c in cast_of(event).values()]
    session.commit()
    larp("characters", "export", "--event", "saturnalia", "--out", out := tmp_path / "new.xlsx")
    assert "Nothing changed" in larp("characters", "import", out, "--event", "saturnalia").stdout
