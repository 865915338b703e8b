"""A skill list from a spreadsheet: on the command line, and through the mapping screen."""

import json
from io import BytesIO

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

import rules
from larp.accounts.models import HOST
from larp.characters import free_changes, reversals, spends
from larp.characters.models import LedgerEntry, SpendState
from larp.characters.sheets import sheet_of
from larp.cli import main
from larp.database import session
from larp.events.campaigns import campaign_named
from larp.genres import drafts
from larp.genres.models import GenreDraft
from larp.transfer import skill_lists, tables
from larp.transfer.sheets import Corrections, File
from tests.support import characters, make
from tests.support.forms import form_in
from tests.support.genres import address, change, move
from tests.support.transfer import as_csv

HEADERS = ("Name", "Cost", "Ranks", "Requires", "Excludes", "Cost: Rider", "Approval")
ROWS = (
    ("Lance", "2", "", "", "", "1", ""),
    ("Grit", "1, 2, 3", "", "", "", "", ""),
    ("Charge", "3", "2", "Lance, Grit 2", "", "", "yes"),
    ("Timid", "-2", "", "", "Charge", "-", ""),
)
SHEET = as_csv(HEADERS, *ROWS)


def read(content):
    table = skill_lists.read_list_table(File("plains.csv", content), Corrections())
    return skill_lists.read_list(table, skill_lists.fields_in(table, Corrections()), skill_lists.blank_list("plains"))


def check(tmp_path, sheet):
    (tmp_path / "plains.csv").write_bytes(sheet)
    history = [{"award": 5}, {"spend": [{"raise": "grit"}, {"raise": "lance"}, {"raise": "grit"}]}]
    (tmp_path / "a.json").write_text(json.dumps({"genre": "plains", "archetype": "rider", "history": history}))
    arguments = ["rules", "check", "--json", "--pack", str(tmp_path / "plains.csv"), str(tmp_path / "a.json")]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_the_command_judges_a_character_under_a_sheet(tmp_path):
    result = json.loads(check(tmp_path, SHEET).stdout)
    assert (result["balance"], result["ratings"]) == (1, {"grit": 2, "lance": 1})


def test_the_command_refuses_a_sheet_with_each_mistake_in_its_place(tmp_path):
    result = check(tmp_path, SHEET.replace(b"Lance,2", b"Lance,two").replace(b"Grit 2", b"Gritt 2"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "plains.csv: Row 2, Cost: “two” is not a price" in result.stderr
    assert "plains.csv: Row 4, Requires: The list has no skill “Gritt 2”. Did you mean “Grit”?" in result.stderr


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        (("Bow", "", "", "", "", "", ""), "Cost", "Give it a price"),
        (("Bow", "1.5", "", "", "", "", ""), "Cost", "not a whole number"),
        (("Bow", "1", "many", "", "", "", ""), "Ranks", "not a number of ranks"),
        (("Bow", "1", "", "Bow", "", "", ""), "Requires", "Bow → Bow"),
        (("Bow", "1", "", "Grit 4", "", "", ""), "Requires", "its last is 3"),
        (("Bow", "1", "", "", "Wings", "", ""), "Excludes", "no skill “Wings”"),
        (("Bow", "1", "", "", "", "cheap", ""), "Cost: Rider", "not a price"),
        (("Bow", "1", "", "", "", "", "maybe"), "Approval", "Write “yes”"),
        (("lance", "1", "", "", "", "", ""), "Name", "in row 2 too"),
        (("", "1", "", "", "", "", ""), "Name", "a name"),
    ],
)
def test_a_mistake_is_reported_by_row_and_column(row, column, words):
    (problem,) = read(as_csv(HEADERS, *ROWS, row)).problems
    assert (problem.row, problem.column, problem.blocks) == (6, column, True)
    assert words in problem.message


def test_a_circle_is_reported_in_each_of_its_rows_unless_an_or_leads_out():
    rows = [("Name", "Cost", "Requires"), ("A", 1, "B"), ("B", 1, "A"), ("C", 1, "A"), ("D", 1, "")]
    assert [(each.row, each.column) for each in read(as_csv(*rows)).problems] == [(2, "Requires"), (3, "Requires")]
    assert not read(as_csv(*rows).replace(b"B,1,A", b"B,1,A or D")).problems


@pytest.mark.parametrize("write", [tables.write_csv, lambda *table: tables.write_xlsx(*table, title="Skills")])
def test_a_downloaded_list_reads_back_the_same(write):
    content = read(as_csv(HEADERS, *ROWS, ("=Odd", "-1, -2", "", "", "", "-", ""))).content
    assert read(write(*skill_lists.list_table(content))).content == content


def upload(browser, campaign, content):
    path = f"/campaigns/{campaign.slug}/genres/skill-list"
    return browser.post(path, data={"file": (BytesIO(content), "plains.csv")}, follow_redirects=True)


def send(browser, preview, **changes):
    return browser.post(preview.request.path, data=form_in(preview, **changes), follow_redirects=True)


@pytest.fixture
def table(app, client):
    """A campaign that plays the sheet, its Director's browser, and the draft."""
    event = make.event(make.campaign("lantern-road"))
    browser = client(make.staff(event, "director", whole_campaign=True))
    moving = send(browser, upload(browser, event.campaign, SHEET), confirm="publish", starting_points="4")
    assert "Move to Plains, version 1" in moving.text
    (draft,) = drafts.drafts_of(HOST, event.campaign)
    move(event.campaign, draft.editions[0])
    session.commit()
    return event, browser, draft


def rider(event):
    creation = {"archetype": "rider", "faction": "", "purchases": [{"raise": "lance"}]}
    return characters.character(event, make.account(), xp=10, **creation)


def test_a_new_campaign_plays_its_sheet_at_once(app, client):
    browser = client(make.account(may_start_campaigns=True))
    started = browser.post("/new-campaign", data={"name": "Steppe", "genre": "own-list"}, follow_redirects=True)
    assert "Upload a skill list" in started.text
    preview = upload(browser, campaign_named("steppe"), SHEET)
    assert "Check the name and the points" in send(browser, preview, confirm="publish", starting_points="-1").text
    assert "Add an event" in send(browser, preview, confirm="publish", starting_points="4", event_award="2").text
    genre = campaign_named("steppe").genre
    assert (genre.name, genre.episode_award, genre.judge_creation({}).points[0].total) == ("Plains", 2, 4)


def test_a_spend_waits_for_approval_where_the_sheet_says_so(table):
    event, _browser, _draft = table
    character = rider(event)
    spend = characters.spent(character, {"raise": "charge"}, {"raise": "grit"}, {"raise": "grit"})
    assert (spend.outcome, sheet_of(character).balance) == (SpendState.NEEDS_APPROVAL, 10)
    spends.decide(HOST, spend, approve=True, comment="")
    assert (sheet_of(character).balance, sheet_of(character).ratings["charge"]) == (4, 1)


def test_a_flaw_pays_and_reversing_it_takes_the_points_back(app):
    event = make.event(make.campaign("lantern-road"))
    character = characters.character(event, purchases=[])
    assert characters.spent(character, "night-blind", "bandaging").outcome is SpendState.APPLIED
    assert sheet_of(character).balance == 2
    entry = session.scalars(sa.select(LedgerEntry).filter_by(character_id=character.id, amount=2)).one()
    reversals.reverse(HOST, entry, "A slip")
    assert (sheet_of(character).balance, sheet_of(character).ratings) == (0, {})


def test_the_director_gives_a_rank_and_takes_it_away(table):
    event, browser, _draft = table
    character = rider(event)
    assert "Charge needs Grit at rank 2." in browser.get(f"/characters/{character.id}/direct/grant").text
    free_changes.grant(HOST, character, {"raise": "grit"}, "Survived the winter")
    assert (sheet_of(character).balance, sheet_of(character).ratings) == (10, {"lance": 1, "grit": 1})
    assert "Grit" in browser.get(f"/characters/{character.id}/direct/remove").text
    free_changes.remove(HOST, character, {"raise": "grit"}, "Went soft")
    assert sheet_of(character).ratings == {"lance": 1}


def test_a_list_is_written_in_the_browser_from_nothing(table):
    event, browser, _draft = table
    draft = drafts.start(HOST, event.campaign, "Ours", "skill-list")
    for path, typed in [
        ("archetypes", {"name": "Monk"}),
        ("skills", {"name": "Chant", "cost": "2, 4", "class_costs__monk": "1"}),
        ("skills", {"name": "Hymn", "cost": "3", "requires": "Chant 2"}),
    ]:
        page = address(draft, f"/lists/{path}")
        assert browser.post(page, data=form_in(browser.get(page), **typed)).status_code == 303
    genre = drafts.build_genre(session.get(GenreDraft, draft.id))
    verdict = genre.judge_spend(genre.start({"archetype": "monk"}), [{"raise": "chant"}, {"raise": "hymn"}])
    assert (verdict.cost, verdict.problems[0].message) == (4, "Hymn needs Chant at rank 2.")


def test_the_same_sheet_again_changes_nothing_and_one_with_a_mistake_is_not_saved(table):
    event, browser, draft = table
    before = draft.content
    assert "Nothing would change" in upload(browser, event.campaign, SHEET).text
    preview = upload(browser, event.campaign, SHEET.replace(b"Lance,2", b"Lance,two"))
    assert "Row 2, Cost" in preview.text
    assert "has mistakes" in send(browser, preview, confirm="draft").text
    assert drafts.drafts_of(HOST, event.campaign)[0].content == before


def test_a_skill_renamed_in_the_sheet_stays_with_its_characters_and_the_move_shows_new_prices(table):
    event, browser, draft = table
    character = rider(event)
    session.commit()
    preview = upload(browser, event.campaign, SHEET.replace(b"Lance", b"Spear").replace(b"1, 2, 3", b"2, 3, 4"))
    assert "Removed" in preview.text
    preview = send(browser, preview, **{"answer-2": "Spear"})
    assert "Removed" not in preview.text
    assert "2, 3, 4 XP" in send(browser, preview, confirm="publish").text
    session.expire_all()
    move(event.campaign, draft.editions[0])
    assert [each.name for each in event.genre.view(sheet_of(character)).held] == ["Spear"]


def test_a_preview_that_an_edit_has_overtaken_saves_nothing(table):
    event, browser, draft = table
    preview = upload(browser, event.campaign, SHEET.replace(b"Lance,2", b"Lance,3"))
    change(draft, "skills", "grit", cost="5")
    session.commit()
    assert "has changed since this preview" in send(browser, preview, confirm="draft").text


def test_renaming_in_the_browser_mends_the_cells_that_name_the_skill_and_a_mistake_stops_publishing(table):
    _event, browser, draft = table
    page = address(draft, "/lists/skills/grit")
    browser.post(page, data=form_in(browser.get(page), name="Nerve"))
    download = f"/campaigns/{draft.campaign.slug}/genres/skill-list/download?draft={draft.id}&format=csv"
    assert "Lance, Nerve 2" in browser.get(download).text
    assert "Publish version 2" in browser.get(address(draft)).text
    browser.post(page, data=form_in(browser.get(page), requires="Charge"))
    checked = browser.get(address(draft)).text
    assert "Nerve → Charge → Nerve" in checked
    assert "Publish version 2" not in checked


def test_a_long_list_is_offered_in_short_parts():
    content = read(as_csv(("Name", "Cost"), *((f"Skill {number:03}", 1) for number in range(500)))).content
    genre = rules.genre_from_pack(content)
    groups = [offer.group for offer in genre.offers(genre.start({}))]
    assert (len(groups), max(map(groups.count, set(groups)))) == (500, 60)
