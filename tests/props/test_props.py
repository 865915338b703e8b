from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest

from larp.accounts.models import HOST
from larp.checkin import scans
from larp.checkin.acts import ActOrigin
from larp.checkin.models import ScanResult
from larp.database import session
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.events.features import turn_feature
from larp.events.models import EventFeature
from larp.foundation.errors import Forbidden, Refused
from larp.privacy.erasure import erase
from larp.props import labels
from larp.props.inventory import PropDetails, details_of, list_props, mark_packed, props_of, remove_props, save_prop
from larp.signup.cancelling import cancel
from larp.story.models import Audience, Page, PageKind
from larp.story.release import release, take_back
from larp.transfer.prop_sheets import import_props, plan_import
from larp.transfer.sheets import Corrections, File
from tests.support import make, story
from tests.support.app import on_both_databases
from tests.support.forms import form_in
from tests.support.runs import another_run


def knife(play, **page):
    """A prop with something of everything."""
    readers = {} if "to" in page else {"audience": Audience.FINDER}
    clue = story.page(play.event, "A clue", "MARKclue", kind=PageKind.HANDOUT, **readers | page)
    needs = [play.ada.character_id], [story.scene(play.event, "Dinner").id]
    bringer = play.bo.registration.account_id
    details = PropDetails("MARKname", 2, "Red crate", bringer, "MARKnotes", *needs, "A knife", page_id=clue.id)
    return save_prop(HOST, play.event, details)


def learnt(browser, prop):
    text = browser.get(labels.PATH + prop.token).text
    return {word for word in ("A knife", "MARKname", "MARKnotes", "MARKclue") if word in text}


def test_a_director_lists_packs_and_removes_a_prop_in_the_browser(client, play):
    browser, url = client(play.director), f"{play.url}/props"
    assert "No props yet" in browser.get(url).text
    typed = {"name": "Lantern", "place": "Shed", "character_ids": [str(play.ada.character_id)], "write": ""}
    editor = browser.post(f"{url}/new", data=form_in(browser.get(f"{url}/new"), **typed), follow_redirects=True)
    browser.post(editor.request.path, data=form_in(editor, title="Soot", body="Still warm."))
    [prop] = props_of(play.event)
    assert (session.get(Page, prop.page_id).audience, prop.has_label) == (Audience.FINDER, True)
    assert play.ada.character.name in browser.get(f"{url}?q=shed&show=unpacked").text
    for _twice in range(2):
        browser.post(f"{url}/ticked", data={"prop": prop.id, "action": "pack"})
    assert "Lantern" not in browser.get(f"{url}?show=unpacked").text
    for _twice in range(2):
        assert browser.post(f"{url}/ticked", data={"prop": 1, "action": "remove"}).status_code == 303
    assert props_of(play.event) == []


def test_nothing_of_props_is_offered_until_they_are_turned_on(client, play):
    browser = client(play.director)

    def offered():
        text = "".join(browser.get(f"{play.url}/{path}").text for path in ("writing", "writing/pages/new", "printing"))
        return [word in text for word in ("/props", "Handout", "Whoever scans", "Packing list")]

    assert all(offered())
    turn_feature(HOST, play.event, EventFeature.PROPS, on=False)
    assert not any(offered())


def test_a_prop_refers_to_nothing_of_another_event(play):
    other = make.event()
    foreign = {
        "bringer_id": make.registration(other).account_id,
        "scene_ids": [story.scene(other, "Elsewhere").id],
        "page_id": story.page(other, "Elsewhere", kind=PageKind.HANDOUT).id,
        "quantity": 0,
    }
    for name, value in foreign.items():
        with pytest.raises(Refused) as refusal:
            save_prop(HOST, play.event, PropDetails("Key", **{name: value}))
        assert refusal.value.field == name
    with pytest.raises(Forbidden):
        save_prop(make.staff(play.event, "caster"), play.event, PropDetails("Key"))


@on_both_databases
def test_a_label_tells_each_person_only_what_is_theirs(client, play):
    prop = knife(play, content={"torture": 2}, released=False)
    ada, bo = (client(each.registration.account) for each in (play.ada, play.bo))
    assert learnt(ada, prop) == {"A knife"}
    release(HOST, play.event, [clue := session.get(Page, prop.page_id)])
    assert learnt(ada, prop) == {"A knife", "MARKclue"}
    assert "MARKclue" not in ada.get(f"{play.url}/me/story").text
    assert learnt(bo, prop) == {"A knife"}
    assert learnt(client(make.staff(play.event, "door")), prop) == {"A knife", "MARKname"}
    assert learnt(client(play.director), prop) == {"A knife", "MARKname", "MARKnotes"}
    assert learnt(client(make.account()), prop) == learnt(client(), prop) == set()
    take_back(HOST, play.event, [clue])
    assert learnt(ada, prop) == {"A knife"}


def test_a_label_can_be_for_one_role_and_can_be_revoked(client, play):
    prop = knife(play, to=[play.ada])
    ada, old = client(play.ada.registration.account), labels.PATH + prop.token
    assert learnt(client(play.bo.registration.account), prop) == {"A knife"}
    assert "MARKclue" in ada.get(old).text
    labels.replace_code(HOST, play.event, prop)
    assert "no longer in use" in ada.get(old).text
    assert "MARKclue" in learnt(ada, prop)


def test_a_props_code_admits_nobody(play):
    assert scans.scan(HOST, play.event, labels.url_of(knife(play)), ActOrigin("one")).result is ScanResult.UNKNOWN


@pytest.mark.parametrize("leave", [lambda place: cancel(HOST, place), lambda place: erase(place.account)])
def test_a_bringer_is_told_its_name_and_when_they_leave_nobody_brings_it(client, play, leave):
    knife(play)
    own_page = client(play.bo.registration.account).get(f"{play.url}/me").text
    assert "MARKname" in own_page
    assert "MARKnotes" not in own_page
    assert [each.bringer for each in list_props(HOST, play.event)] == ["Bo Marsh"]
    leave(play.bo.registration)
    assert [each.bringer for each in list_props(HOST, play.event)] == [""]


def test_a_clone_keeps_the_props_and_their_labels_but_not_who_brought_them(play):
    prop, event = knife(play), play.event
    mark_packed(HOST, event, [prop.id], packed=True)
    same = {name: getattr(event, name) for name in EventDetails.__dataclass_fields__}
    later = {name: same[name] + timedelta(days=300) for name in ("starts_at", "ends_at")}
    clone = clone_event(HOST, event, EventDetails(**same | later | {"slug": "again"}))
    [copy] = list_props(HOST, clone)
    assert (copy.bringer, copy.characters, copy.scenes) == ("", [play.ada.character.name], ["Dinner"])
    assert (copy.prop.token, copy.prop.packed, copy.prop.bringer_id) == (prop.token, False, None)
    assert session.get(Page, copy.prop.page_id).event_id == clone.id


def test_runs_share_a_prop_and_its_label_and_each_packs_its_own(client, play):
    prop = knife(play)
    run = another_run(play.event)
    [twin] = list_props(HOST, run)
    assert (twin.bringer, twin.characters, twin.scenes) == ("", [play.ada.character.name], ["Dinner"])
    player = make.registration(run).account
    assert labels.scan(player, prop.token).event is run
    assert "MARKclue" in learnt(client(player), prop)
    save_prop(HOST, play.event, replace(details_of(prop), place="Van", scene_ids=[]), prop)
    mark_packed(HOST, play.event, [prop.id], packed=True)
    save_prop(HOST, run, PropDetails("Rope"))
    session.commit()
    assert (twin.prop.place, twin.prop.scene_ids, twin.prop.packed) == ("Van", [], False)
    assert [(each.number, each.name) for each in props_of(play.event)] == [(1, "MARKname"), (2, "Rope")]
    remove_props(HOST, play.event, [prop.id])
    session.commit()
    assert [each.name for each in props_of(run)] == ["Rope"]


def planned(play, text, **said):
    return plan_import(HOST, play.event, File("props.csv", text.encode()), Corrections(**said))


def test_an_import_asks_who_is_meant_loses_nothing_and_changes_nothing_the_second_time(play):
    story.scene(play.event, "Dinner, late")
    sheet = (
        "Our props;;;;\nItem;Qty;Who;Box;Needed for\n"
        f'Candle;12x;ada quill;Shed;"Dinner, late"\n'
        f"Rope;some;Bo;;{play.ada.character.name}, the ghost\nCandle;1;The theatre;Van;\n"
    )
    plan = planned(play, sheet)
    bo = str(play.bo.registration.account_id)
    assert plan.questions == {"Bo": ({bo: "Bo Marsh", "nobody": "Nobody yet"}, "nobody")}
    assert [problem.row for problem in plan.problems] == [4, 4, 5]
    import_props(HOST, planned(play, sheet, answers={"Bo": bo}))
    candles, rope, spare = list_props(HOST, play.event)
    assert (candles.prop.quantity, candles.bringer, candles.scenes) == (12, "Ada Quill", ["Dinner, late"])
    assert (rope.bringer, rope.characters) == ("Bo Marsh", [play.ada.character.name])
    assert rope.prop.notes == "Qty: some\nNeeded for: the ghost"
    assert (spare.prop.number, spare.prop.place, spare.prop.notes) == (3, "Van", "Who: The theatre")
    assert planned(play, sheet).changes == []
    assert planned(play, "Colour,Size\nRed,Big\n").blocked


def test_the_download_comes_back_through_the_mapping_screen(client, play):
    prop = knife(play)
    before, browser, url = details_of(prop), client(play.director), f"{play.url}/props/spreadsheet"
    sheet = browser.get(f"{url}/download").data
    remove_props(HOST, play.event, [prop.id])
    preview = browser.post(url, data={"file": (BytesIO(sheet), "props.xlsx")}, follow_redirects=True)
    browser.post(f"{url}/preview", data=form_in(preview, confirm=""))
    [again] = props_of(play.event)
    assert details_of(again) == replace(before, public_name="", page_id=None, has_label=False)
