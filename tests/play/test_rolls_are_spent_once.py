import html
import re

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters.models import Character
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.foundation.errors import Conflict
from larp.play import consequences, dramatic_moments
from larp.play.consequences import Blow
from larp.play.dramatic_moments import DramaticMoment
from larp.play.models import Roll
from tests.play.test_core_pages import LIVIA, SPEECH
from tests.play.test_morra_pages import FIGHT, WOUND, table
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.characters import balance, book, character


def link(page, label):
    found = re.search(rf'href="([^"]+)">{label}', page.text)
    return found and html.unescape(found[1])


def rolled(browser, who, sent):
    return browser.post(table(who), data=sent | {"roll": "yes"}, follow_redirects=True)


def test_a_hit_is_recorded_once_from_any_tab_until_it_is_undone(event, director, client):
    sally, kyle, desk = character(event), character(event, name="Kyle"), client(director)
    result = rolled(desk, sally, FIGHT | {"target": kyle.id, "dice": "5 6"})
    record = link(result, "Record the hit")
    assert [desk.post(record, data=WOUND | {"points": 2}).status_code for _tap in range(2)] == [303, 303]
    other_tab = desk.post(record, data=WOUND | {"key": "other", "name": "Again"})
    assert ("already recorded" in other_tab.text, len(book(kyle))) == (True, 1)
    shown = desk.get(record, follow_redirects=True)
    assert ("Gored: Body −2" in shown.text, link(shown, "Record the hit")) == (True, None)

    desk.post(f"{table(kyle)}/undo/{book(kyle)[0].id}")
    assert link(desk.get(result.request.path), "Record the hit") == record
    desk.post(record, data=WOUND | {"key": "third", "points": 3})
    assert [each.points for each in sheet_of(kyle).consequences] == [3]


def test_a_roll_harms_only_its_loser_and_only_for_those_who_may_see_it(event, director, client):
    sally, kyle, desk = character(event), character(event, name="Kyle"), client(director)
    record = link(rolled(desk, sally, FIGHT | {"target": kyle.id, "dice": "5 6"}), "Record the hit")
    assert "deals nothing to" in desk.post(record.replace(table(kyle), table(sally)), data=WOUND).text
    assert client(kyle.player).post(record, data=WOUND).status_code == 404
    assert (book(sally), book(kyle)) == ([], [])


@on_both_databases
def test_tabs_that_race_to_record_one_roll_make_one_entry(event, at_once):
    who = character(event)
    miss = dramatic_moments.roll(HOST, who, DramaticMoment("body", "fighting", 99), "tap", "1 2")

    def record(number, ids=(who.id, miss.id)):
        try:
            same, cause = session.get_one(Character, ids[0]), session.get_one(Roll, ids[1])
            return bool(consequences.take_consequence(HOST, same, Blow("Gored", "body", 1), f"tab {number}", cause))
        except Conflict:
            return False

    assert sorted(at_once(4, record)) == [False, False, False, True]
    assert len(book(who)) == 1


@pytest.mark.parametrize(
    ("ticked", "label"), [({}, "Take 2 Consequences"), ({"no_backlash": "y"}, "Take 1 Consequence")]
)
def test_a_failed_spell_costs_double_unless_backlash_is_ruled_out(event, client, ticked, label):
    witch = character(event, qualities=[{"quality": "magic-dabbler"}], skills={"magic": 1})
    spell = FIGHT | {"attribute": "soul", "skill": "magic", "dice": "1 2"} | ticked
    assert f"points={label.split()[1]}" in link(rolled(client(witch.player), witch, spell), label)


def test_a_targets_defences_raise_the_difficulty(event, director, client):
    sally, monk = character(event), character(event, qualities=[{"quality": "psychic-training"}])
    shown = client(director).post(table(sally), data=FIGHT | {"attribute": "mind", "target": monk.id}).text
    assert all(words in shown for words in ("against 7", "Psychic Training"))
    assert "Armor includes Psychic Training" in client(monk.player).get(f"{table(monk)}/state").text


def test_a_stars_failure_is_either_suffered_once_or_rescued(app, client):
    livia = character(make.event(make.campaign("roman-senators")), xp=30, **LIVIA)
    phone, damage = client(livia.player), {"attribute": "honor", "points": 1}
    result = rolled(phone, livia, SPEECH | {"dice": "2 5"})
    take, rescue = link(result, "Take 1 damage"), result.request.path.replace("/rolls/", "/energy/rescue/")
    phone.post(take, data=damage | {"key": "a"})
    assert "already recorded" in phone.post(take, data=damage | {"key": "b"}).text
    assert (phone.post(rescue).status_code, balance(livia), sheet_of(livia).drained) == (409, 30, {"honor": 1})

    phone.post(f"{table(livia)}/undo/{book(livia)[-1].id}")
    phone.post(rescue)
    assert "deals nothing to" in phone.post(take, data=damage | {"key": "c"}).text
    assert (balance(livia) < 30, sheet_of(livia).drained) == (True, {})


def test_a_rescue_is_undone_only_after_the_hit_that_it_bought(app, client):
    event = make.event(make.campaign("roman-senators"))
    livia, rival = character(event, xp=30, **LIVIA), character(event, **LIVIA)
    desk = client(make.staff(event, "director"))
    result = rolled(desk, livia, SPEECH | {"target": rival.id, "dice": "2 3"}).request.path
    desk.post(result.replace("/rolls/", "/energy/rescue/"))
    undo_rescue = f"{table(livia)}/undo/{book(livia)[-1].id}"
    desk.post(link(desk.get(result), "Record the damage"), data={"attribute": "honor", "points": 1, "key": "a"})
    assert "Undo that first" in desk.post(undo_rescue, follow_redirects=True).text
    assert (balance(livia) < 30, sheet_of(rival).drained) == (True, {"honor": 1})
    desk.post(f"{table(rival)}/undo/{book(rival)[-1].id}")
    desk.post(undo_rescue)
    assert (balance(livia), sheet_of(rival).drained) == (30, {})


def test_a_conflicts_scope_decides_what_its_result_offers_next(app, client):
    event = make.event(make.campaign("roman-senators"))
    livia, rival, desk = character(event, **LIVIA), character(event, **LIVIA), client(make.staff(event, "director"))

    def after(scope, label, **terms):
        return link(rolled(desk, livia, SPEECH | {"scope": scope, **terms}), label)

    assert f"target={rival.id}" in after("slow-motion", "Next blow", target=rival.id)
    assert "target=" not in after("normal", "Next opponent", target=rival.id)
    assert "opponent=4" in after("normal", "Next opponent", opponent=4)
    assert "story_change=Major&more_damage=2" in after("slow-motion", "Next blow", more_damage=2)
    assert "story_change" not in after("time-lapse", "Another roll")
    assert session.scalars(sa.select(Roll.scope).order_by(Roll.id.desc())).first() == "time-lapse"
