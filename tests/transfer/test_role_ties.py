import pytest

from larp.accounts.models import HOST
from larp.casting import role_fields, roles
from larp.casting.quotas import houses_of
from larp.story import caster_review
from larp.story.release import release, take_back
from larp.ties import tie_writing
from larp.ties.tie_writing import TieDetails
from larp.transfer.roles.differences import differences_in
from larp.transfer.roles.exporting import role_table
from larp.transfer.roles.importing import import_roles
from larp.transfer.tables import write_csv, write_xlsx
from tests.support import casting, make
from tests.support.role_files import blocking, imported, planned, told
from tests.support.transfer import as_csv


@pytest.fixture
def event(app):
    return make.event()


def sheet(livia="", otho="", nerva="", header="Ties"):
    rows = ("Livia", livia), ("Otho Rufus", otho), ("Nerva", nerva)
    return as_csv(("Name", "Story", header), *((name, "Lives.", cell) for name, cell in rows))


def test_each_side_reads_its_own_text_and_one_that_lists_nothing_knows_nothing(event):
    imported(event, sheet("Otho Rufus | You trust him.\nNerva", "Livia | The hemlock is bought. | violence 2"))
    assert told(event) == {
        ("Livia", "Otho Rufus"): "You trust him.",
        ("Otho Rufus", "Livia"): "The hemlock is bought.",
        ("Livia", "Nerva"): "",
    }
    assert [tie.content for tie in tie_writing.ties_of(HOST, event)] == [{"violence": 2}, {}]


def test_ties_are_read_however_they_are_written(event):
    ways = {
        "Otho Rufus: a debt\nNerva - a grudge": ("a debt", "a grudge"),
        "- **Otho Rufus:** a debt\n- **nerva** — a grudge": ("a debt", "a grudge"),
        "Otho Rufus (a debt), Nerva (a grudge)": ("a debt", "a grudge"),
        "Otho Rufus|a debt; Nerva|a grudge; an old one": ("a debt", "a grudge; an old one"),
        "1. Otho Rufus, a debt\n2. Nerva -> this | that": ("a debt", "this | that"),
        "Brother: Otho Rufus\nRival: Nerva": ("Brother", "Rival"),
        "Otho Rufus, Nerva": ("", ""),
        "Otho Rufus\nHe fears Nerva.\n\nAnd you.\nNerva\nMind: she lies.": (
            "He fears Nerva.\n\nAnd you.",
            "Mind: she lies.",
        ),
        "You owe Otho Rufus.\nNerva's cat is yours.": ("You owe Otho Rufus.", "Nerva's cat is yours."),
        "Otho Rufus | He knows.\nSo does Nerva.\nNerva | A spy.": ("He knows.\nSo does Nerva.", "A spy."),
    }
    for cell, texts in ways.items():
        plan = planned(event, sheet(cell))
        sides = plan.roles["livia",].listed.sides.values()
        assert (plan.problems, {side.name: side.text for side in sides}) == (
            [],
            dict(zip(("Otho Rufus", "Nerva"), texts, strict=True)),
        ), cell


@pytest.mark.parametrize(
    "files",
    [
        "Name,Story,Relation 1,Relation 1 text,Relation 2\nLivia,x,Otho,Rivals,\nOtho,x,,,",
        "Name,Story,Rivals\nLivia,x,Otho\nOtho,x,",
        "Name,Story,Livia,Otho\nLivia,x,,Rivals\nOtho,x,,",
        {"ties.csv": "From,To,Text\nLivia,Otho,Rivals", "roles.csv": "Name,Story\nLivia,x\nOtho,x"},
    ],
)
def test_ties_may_have_columns_a_grid_or_a_sheet_of_their_own(event, files):
    assert {each.backstory for each in imported(event, files).values()} == {"x"}
    assert told(event) == {("Livia", "Otho"): "Rivals"}


def test_a_name_that_is_no_roles_is_asked_about_and_never_guessed(event):
    file = sheet("Otho | a debt\nYour late mother | She warned you.")
    assert "No written role is called “Otho”. Is it Otho Rufus?" in blocking(planned(event, file))
    for cell in ("Nerva, Nobody", "Nerva | a debt\nNobody: a grudge", "Livia | you", "Nerva | a debt | spiders 2"):
        assert "Row 2, Ties" in blocking(planned(event, sheet(cell))), cell
    livia = imported(event, file, answers={"Otho": "Otho Rufus", "Your late mother": "keep"})["Livia"]
    assert told(event) == {("Livia", "Otho Rufus"): "a debt"}
    assert livia.fields == {"Other ties": "**Your late mother** She warned you."}
    assert [each.for_player for each in role_fields.fields_of(event)] == [True]


def test_a_column_of_other_roles_under_an_unknown_title_is_a_question(event):
    file = sheet("Nerva | poisons you", header="What they do not suspect")
    assert "Does it hold ties" in blocking(planned(event, file))
    imported(event, file, columns={"C": "staff-field"})
    assert told(event) == {}


def test_a_line_moved_to_another_row_leaves_the_first_but_a_tie_written_by_hand_stays(event):
    imported(event, sheet("Otho Rufus | You trust him.", "Livia | Hemlock.\nNerva | Cousins."))
    livia, _otho, nerva = (role.character_id for role in roles.roles_of(event) if role.written)
    take_back(HOST, event, tie_writing.ties_of(HOST, event)[:1])
    release(HOST, event, [tie_writing.add_tie(HOST, event, livia, nerva, TieDetails("Twins."))])
    again = sheet("Otho Rufus | You trust him.", nerva="Otho Rufus | Hemlock.")
    assert differences_in(planned(event, again))[1].differences == [
        ("Tie to Livia", "Hemlock.", "(Does not know of it)"),
        ("Tie to Nerva", "Cousins.", "(Does not know of it)"),
    ]
    imported(event, again)
    by_hand = {("Livia", "Nerva"): "Twins.", ("Nerva", "Livia"): "Twins."}
    assert told(event) == by_hand | {("Nerva", "Otho Rufus"): "Hemlock."}
    imported(event, sheet())
    assert (told(event), len(tie_writing.ties_of(HOST, event))) == (by_hand, 1)


def test_importing_again_takes_a_secret_from_the_side_that_was_given_it_as_a_shared_text(event):
    livia, otho = (casting.written_role(event, name).character_id for name in ("Livia", "Otho Rufus"))
    release(HOST, event, [tie_writing.add_tie(HOST, event, livia, otho, TieDetails("Hemlock."))])
    imported(event, sheet(otho="Livia | Hemlock."))
    assert told(event) == {("Otho Rufus", "Livia"): "Hemlock."}


@pytest.mark.parametrize("write", [write_csv, lambda *table: write_xlsx(*table, title="Roles")])
def test_downloaded_roles_import_into_another_event_unchanged_and_into_their_own_change_nothing(event, write):
    house, target = next(iter(houses_of(event.genre, "gentes-maiores"))), make.event()
    for title, for_player in (("Fate", True), ("Costume", False)):
        role_fields.add_field(HOST, event, title, for_player=for_player)
    own = {"teaser": "One\nTwo", "content": {"gore:by-me": 2}, "fields": {"Fate": "Dies", "Costume": "Toga"}}
    livia = casting.written_role(event, "=Livia, 李", house=house, writer="Ben", **own).character_id
    otho, nerva = (
        casting.written_role(event, name, "slaves", secrets="None").character_id for name in ("Otho", "Nerva")
    )
    owner = TieDetails("Owner | owned", "Mind:\n\nNerva: a spy", content={"slavery": 3, "sexual-content": 1})
    secret = TieDetails("Twins.", own_unaware=True)
    release(
        HOST,
        event,
        [tie_writing.add_tie(HOST, event, livia, otho, owner), tie_writing.add_tie(HOST, event, livia, nerva, secret)],
    )
    file = write(*role_table(HOST, event))
    assert {each.outcome for each in differences_in(planned(event, file))} == {"unchanged"}
    imported(target, file)
    assert (role_table(HOST, target), told(target)) == (role_table(HOST, event), told(event))


def test_what_a_director_adds_to_cast_roles_waits_for_a_caster_and_is_said_to(event):
    first = "Name,Story,Gore,Ties\nLivia,Bakes.,0,\nOtho,Fishes.,0,"
    imported(event, first)
    players, director = [casting.player(event) for _ in "ab"], make.staff(event, "director")
    cast = casting.publish(event)
    again = first.replace("Bakes.,0,", "Butchers.,3,Otho | Prey.")
    assert import_roles(director, planned(event, again, by=director)) == [
        "2 changes to roles or ties that are cast wait for a caster to release them."
    ]
    assert ({cast[each].character.backstory for each in players}, told(event)) == ({"Bakes.", "Fishes."}, {})
    assert {each.outcome for each in differences_in(planned(event, again, by=director))} == {"unchanged"}
    caster_review.release_waiting(HOST, event, [item.key for item in caster_review.list_waiting(HOST, event)])
    assert {cast[each].character.backstory for each in players} == {"Butchers.", "Fishes."}
    assert told(event) == {("Livia", "Otho"): "Prey."}


def test_new_words_that_are_past_their_players_limits_wait_for_the_recast(event):
    imported(event, "Name,Story\nLivia,Bakes.")
    gentle = casting.player(event, limits={"torture": "no"})
    character = casting.publish(event)[gentle].character
    [said] = import_roles(HOST, planned(event, "Name,Story,Torture\nLivia,The rack.,3"))
    assert ("past its player's limits" in said, character.backstory) == (True, "Bakes.")
    imported(event, "Name,Story\nLivia,The wheel.", by=make.staff(event, "director"))
    assert character.backstory == "Bakes."
    hardy = casting.player(event)
    assert (casting.publish(event)[hardy].character, character.backstory) == (character, "The wheel.")
