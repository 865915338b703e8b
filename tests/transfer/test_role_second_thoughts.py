"""Renaming a role in its file, and undoing an import."""

from dataclasses import replace

import pytest

from larp.accounts.models import HOST
from larp.casting import role_fields, roles
from larp.database import session
from larp.foundation.errors import NotFound
from larp.transfer.roles.undoing import latest_import, undo_import
from tests.support import casting, make
from tests.support.role_files import blocking, imported, planned, told, written
from tests.support.runs import another_run

FIRST = """Name,Backstory,Ties
Livia,Livia keeps the ferry and has never told anyone where it goes at night.,Marcus | He owes you.
Marcus,A tax collector who has lost the ledger of the whole province.,Livia | You owe her.
"""
SECOND = """Name,Backstory,Ties,Costume
Livia,She sold the ferry.,Titus | Your buyer.,Oilskins
Marcus,A tax collector who has lost the ledger of the whole province.,,
Titus,A merchant.,Livia | She cheated you.,Silk
"""


@pytest.fixture
def event(app):
    made = make.event(make.campaign("no-rules"))
    imported(made, FIRST)
    return made


def undo(event):
    return undo_import(HOST, event, latest_import(event).id)


def role(event, name):
    return next(each for each in roles.roles_of(event) if each.character.name == name)


def test_a_new_name_over_the_same_story_is_asked_about(event):
    renamed = FIRST.replace("Livia", "Octavia")
    assert "new or renamed" in blocking(planned(event, renamed))
    assert list(imported(event, renamed, answers={"Octavia": "new"})) == ["Livia", "Marcus", "Octavia"]


@pytest.mark.slow
def test_a_renamed_role_is_there_once_with_its_ties_and_player_in_every_run(event):
    second, livia = another_run(event), role(event, "Livia")
    casting.player(event), casting.player(event)
    players = {each.role: player for player, each in casting.publish(event).items()}
    assert list(imported(event, FIRST.replace("Livia", "Octavia"), answers={"Octavia": "Livia"})) == [
        "Octavia",
        "Marcus",
    ]
    assert casting.published(event)[players[livia]].character.name == "Octavia"
    assert told(event) == told(second) == {("Octavia", "Marcus"): "He owes you.", ("Marcus", "Octavia"): "You owe her."}


def test_a_role_that_is_renamed_and_rewritten_is_new_unless_the_writer_says_otherwise(event):
    sheet = "Name,Backstory\nOctavia,A senator.\nMarcus,A clerk.\n"
    plan = planned(event, sheet)
    [question] = plan.questions.asked.values()
    assert (blocking(plan), question.chosen, list(question.options)) == ("", "new", ["new", "was livia"])
    assert list(imported(event, sheet, answers={"renamed: Octavia": "was livia"})) == ["Octavia", "Marcus"]


def test_two_roles_cannot_both_be_one_renamed(event):
    sheet = "Name,Backstory\nOctavia,A senator.\nJulia,A poet.\nMarcus,A clerk.\n"
    assert "Only one role" in blocking(planned(event, sheet, answers={"Octavia": "Livia", "Julia": "Livia"}))


def test_undoing_gives_back_the_roles_ties_and_fields_as_they_were(event):
    before = written(event), told(event)
    imported(event, SECOND)
    assert (written(event), told(event)) != before
    assert role_fields.fields_of(event)
    # The same file again is no import of its own.
    imported(event, SECOND)
    assert undo(event) == []
    assert (written(event), told(event)) == before
    assert not role_fields.fields_of(event)


def test_undoing_keeps_what_was_written_or_cast_since(event):
    imported(event, SECOND)
    livia = role(event, "Livia")
    roles.edit_role(HOST, event, livia, replace(roles.details_of(livia), backstory="By hand."))
    for _each in range(3):
        casting.player(event)
    casting.publish(event)
    assert undo(event) == ["Livia", "Titus"]
    assert (written(event)["Livia"].backstory, written(event)["Livia"].fields) == ("By hand.", {})
    assert "Titus" in written(event)


def test_undoing_gives_a_regrouped_role_its_sheet_back(app):
    event = make.event()
    livia = casting.written_role(event, "Livia")
    sheet = livia.character.creation
    imported(event, f"Name,Archetype\nLivia,{event.genre.archetypes[1].name}\n")
    assert livia.character.creation != sheet
    assert undo(event) == []
    assert livia.character.creation == sheet


def test_a_stale_page_cannot_undo_a_later_import(event):
    stale = latest_import(event).id
    imported(event, SECOND)
    with pytest.raises(NotFound, match="Only the latest"):
        undo_import(HOST, event, stale)


def test_a_writer_undoes_an_import_from_its_page(event, client):
    browser, page = client(make.staff(event, "director")), f"/events/{event.slug}/roles/spreadsheet"
    assert "Undo this import" in browser.get(page).text
    assert "is undone" in browser.post(f"{page}/imports/{latest_import(event).id}/undo", follow_redirects=True).text
    session.expire_all()
    assert written(event) == {}
    assert "Undo this import" not in browser.get(page).text
