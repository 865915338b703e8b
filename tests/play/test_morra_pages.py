import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.characters.models import Character, SpendState, Standing
from larp.characters.sheets import sheet_of
from larp.database import add, session
from larp.foundation.errors import Conflict, Forbidden
from larp.play import call_sheets, consequences, dramatic_moments, ledger_entries
from larp.play.consequences import Blow
from larp.play.dramatic_moments import DramaticMoment
from larp.play.models import CallSheet, Roll
from larp.printing import badge_codes
from larp.printing.staleness import is_stale
from larp.registration.codes import find_code
from larp.story.models import Scene
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.characters import book, character, spent
from tests.support.printing import placed, printed, text_of

# The bare gladiator has Body 5, Fighting 3 and a Script Armor of 18.
FIGHT = {"attribute": "body", "skill": "fighting", "difficulty": "16", "key": "tap"}
WOUND = {"attribute": "body", "points": 6, "name": "Gored", "condition": "wound", "record": "yes", "key": "tap"}


def table(who):
    return f"/characters/{who.id}/table"


def rolls():
    return session.scalars(sa.select(Roll).order_by(Roll.id)).all()


def test_a_player_sees_the_exact_chance_and_a_double_tap_rolls_once(event, client):
    spurius = character(event)
    phone = client(spurius.player)
    assert "13 in 18" in phone.post(table(spurius), data=FIGHT | {"help": "4 10"}).text
    assert rolls() == []
    first, second = (phone.post(table(spurius), data=FIGHT | {"roll": "yes"}).location for _ in range(2))
    assert (first, len(rolls())) == (second, 1)
    assert "against 16" in phone.get(first).text


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"dice": "6 6"}, "A double six rolls again"),
        ({"difficulty": ""}, "Give the Difficulty"),
        ({"wild_card": "9" * 30}, "between"),
        ({"skill": "flying"}, "Not a valid choice"),
        ({"attribute": ""}, "Not a valid choice"),
        ({"help": "many"}, "numbers below 100"),
    ],
)
def test_a_slip_names_its_cause_and_rolls_nothing(event, client, slip, cause):
    spurius = character(event)
    answer = client(spurius.player).post(table(spurius), data=FIGHT | {"roll": "yes"} | slip)
    assert (answer.status_code, cause in answer.text, rolls()) == (422, True, [])


def test_only_a_director_rolls_with_other_characters_numbers_or_sees_that_roll(event, director, client):
    spurius, kyle, jeff = character(event), character(event, name="Kyle"), character(event, name="Jeff")
    sent = FIGHT | {"target": kyle.id, "helpers": jeff.id, "dice": "5 6", "roll": "yes"}
    assert client(spurius.player).post(table(spurius), data=sent).status_code == 404
    assert "Kyle" in client(director).post(table(spurius), data=FIGHT | {"search": "kyl"}).text
    assert "Kyle" not in client(spurius.player).post(table(spurius), data=FIGHT | {"search": "kyl"}).text
    result = client(director).post(table(spurius), data=sent, follow_redirects=True)
    assert "20 against 18" in result.text
    assert "deals 2 Body" in result.text
    assert client(spurius.player).get(result.request.path).status_code == 404


def test_a_consequence_reaches_the_sheet_the_packet_and_as_a_flaw_the_next_spend(event, client):
    place = placed(event, "Ada Quill")
    who, phone = place.character, client(place.character.player)
    printed(event)
    for _tap in range(2):
        phone.post(f"{table(who)}/consequences", data=WOUND | {"points": 40, "note": "<b>until stitched"})
    assert len(book(who)) == 1
    sheet = phone.get(f"/characters/{who.id}").text
    assert "Knocked Out:" in sheet
    assert "Wound: &lt;b&gt;until stitched" in sheet
    assert is_stale(place.registration)
    packet = text_of(printed(event))
    assert all(words in packet for words in ("Gored", "stitched", "Knocked Out:"))

    phone.post(f"{table(who)}/consequences/flaw?name=Gored", data={"flaw": "Limp"})
    assert "Knocked Out:" not in phone.get(f"/characters/{who.id}").text
    assert {"buy_off": "Limp"} in [offer.purchase for offer in who.genre.offers(sheet_of(who))]
    assert spent(who, {"buy_off": "Limp"}).problems == ["insufficient"]


def test_undoing_goes_backwards_and_a_player_undoes_only_their_own_fresh_slip(event, director, wait):
    who = character(event)
    dealt = consequences.take_consequence(director, who, Blow("Gored", "body", 3, spent=[("body", "")]), "a")
    healed = consequences.recover(who.player, who, "Gored", 1, "b")
    with pytest.raises(Conflict, match="undo that first"):
        ledger_entries.undo(director, dealt)
    with pytest.raises(Forbidden):
        ledger_entries.undo(who.player, dealt)
    for _tap in range(2):
        ledger_entries.undo(who.player, healed)
    assert [each.points for each in sheet_of(who).consequences] == [2]
    healed = consequences.recover(who.player, who, "Gored", 2, "c")
    wait(minutes=11)
    with pytest.raises(Forbidden):
        ledger_entries.undo(who.player, healed)
    ledger_entries.undo(director, healed)
    ledger_entries.undo(director, dealt)
    assert (sheet_of(who).consequences, sheet_of(who).expended) == ((), ())


def test_final_death_follows_a_knock_out_closes_the_sheet_and_can_be_undone(event, director, client):
    who, desk = character(event, xp=20), client(director)
    death, ending = f"{table(who)}/consequences/death", {"carry_percent": 50, "reason": "The lion"}
    assert "who is Knocked Out" in desk.post(death, data=ending).text
    desk.post(f"{table(who)}/consequences", data=WOUND)
    assert client(who.player).post(death, data=ending).status_code == 403
    assert [desk.post(death, data=ending).status_code for _tap in range(2)] == [303, 303]
    assert (who.standing, len(book(who))) == (Standing.DEAD, 3)
    with pytest.raises(Conflict, match="closed"):
        spent(who, "crime")
    assert "Undo the death" in desk.get(table(who), follow_redirects=True).text
    desk.post(f"{death}/undo")
    assert spent(who, "crime").outcome is SpendState.APPLIED


@on_both_databases
def test_taps_that_race_record_once(event, at_once):
    who = character(event)

    def tap(_number, key=who.id):
        same = session.get_one(Character, key)
        consequences.take_consequence(HOST, same, Blow("Gored", "body", 1), "tap")
        return dramatic_moments.roll(HOST, same, DramaticMoment("body", "fighting", 10), "tap").id

    assert at_once(4, tap) == [rolls()[0].id] * 4
    assert (len(book(who)), len(rolls())) == (1, 1)


def test_a_montage_runs_in_call_sheet_order_until_it_has_its_victory_points(event, director, client):
    slow, quick = (
        character(event, name="Slow"),
        character(event, name="Quick", qualities=[{"quality": "quick-reflexes"}]),
    )
    desk, terms = client(director), {"name": "The hunt", "montage": "gestalt", "difficulty": 10, "goal": 9, "key": "k"}
    [scene] = {desk.post(f"/events/{event.slug}/table/call-sheets/new", data=terms).location for _tap in range(2)}
    call_sheet = session.scalars(sa.select(CallSheet)).one()
    desk.post(f"{scene}/cast/{slow.id}", data=FIGHT | {"wild_card": 2})
    desk.post(f"{scene}/cast/{quick.id}", data=FIGHT)

    def order():
        return [(each.turn.character.name, each.place.count) for each in call_sheets.turn_order(director, call_sheet)]

    def roll(who, dice):
        return desk.post(f"{table(who)}?call_sheet={call_sheet.id}", data=FIGHT | {"dice": dice, "roll": "yes"})

    assert order() == [("Quick", 13), ("Slow", 10)]
    for _tap in range(2):
        desk.post(scene, data={"hold": quick.id, "after": slow.id})
    assert order() == [("Slow", 10), ("Quick", 10)]
    roll(slow, "3 3")
    assert "has rolled in this round" in roll(slow, "6 5").text
    for _tap in range(2):
        desk.post(scene, data={"ending": 1})
    roll(quick, "4 3")
    assert all(words in desk.get(scene).text for words in ("Round 2", "9 of 9", "The Montage is won"))
    assert "so it is over" in roll(slow, "6 5").text
    desk.post(scene, data={"strike": rolls()[-1].id})
    assert "4 of 9" in desk.get(scene).text
    assert client(slow.player).get(f"{table(slow)}?call_sheet={call_sheet.id}").status_code == 403
    desk.post(scene, data={"cut": "yes"})
    assert (desk.get(scene).status_code, len(rolls())) == (404, 2)


def test_a_scene_of_the_schedule_brings_its_title_and_cast(event, director, client):
    who, desk = character(event), client(director)
    empty = {"place": "", "briefing": "", "crew_notes": "", "crew_ids": [], "content": {}, "announced": False}
    scene = add(Scene(event_id=event.id, title="The games", starts=600, minutes=30, character_ids=[who.id], **empty))
    new = f"/events/{event.slug}/table/call-sheets/new"
    assert "Name the act" in desk.post(new, data={"key": "k"}).text
    shown = desk.post(new, data={"scene": scene.id}, follow_redirects=True).text
    assert all(words in shown for words in ("The games", who.name, "Choose the pool"))


def test_a_spell_within_reach_leads_to_its_roll(event, client):
    witch = character(event, qualities=[{"quality": "magic-dabbler"}], skills={"magic": 1})
    phone, spell = client(witch.player), f"{table(witch)}/spell"
    assert "Beyond the caster" in phone.get(f"{spell}?modifier=a-city:20").text
    prepared = f"{spell}?modifier=fitting-components:-5"
    assert all(
        (words in phone.get(prepared).text) is shown
        for words, shown in (("Choose the Scope", True), ("Cast it", False))
    )
    scoped = phone.get(f"{prepared}&modifier=yourself-or-one-small-object:3").text
    assert all(words in scoped for words in ("Cast it", "difficulty=8&amp;attribute=soul&amp;skill=magic"))
    assert [phone.get(f"{spell}?modifier={each}").status_code for each in ("a-city:1", "x")] == [422, 422]


def test_a_badge_opens_the_table_for_its_own_and_tells_nobody_else_anything(event, director, client):
    place = placed(event, "Ada Quill")
    who = place.character
    address = badge_codes.badge_urls(event, [who.id])[who.id]
    path, token = address[address.index(badge_codes.PATH) :], address[-32:]
    assert badge_codes.badge_urls(event, [who.id])[who.id] == address
    assert (find_code(address), find_code(f"/c/1/{token}")) == (None, None)
    assert [client(each).get(path).location for each in (director, who.player)] == [table(who)] * 2
    for stranger in (None, make.registration(event).account, make.staff(event, "door", "caster")):
        seen = client(stranger).get(path)
        assert (seen.status_code, who.name in seen.text, "Quill" in seen.text) == (200, False, False)
    session.delete(place)
    assert client(director).get(f"/events/{event.slug}/table/badge", query_string={"code": address}).status_code == 422
