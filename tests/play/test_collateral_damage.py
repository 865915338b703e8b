import pytest

from larp.characters import reversals
from larp.characters.sheets import sheet_of
from larp.play import call_sheets, consequences
from larp.play.consequences import Blow
from tests.play.test_morra_pages import table
from tests.support.characters import book, character


@pytest.fixture
def cast(event, director):
    """Each has Body 5, and the first has 7 points of Consequences on it."""
    made = [character(event, name=name) for name in ("Kyle", "Sally", "Jeff")]
    consequences.take_consequence(director, made[0], Blow("Gored", "body", 7, note="private"), "blow")
    return made


def page(who):
    return f"{table(who)}/consequences/collateral?name=Gored"


def loads(cast):
    return [sum(each.points for each in sheet_of(who).consequences) for who in cast]


def test_leads_take_shares_once_and_undoing_either_half_undoes_both(event, director, client, cast):
    (kyle, sally, jeff), desk = cast, client(director)
    call_sheets.start(director, event, "The hunt", "key", cast=[kyle.id, sally.id])
    assert page(kyle) in desk.get(f"{table(kyle)}/state").text
    assert [name in desk.get(page(kyle)).text for name in ("Sally", "Jeff")] == [True, False]
    assert "Jeff" in desk.post(page(kyle), data={"search": "jef"}).text
    assert "still Knocked Out, by 1" in desk.post(page(kyle), data={"leads": sally.id, "points": 1}).text
    assert "It Knocks Sally Out" in desk.post(page(kyle), data={"leads": sally.id, "points": 6}).text

    sent = {"leads": [sally.id, jeff.id], "points": 1, "record": "yes", "key": "tap"}
    assert [desk.post(page(kyle), data=sent).status_code for _tap in range(2)] == [303, 303]
    assert "only of a Consequence that Knocks" in desk.post(page(kyle), data=sent | {"key": "other tab"}).text
    assert (loads(cast), sheet_of(sally).consequences[0].note) == ([5, 1, 1], "")

    desk.post(f"{table(sally)}/undo/{book(sally)[0].id}")
    assert loads(cast) == [6, 0, 1]
    healed = consequences.recover(director, jeff, "Collateral: Gored", 1, "healed")
    assert "in the ledger of Jeff" in desk.post(f"{table(kyle)}/undo/{book(kyle)[2].id}").text
    reversals.reverse(director, healed, "A slip")
    reversals.reverse(director, book(kyle)[2], "From the ledger's own page")
    assert loads(cast) == [7, 0, 0]


def test_only_a_director_shares_and_only_among_other_leads_who_are_still_standing(event, director, client, cast):
    (kyle, sally, jeff), desk = cast, client(director)
    extra = character(event, name="Guard", kind="supporting-easy")
    consequences.take_consequence(director, jeff, Blow("Shamed", "heart", 9), "blow")
    sent = {"points": 2, "record": "yes"}
    assert client(kyle.player).post(page(kyle), data=sent | {"leads": sally.id}).status_code == 403
    for leads, cause in (
        ([], "Choose the Leads"),
        ([sally.id, extra.id], "not a Lead"),
        ([sally.id, jeff.id], "Jeff is Knocked Out"),
        ([kyle.id], "only one of these"),
    ):
        assert cause in desk.post(page(kyle), data=sent | {"leads": leads}).text
    assert loads(cast) == [7, 0, 9]
