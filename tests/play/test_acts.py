from larp.characters.sheets import sheet_of
from larp.play import call_sheets, consequences
from larp.play.consequences import Blow
from larp.play.models import ActStage
from tests.play.test_morra_pages import FIGHT, table
from tests.support.characters import book, character
from tests.support.forms import form_in

AMBUSH = {"name": "Ambush", "setup": "A <b>quiet road.", "conflict": "Bandits want the scroll."}


def acts(event):
    return f"/events/{event.slug}/table/call-sheets"


def test_an_act_goes_through_its_three_scenes_ends_and_opens_again(event, director, client):
    who, desk = character(event), client(director)
    act = desk.post(f"{acts(event)}/new", data=AMBUSH).location
    desk.post(f"{act}/cast/{who.id}", data=FIGHT)
    [stored] = call_sheets.of_event(director, event)

    def go(leaving, stage):
        return desk.post(act, data={"leaving": leaving, "stage": stage}, follow_redirects=True)

    def shows(page):
        return [words in page.text for words in ("&lt;b&gt;quiet road", "Bandits want", ">Roll<")]

    assert shows(desk.get(act)) == [True, False, False]
    assert [shows(go("setup", "conflict")) for _tap in range(2)] == [[False, True, False]] * 2
    assert (go("setup", "resolution").status_code, go("conflict", "curtain").status_code) == (409, 422)
    assert shows(go("conflict", "resolution")) == [False, True, True]
    go("resolution", "over")
    roll = f"{table(who)}?call_sheet={stored.id}", FIGHT | {"roll": "yes"}
    assert "This act is over" in desk.post(roll[0], data=roll[1]).text
    go("over", "resolution")
    assert desk.post(roll[0], data=roll[1]).status_code == 303


def test_an_act_is_rewritten_and_moved_and_a_stale_page_overwrites_nothing(event, director, client):
    desk = client(director)
    *_earlier, act = (desk.post(f"{acts(event)}/new", data={"name": name}).location for name in "ABC")
    first, stale = desk.get(f"{act}/edit"), desk.get(f"{act}/edit")
    assert desk.post(f"{act}/edit", data=form_in(first, number="1", conflict="A fire.")).status_code == 303
    assert desk.post(f"{act}/edit", data=form_in(stale, name="Old")).status_code == 422
    desk.post(f"{acts(event)}/new", data={"name": "D"})
    story = call_sheets.of_event(director, event)
    assert [(each.name, each.conflict) for each in story] == [("C", "A fire."), ("A", ""), ("B", ""), ("D", "")]
    assert {each.stage for each in story} == {ActStage.RESOLUTION}


def test_the_end_of_an_act_mends_whoever_is_tough_as_a_diamond(event, director, client):
    diamond = character(event, qualities=[{"quality": "tough-as-a-diamond", "attribute": "body"}])
    other = character(event)
    act = call_sheets.start(director, event, "The blast", "key", cast=[diamond.id, other.id])
    for each in (diamond, other):
        consequences.take_consequence(director, each, Blow("Burnt", "body", 9), "key")
    for _tap in range(2):
        client(director).post(f"{acts(event)}/{act.id}", data={"leaving": "resolution", "stage": "over"})
    assert [sheet_of(each).consequences[0].points for each in (diamond, other)] == [4, 9]
    assert len(book(diamond)) == 2
