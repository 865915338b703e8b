import pytest

from larp.accounts.models import HOST
from larp.casting import role_fields
from larp.casting.models import Need
from larp.characters import lifecycle
from larp.foundation.errors import Refused
from larp.transfer.roles.differences import differences_in, notes_on
from tests.support import casting, make
from tests.support.role_files import ROLE_SAMPLES, blocking, imported, planned, written
from tests.support.transfer import SAMPLES


@pytest.fixture
def event(app):
    return make.event()


def readers(event):
    return {each.title: each.for_player for each in role_fields.fields_of(event)}


def test_the_samples_come_in_under_their_own_headers(event):
    livia = imported(event, ROLE_SAMPLES / "roles-other-headers.tsv")["Livia Crispa"]
    assert (livia.teaser, livia.backstory) == ("A baker.", "She waters the flour.")
    assert (livia.faction, livia.archetype, livia.need) == ("plebeians", "", Need.WANTED)
    found = imported(event, ROLE_SAMPLES / "roles-split-name.csv")
    assert {name: (each.archetype, each.teaser) for name, each in found.items()} == {
        "Livia Crispa": ("artisan", "A baker."),
        "Gaius Varro": ("merchant", ""),
    }


@pytest.mark.parametrize(
    "sheet",
    [
        "Surname,Given name,Story\nCrispa,Livia,Bakes.",
        "Vorname;Name;Hintergrund\nLivia;Crispa;Bakes.",
        "Name,First name,Last name,Bio\nLivia Crispa,Livia,Crispa,Bakes.",
        "Name,Character name,Description\nAnn,Livia Crispa,Bakes.",
        "Role,Name,Background\nBaker,Livia Crispa,Bakes.",
        "Our roles,\n\nCHARACTER ,text\nLivia  Crispa,Bakes.\nTotal,1",
    ],
)
def test_a_name_and_a_backstory_are_found_however_they_are_headed(event, sheet):
    assert {name: (each.backstory, each.teaser) for name, each in imported(event, sheet).items()} == {
        "Livia Crispa": ("Bakes.", "")
    }


def test_a_column_is_judged_by_its_cells_too_and_a_blank_never_hides_a_factions_content(event):
    sheet = (
        "Name;Gruppe;Type;Slavery;Gewalt (0-3);Content: Gore;Sex;Spiders;How badly\n"
        "Livia;slave;gladiators;;;Central;F;3;essential\nOtho;Liberti;Clergy;1,0;2;;M;;\n"
    )
    assert [problem.column for problem in planned(event, sheet).problems] == ["Spiders"]
    livia, otho = imported(event, sheet).values()
    assert (livia.faction, livia.archetype, livia.need, otho.need) == ("slaves", "gladiator", "essential", "wanted")
    assert (livia.content, otho.content) == ({"slavery": 3, "violence": 3, "gore": 3}, {"slavery": 1, "violence": 2})
    assert {each.outcome for each in differences_in(planned(event, sheet))} == {"unchanged"}


def test_a_list_of_topics_is_content_and_a_topic_without_a_strength_is_central(event):
    sheet = 'Name,Content warnings\nLivia,"romance 2, Gore; spiders"'
    assert "spiders" in planned(event, sheet).problems[0].message
    assert imported(event, sheet)["Livia"].content == {"romance": 2, "gore": 3}


def test_a_column_that_nobody_has_placed_is_for_staff_and_a_players_name_is_left_out(event):
    sheet = "Name,Story,Costume notes,Secrets (GM only),Fate,Player,Reach\nLivia,Bakes.,Toga,Spy,Dies,Ann,a@example.org"
    assert "for staff, and are in no packet: Secrets (GM only), Fate" in " ".join(notes_on(planned(event, sheet)))
    livia = imported(event, sheet)["Livia"]
    assert (livia.secrets, livia.fields) == ("", {"Costume notes": "Toga", "Secrets (GM only)": "Spy", "Fate": "Dies"})
    assert readers(event) == {"Costume notes": True, "Secrets (GM only)": False, "Fate": False}


def test_a_correction_is_remembered_but_never_overrules_who_the_event_lets_read_a_field(event):
    sheet = "Wer,Vita,Fate\nLivia,Bakes.,Dies"
    assert "No column holds the roles' names" in blocking(planned(event, sheet))
    with pytest.raises(Refused, match="no field “nam”"):
        planned(event, sheet, columns={"Wer": "nam"})
    imported(event, sheet, columns={"Wer": "name", "vita": "Backstory", "C": "player-field"})
    [fate] = role_fields.fields_of(event)
    assert fate.for_player
    role_fields.edit_field(HOST, event, fate, "Fate", for_player=False)
    assert imported(event, sheet.replace("Bakes", "Brews"))["Livia"].backstory == "Brews."
    assert readers(event) == {"Fate": False}


def test_a_word_that_is_not_understood_is_asked_about_and_an_answer_settles_it(event):
    sheet = "Name,Faction,Priority,Gore\nLivia,Goths,A,yes\n"
    answers = {}
    for text, answer in (("Goths", "Foreign Tribes"), ("A", "essential"), ("yes", "2")):
        assert f"“{text}”" in blocking(planned(event, sheet, answers=answers))
        answers[text] = answer
    livia = imported(event, sheet, answers=answers)["Livia"]
    assert (livia.faction, livia.need, livia.content) == ("foreign-tribes", Need.ESSENTIAL, {"gore": 2})


def test_a_sheet_with_faults_names_each_row(event):
    casting.written_role(event, "Livia")
    sheet = (
        "Name,Faction,Gore,Backstory\nLivia,,1,New\nA,Goths,,\nB,Liberti,4,\nlívia,Liberti,,\n,Liberti,,Who?\nC,,,a,b\n"
    )
    causes = {3: "Goths", 4: "from 0 to 3", 5: "Row 2 is the same", 6: "needs a name", 7: "more cells"}
    found = {problem.row: problem.message for problem in planned(event, sheet).problems if problem.blocks}
    assert {row: causes[row] in message for row, message in found.items()} == dict.fromkeys(causes, True)


@pytest.mark.parametrize("sheet", ["", "Name,Faction\n", "Name,Faction\nTotal,40\n"])
def test_a_file_that_gives_no_role_is_refused(event, sheet):
    with pytest.raises(Refused, match=r"empty|gives no role"):
        planned(event, sheet)


def test_sign_ups_and_columns_that_could_each_be_the_name_are_questions(event):
    assert blocking(planned(event, SAMPLES / "weekend-120.csv"))
    assert "list of people" in blocking(planned(event, "Name,Email,Allergies\nAnn,a@example.org,Nuts"))
    assert "same thing" in blocking(planned(event, "Name,Character,Story\nAnn,Livia,Bakes."))
    assert written(event) == {}


def test_importing_again_shows_what_would_change_and_leaves_what_the_file_has_no_column_for(event):
    imported(event, "Name,Faction,Archetype,Need,Secrets\nLivia,Plebeians,Artisan,essential,Spy\nOtho,Liberti,Clergy,,")
    again = "Name,Faction,Status\nLivia,Slaves,Done\nOtho,Liberti,\nNerva,Liberti,"
    livia, otho, nerva = differences_in(planned(event, again))
    assert (livia.outcome, otho.outcome, nerva.outcome) == ("changed", "unchanged", "new")
    assert [each.label for each in livia.differences] == ["Faction", "Status", "Content", "Sheet"]
    assert written(event)["Livia"].faction == "plebeians"
    livia = imported(event, again)["Livia"]
    assert (livia.need, livia.secrets, livia.content) == (Need.ESSENTIAL, "Spy", {"slavery": 3})
    assert "stays" in notes_on(planned(event, again.replace("Otho", "Otto")))[0]


def test_a_cast_role_takes_new_words_but_not_another_faction(event):
    sheet = "Name,Faction,Archetype,Backstory\nLivia,Plebeians,Artisan,Bakes."
    imported(event, sheet)
    player = casting.player(event)
    character = casting.publish(event)[player].character
    creation = character.creation
    imported(event, sheet.replace("Bakes", "Brews"))
    assert (character.backstory, character.creation, character.player_id) == ("Brews.", creation, player.account_id)
    assert "Row 2, Faction: This role is cast" in blocking(planned(event, sheet.replace("Plebeians", "Liberti")))


def test_roles_that_were_stored_under_one_name_are_never_guessed_between(event):
    casting.written_role(event, "Livia")
    casting.written_role(event, "Otho").character.name = "Livia"
    assert "several roles" in blocking(planned(event, "Name,Story\nLivia,Bakes."))
    assert "Nerva" in imported(event, "Name,Story\nNerva,Fishes.")


def test_the_builder_cannot_give_a_role_the_name_by_which_an_import_finds_another(event):
    casting.written_role(event, "Livia")
    otho = casting.written_role(event, "Otho").character
    with pytest.raises(Refused, match="Another role is called"):
        lifecycle.install_creation(HOST, otho, otho.creation | {"name": "livia"})
    lifecycle.install_creation(HOST, otho, otho.creation | {"name": "Nerva"})
    assert list(written(event)) == ["Livia", "Nerva"]
