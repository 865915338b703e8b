"""What phones send: settling holds, and everything that was done offline."""

import json
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.checkin import door_log
from larp.checkin.models import DoorAct
from larp.consent import agreements
from larp.database import session
from larp.foundation import clock
from larp.registration import codes, payments
from larp.registration.models import CodeKind, Status
from larp.signup import handover
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import counted_queries, on_both_databases
from tests.support.door import Phone, code_of, guest, on_site, qr_of


@pytest.fixture
def event(app):
    return make.event()


@pytest.fixture
def phone(client, event):
    return Phone(client(make.staff(event, "door")), event)


@pytest.fixture
def other_phone(client, event):
    return Phone(client(make.staff(event, "door")), event, now=4e12)


def troubles(event):
    session.commit()
    return [
        (act.registration, act.trouble) for act in reversed(session.scalars(door_log.list_troubles(HOST, event)).all())
    ]


@on_both_databases
def test_a_queue_sent_twice_is_done_once_and_a_bad_act_blocks_no_other(phone, event):
    person, absent = guest(event, signed=False, price=5000), guest(event)
    queue = [
        phone.act("check-out", absent, offline=True),
        phone.act("signature", person, version=1, offline=True),
        phone.act("payment", person, amount="50,00", offline=True),
        phone.act("scan", offline=True) | {"person": 999_999},
        phone.act("scan", person, code=code_of(person).id, offline=True),
    ]
    assert phone.send(*queue) == phone.send(*queue)
    assert on_site(event) == {person.id}
    assert [payment.amount for payment in payments.payments_of(person)] == [5000]
    assert agreements.latest_acceptance(person).on_paper
    assert troubles(event) == [(None, "not-recorded")]


def test_two_offline_phones_keep_both_scans_and_the_organiser_sees_the_clash(phone, other_phone, client, event):
    person = guest(event, "Zoë")
    assert phone.do("scan", person, offline=True)["result"] == "admitted"
    assert other_phone.do("scan", person, offline=True)["result"] == "already-in"
    organiser = client(make.staff(event, "organiser"))
    listed = organiser.get(f"{phone.path}/review").text
    for text in ("Zoë", "Let in by two phones", f"phone {phone.name[:4]}", f"phone {other_phone.name[:4]}"):
        assert text in listed
    organiser.post(f"{phone.path}/review/{session.scalars(door_log.list_troubles(HOST, event)).one().id}")
    assert troubles(event) == []
    assert "Let in by two phones" in organiser.get(f"{phone.path}/log").text


def test_whoever_was_let_in_offline_is_on_site_and_flagged(phone, event):
    cancelled, recast, owing, paid = guest(event), guest(event), guest(event, price=100), guest(event)
    queue = [
        phone.act("scan", each, code=code_of(each, "packet").id, offline=True) for each in (cancelled, recast, owing)
    ]
    cancel(HOST, cancelled)
    codes.revoke([recast.id], CodeKind.PACKET)
    phone.send(*queue, phone.act("payment", paid, amount="5", offline=True))
    assert on_site(event) == {cancelled.id, recast.id, owing.id}
    assert troubles(event) == [(cancelled, "cancelled"), (recast, "old-code"), (owing, "held"), (paid, "paid-twice")]
    assert cancelled.status is Status.CANCELLED


def test_a_scan_whose_answer_was_lost_is_no_clash_with_itself(phone, event):
    fine, owing = guest(event), guest(event, price=100)
    live = [phone.act("scan", fine), phone.act("scan", owing)]
    phone.send(*live)
    phone.send(*(act | {"offline": True} for act in live))
    assert on_site(event) == {fine.id, owing.id}
    assert troubles(event) == [(owing, "held")]


@pytest.mark.parametrize(("now", "minutes_ago", "recorded"), [(0, 90, 90), (9e15, 90, 90), (0, -90, 0), (0, 1e300, 0)])
def test_a_wrong_clock_loses_nothing(phone, event, now, minutes_ago, recorded):
    phone.now = now
    assert phone.do("scan", guest(event), minutes_ago=minutes_ago, offline=True)["result"] == "admitted"
    age = clock.now() - session.scalars(sa.select(DoorAct.happened_at)).one()
    assert age // timedelta(minutes=5) * 5 == recorded


def test_late_news_never_takes_someone_who_was_seen_since_off_the_evacuation_list(phone, other_phone, event):
    left, twice = guest(event), guest(event)
    mistake = phone.act("scan", twice)
    phone.send(phone.act("scan", left, minutes_ago=60), mistake)
    other_phone.send(other_phone.act("scan", left), other_phone.act("scan", twice, offline=True))
    phone.do("check-out", left, minutes_ago=30, offline=True)
    phone.do("undo", twice, scan=mistake["nonce"])
    assert on_site(event) == {left.id, twice.id}
    assert troubles(event) == []


def test_undoing_the_second_scan_of_a_clash_leaves_the_first(phone, other_phone, event):
    person = guest(event)
    phone.do("scan", person)
    second = other_phone.act("scan", person, offline=True)
    other_phone.send(second, other_phone.act("undo", person, scan=second["nonce"], offline=True))
    assert on_site(event) == {person.id}
    assert troubles(event) == []


def test_out_and_back_in(phone, event):
    person = guest(event)
    phone.send(phone.act("scan", person), phone.act("check-out", person))
    assert on_site(event) == set()
    back = phone.act("scan", text=qr_of(person))
    assert phone.send(back)[0]["cameBack"]
    assert on_site(event) == {person.id}
    phone.do("undo", person, scan=back["nonce"])
    assert phone.copy()["people"][0]["where"] == "out"


def test_a_deferral_needs_a_reason_and_is_listed_until_it_is_settled(phone, client, event):
    person = guest(event, price=100)
    assert "Say why" in phone.post(phone.act("deferral", person, hold="payment", reason=" ")).json["detail"]
    phone.do("deferral", person, hold="payment", reason="Card reader is down")
    assert phone.do("scan", person)["result"] == "admitted"
    organiser = client(make.staff(event, "organiser"))
    assert "Card reader is down" in organiser.get(f"{phone.path}/review").text
    phone.do("payment", person, amount="1")
    assert "Card reader is down" not in organiser.get(f"{phone.path}/review").text


def test_part_of_a_payment_or_an_old_agreement_settles_nothing(phone, event):
    person = guest(event, signed=False, price=5000)
    agreements.revise(HOST, event, "Be kind.", "We keep little.")
    assert phone.post(phone.act("signature", person, version=1)).status_code == 409
    phone.do("payment", person, amount="20")
    assert phone.do("scan", person)["reasons"] == ["agreement", "payment"]


def test_only_an_organiser_settles_age_and_only_with_the_date(phone, client, event):
    adult, child = guest(event, born=None), guest(event, born=None)
    organiser = Phone(client(make.staff(event, "organiser")), event)
    assert phone.post(phone.act("birth-date", adult, born="1990-05-17")).status_code == 403
    assert organiser.post(phone.act("deferral", adult, hold="age", reason="Looks old")).status_code == 422
    organiser.do("birth-date", adult, born="1990-05-17")
    organiser.do("birth-date", child, born="2020-05-17")
    assert [phone.do("scan", each)["result"] for each in (adult, child)] == ["admitted", "revoked"]


def test_a_phone_cannot_reach_into_another_event(phone, event):
    stranger = guest(make.event(event.campaign), price=100)
    for kind in ("scan", "payment", "check-out"):
        assert phone.post(phone.act(kind, stranger, amount="1")).status_code == 404
    assert phone.do("scan", code=code_of(stranger).id, offline=True)["result"] == "wrong-event"
    assert phone.post(phone.act("staff-in", account=stranger.account_id)).status_code == 404
    assert on_site(stranger.event) == set()


def test_what_cannot_be_read_is_refused_with_its_place(phone):
    assert "acts.0.kind" in phone.post(phone.act("dance")).json["detail"]
    assert "at most 50" in phone.post(*[phone.act("scan")] * 51).json["detail"]
    assert phone.browser.post(f"{phone.path}/acts", data="{", content_type="application/json").status_code == 422


def test_the_copy_holds_no_code_and_nothing_private(phone, event):
    private = dict.fromkeys(["phone", "diet", "health", "access_needs", "emergency_contact"], "PRIVATE")
    person = guest(event, "Zoë", price=98765, **private)
    code = code_of(person)
    make.registration(event, "PRIVATE, still waiting", status=Status.WAITING)
    copy = phone.copy()
    basics = {
        "id": person.id,
        "name": "Zoë",
        "faction": "",
        "crew": False,
        "where": "expected",
        "deferred": [],
        "part_paid": False,
    }
    assert copy["people"] == [basics | {"has_place": True, "has_packet": False, "holds": ["payment"], "reprint": False}]
    assert list(copy["codes"].values()) == [{"id": code.id, "person": person.id, "kind": "ticket"}] * 2
    for secret in (code.token, code.short, "PRIVATE", "@", "1990-", "98765"):
        assert secret not in json.dumps(copy)


def test_a_ticket_that_was_handed_over_says_who_has_it(phone, event):
    giver, account = guest(event), make.account()
    text, offer = qr_of(giver), handover.start(giver.account, giver)
    taker = handover.claim(account, event, offer.token)
    handover.complete(offer, taker)
    answer = phone.do("scan", text=text)
    assert (answer["result"], answer["successor"]) == ("revoked", taker.id)
    assert {code["successor"] for code in phone.copy()["codes"].values() if code.get("revoked")} == {taker.id}


@pytest.mark.slow
def test_the_door_makes_as_many_queries_for_many_as_for_few(phone, client, event):
    organiser, counts = client(make.staff(event, "organiser")), []
    for size in (2, 12):
        people = [guest(event, price=100) for _ in range(size)]
        phone.send(*(phone.act("scan", each, code=code_of(each).id, offline=True) for each in people))
        phone.send(*(phone.act("deferral", each, hold="payment", reason="Later") for each in people))
        pages = [phone.path + page for page in ("", "/copy", "/pulse", "/review", "/log", "/ready")]
        with counted_queries() as statements:
            assert {organiser.get(page).status_code for page in pages} == {200}
        counts.append(len(statements))
    assert counts[1] <= counts[0]
