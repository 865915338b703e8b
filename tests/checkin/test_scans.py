import threading
from collections import Counter

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.checkin import acts, arrivals, holds, scans
from larp.checkin.acts import ActOrigin
from larp.checkin.models import Admission, DoorAct, DoorTrouble
from larp.consent.agreements import record_paper_signature
from larp.database import session
from larp.foundation import clock
from larp.registration import codes
from larp.registration.models import CodeKind
from larp.signup.cancelling import cancel
from tests.checkin import cases
from tests.support import casting, make, printing
from tests.support.app import on_both_databases
from tests.support.door import Phone, guest, on_site, qr_of


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def post(api_client, event):
    script = api_client(make.staff(event, "door"))
    return lambda **body: script.post(f"/api/v1/events/{event.slug}/scans", json=body)


def all_acts():
    session.commit()
    return session.scalars(sa.select(DoorAct).order_by(DoorAct.id)).all()


@pytest.mark.slow
@on_both_databases
def test_the_server_judges_every_case_as_the_table_says(client, event):
    phone = Phone(client(make.staff(event, "door")), event)
    answers = phone.send(*(phone.act("scan", **scan) for scan in cases.set_up(event)))
    assert cases.said(answers) == cases.EXPECTED


def test_either_code_admits_once_and_a_nonce_repeats_its_answer(post, event):
    person = guest(event, "Zoë")
    admitted = {"result": "admitted", "name": "Zoë"}
    assert post(code=qr_of(person), nonce="a").json == admitted
    assert post(code=qr_of(person, "packet"), nonce="b").json == {"result": "already-in", "name": "Zoë"}
    assert post(code=qr_of(person), nonce="a").json == admitted
    assert len(all_acts()) == 2


def test_someone_held_stays_held(post, event):
    code = qr_of(guest(event, "Owen", signed=False, price=100))
    for nonce in "ab":
        assert post(code=code, nonce=nonce).json == {
            "result": "held",
            "name": "Owen",
            "reasons": ["agreement", "payment"],
        }
    assert on_site(event) == set()


def test_another_events_code_names_nobody(post, event):
    elsewhere = make.event(event.campaign)
    assert post(code=qr_of(guest(elsewhere)), nonce="a").json == {"result": "wrong-event"}
    assert post(code="https://shop.example.com/", nonce="b").json == {"result": "unknown", "cause": "foreign"}
    assert on_site(elsewhere) == on_site(event) == set()


def test_a_packet_that_is_not_the_ticket_holders_admits_nobody(post, event):
    holder, other = guest(event), guest(event)
    for nonce, ticket in enumerate([qr_of(holder), "no ticket at all"]):
        answer = post(code=qr_of(other, "packet"), ticket=ticket, nonce=nonce).json
        assert (answer["result"], answer["reasons"]) == ("held", ["wrong-packet"])
    assert on_site(event) == set()
    assert post(code=qr_of(holder, "packet"), ticket=qr_of(holder), nonce="own").json["result"] == "admitted"


def test_no_date_blocks_a_scan(post, event, wait):
    wait(days=400)
    for time in ["0001-01-01T00:00:00+14:00", "1970-01-01T00:00:00", "9999-12-31T23:59:59-12:00"]:
        assert post(code=qr_of(guest(event)), nonce=time, scanned_at=time).json["result"] == "admitted"
    assert all(abs(clock.now() - act.happened_at).days == 0 for act in all_acts())


def test_a_scanner_that_let_someone_in_offline_says_so(post, event):
    person = guest(event)
    code = qr_of(person)
    cancel(HOST, person)
    assert post(code=code, nonce="a").json["result"] == "revoked"
    assert on_site(event) == set()
    assert post(code=code, nonce="b", let_in=True).json["result"] == "revoked"
    assert on_site(event) == {person.id}
    assert [act.trouble for act in all_acts()] == [None, DoorTrouble.CANCELLED]


def test_a_malformed_scan_is_refused_and_records_nothing(post):
    for field, body in [
        ("nonce", {"code": "x"}),
        ("nonce", {"code": "x", "nonce": ""}),
        ("nonce", {"code": "x", "nonce": "a\0"}),
        ("code", {"code": ["x"], "nonce": "a"}),
        ("code", {"code": "x" * 8001, "nonce": "a"}),
        ("scanned_at", {"code": "x", "nonce": "a", "scanned_at": "teatime"}),
    ]:
        response = post(**body)
        assert (response.status_code, list(response.json["errors"])) == (422, [field])
    assert all_acts() == []


def test_only_this_events_door_and_organiser_scan(api_client, event):
    body, path = {"code": qr_of(guest(event)), "nonce": "a"}, f"/api/v1/events/{event.slug}/scans"
    other_roles = make.staff(event, "director", "caster", "safety", "medic", "kitchen")
    for account in (make.account(), other_roles, make.staff(make.event(event.campaign), "door")):
        assert api_client(account).post(path, json=body).status_code == 403
    assert api_client(make.staff(event, "organiser")).post(path, json=body).json["result"] == "admitted"


def race(at_once, event, nonce_of):
    code, event_id = qr_of(guest(event)), event.id
    return at_once(
        20, lambda n: scans.scan(HOST, session.get(type(event), event_id), code, ActOrigin(nonce_of(n))).result
    )


@pytest.mark.slow
@on_both_databases
def test_twenty_scans_of_one_code_at_once_admit_once(at_once, event):
    assert Counter(race(at_once, event, str)) == {"admitted": 1, "already-in": 19}
    assert len(on_site(event)) == 1


@on_both_databases
def test_twenty_sendings_of_one_scan_at_once_record_one(at_once, event):
    assert race(at_once, event, lambda _: "the same") == ["admitted"] * 20
    assert len(all_acts()) == 1


@on_both_databases
def test_without_the_lock_the_race_is_lost_and_only_the_constraint_holds(at_once, event, monkeypatch):
    all_have_judged, judge = threading.Barrier(20), scans.judge

    def judge_together(*arguments, **options):
        verdict = judge(*arguments, **options)
        all_have_judged.wait(30)
        return verdict

    monkeypatch.setattr(acts, "lock", lambda event: None)
    monkeypatch.setattr(scans, "judge", judge_together)
    assert "already-in" not in race(at_once, event, str)
    assert len(session.scalars(sa.select(Admission)).all()) == 1


def test_a_first_check_in_ends_free_rebuilding_and_its_undo_gives_it_back(client, event):
    person = casting.player(event)
    character = casting.publish(event)[person].character
    phone = Phone(client(make.staff(event, "door")), event)
    scan = phone.act("scan", person)
    phone.send(phone.act("signature", person, version=1), scan)
    assert not character.may_rebuild
    phone.do("undo", person, scan=scan["nonce"])
    assert character.may_rebuild
    assert on_site(event) == set()


@pytest.mark.slow
def test_a_stale_packet_admits_and_a_recast_one_says_who_plays_the_part(post, client, event):
    renamed, first = printing.placed(event).registration, printing.placed(event, written=True)
    printing.printed(event)
    record_paper_signature(HOST, renamed)
    assert "reprint" not in post(code=qr_of(renamed, "packet"), nonce="a").json
    renamed.name = "Zoë"
    stale = post(code=qr_of(renamed, "packet"), nonce="b").json
    assert stale == {"result": "already-in", "name": "Zoë", "reprint": True}

    old, understudy = qr_of(first.registration, "packet"), guest(event)
    codes.revoke([first.registration_id], CodeKind.PACKET)
    first.registration = understudy
    answer = Phone(client(make.staff(event, "door")), event).do("scan", text=old)
    assert (answer["result"], answer["successor"]) == ("revoked", understudy.id)


def test_checking_in_from_a_list_leaves_out_those_held(event):
    first, second, unsigned = guest(event), guest(event), guest(event, signed=False)
    assert holds.reasons_for(event) == {unsigned.id: ["agreement"]}
    assert arrivals.admit_many(HOST, event, [first.id]) == 1
    assert arrivals.admit_many(HOST, event) == 1
    assert on_site(event) == {first.id, second.id}
