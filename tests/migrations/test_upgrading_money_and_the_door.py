"""Rows as the first release stored them, read after every migration since."""

from datetime import timedelta

import pytest
import sqlalchemy as sa
from babel.numbers import get_currency_precision

from larp.accounts.models import HOST
from larp.checkin import guest_list
from larp.database import session
from larp.registration import extras, payments, tickets
from larp.registration.models import Registration
from larp.registration.payment_mistakes import undo_payment
from larp.registration.terms import terms_of
from tests.support.app import on_both_databases
from tests.support.first_release import NOON
from tests.support.prices import totals


def people():
    return {each.name: each for each in session.scalars(sa.select(Registration))}


@on_both_databases
def test_payments_prices_and_options_keep_their_meaning(upgraded):
    def fill(old):
        friend = old.account("friend")
        old.person("friend", friend, price=1000)
        old.add("audit_entry", action="payment.price-set", subject_id=friend, detail={"amount": 1000})
        giver, taker = old.person("giver", status="cancelled"), old.person("taker", price=5000)
        old.add("passed_ticket", giver_id=giver, taker_id=taker)
        for person, amount in ((giver, 3000), (giver, -3000), (taker, 3000)):
            old.add("payment", registration_id=person, amount=amount)
        for action in ("removed", "added"):
            question = old.add("question", kind="extras", privacy="contact")
            old.add("audit_entry", action=f"form.question-{action}", detail={"question_id": question})
            bed = old.add("question_option", question_id=question, label="Bed", price=500, places=3)
            for person in (taker, 1) if action == "removed" else (taker,):
                answer = old.add("answer", registration_id=person, question_id=question)
                old.add("pick", answer_id=answer, option_id=bed, label="Bed", price=500)

    event = upgraded(fill)
    assert terms_of(event).currency_exponent == get_currency_precision("HUF")
    assert totals(event) == {"due": 7000, "paid": 3000, "owed": 4000, "overpaid": 0}
    assert extras.places_left(event)[2] == 1
    [ticket] = tickets.tickets_of(event)
    tickets.edit_ticket(HOST, event, ticket, tickets.TicketDetails(name="Player", price=7000), reprice=True)
    undo_payment(HOST, event, payments.payments_of(people()["taker"])[0])
    balances = {name: payments.balance_of(each) for name, each in people().items()}
    assert {name: (each.due, each.paid) for name, each in balances.items()} == {
        "friend": (1500, 0),
        "giver": (0, 3000),
        "taker": (7500, 0),
    }


@pytest.mark.slow
@on_both_databases
def test_scans_check_outs_and_staff_marks_still_count(upgraded):
    scan, out = {"kind": "scan", "result": "admitted", "brought_in": True}, {"kind": "check-out"}
    again = {"kind": "scan", "result": "already-in"}
    # By name: what was stored as on site, and the acts in the order that they came, each with its minute.
    stored = {
        "scanned": (True, [(0, scan)]),
        "listed": (True, []),
        "listed and left": (False, [(9, out)]),
        "returned": (True, [(0, scan), (5, out), (9, scan | {"came_back": True})]),
        "old scan won": (True, [(0, scan), (9, out), (5, scan | {"offline": True, "came_back": True})]),
        "let in while held": (True, [(0, scan | {"result": "held", "offline": True})]),
        "return undone": (
            False,
            [(0, scan), (5, out), (7, scan | {"came_back": True, "undone": True}), (8, again), (9, {"kind": "undo"})],
        ),
        "held": (None, [(0, {"kind": "scan", "result": "held"})]),
        "undone": (None, [(0, scan | {"undone": True})]),
    }

    def fill(old):
        for name, (on_site, acts) in stored.items():
            person = old.person(name)
            if on_site is not None:
                old.add("admission", registration_id=person, on_site=on_site)
            for minute, act in acts:
                at = NOON + timedelta(minutes=minute)
                old.add("door_act", registration_id=person, nonce=f"{name} {minute}", happened_at=at, **act)
        old.add("staff_presence", account_id=old.account("cook"))
        old.add("staff_presence", account_id=1)

    event = upgraded(fill)
    assert {each.name: each.where for each in guest_list.guests(HOST, event)} == {
        **dict.fromkeys(["scanned", "listed", "returned", "let in while held"], "in"),
        **dict.fromkeys(["listed and left", "old scan won", "return undone"], "out"),
        **dict.fromkeys(["held", "undone"], "expected"),
    }
    assert [(each.name, each.on_site) for each in guest_list.on_site(HOST, event)[1]] == [("cook", True)]
