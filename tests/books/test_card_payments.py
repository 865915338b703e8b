"""Through the real library, against a stand-in."""

import itertools
import time
from decimal import Decimal

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.books import card_payments, card_sync, expenses, stripe_api
from larp.books.figures import Books, add_up
from larp.database import session
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.privacy.erasure import erase
from larp.registration import money, payments, reminders
from larp.registration.books_models import Checkout
from larp.registration.models import Payment, PaymentMethod
from larp.registration.payment_mistakes import correct_payment, undo_payment
from larp.registration.terms import set_currency
from larp.signup.cancelling import cancel
from larp.signup.placing_in_runs import move_to_run
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.cards import begin_paying, connect
from tests.support.runs import another_run
from tests.support.stripe_stand_in import DISPUTE_FEE, FEE


@pytest.fixture(autouse=True)
def connected(event, stripe, run_jobs):
    connect(event)
    run_jobs()


@pytest.fixture
def deliver(event, stripe, client, run_jobs):
    def send(*news):
        for each in news:
            assert stripe.deliver(client(), event.id, each).status_code == 200
            run_jobs()

    return send


def entries(registration):
    return [each.amount for each in payments.payments_of(registration)]


def test_a_player_goes_to_stripe_and_is_recorded_on_coming_back_before_any_webhook(event, livia, stripe, client):
    browser, base = client(livia.account), f"/events/{event.slug}/me"
    assert "Pay €50.00 by card" in browser.get(base).text
    leaving = browser.post(f"{base}/card", data={"amount": 5000})
    at_stripe = stripe.sessions[stripe.last_session]
    assert leaving.headers["Refresh"] == f"0; url={at_stripe['url']}"
    assert (at_stripe["amount_total"], at_stripe["currency"]) == (5000, "eur")
    told = str(at_stripe["sent"])
    assert [each in told for each in (payments.reference_of(livia.id), "Livia", livia.account.email)] == [
        True,
        False,
        False,
    ]

    assert "not confirmed a payment yet" in browser.get(f"{base}/card/back", follow_redirects=True).text
    stripe.pay(stripe.last_session)
    back = browser.get(f"{base}/card/back", follow_redirects=True).text
    assert "Your payment is recorded" in back
    assert "by card</button>" not in back
    assert [(each.amount, each.method) for each in payments.payments_of(livia)] == [(5000, PaymentMethod.CARD)]


@pytest.mark.slow
def test_webhooks_record_once_in_whatever_order_and_however_often(event, stripe, deliver):
    for order in itertools.permutations(range(3)):
        player = make.registration(event)
        paid = begin_paying(player)
        news = [stripe.pay(paid), stripe.refund(paid, 1000), stripe.refund(paid, 1000)]
        deliver(*(news[each] for each in order), news[order[0]])
        assert entries(player) == [5000, -1000, -1000]


@on_both_databases
def test_two_readers_at_once_record_one_payment(event, livia, stripe, at_once):
    stripe.pay(begin_paying(livia))
    api, checkout_id = card_sync.api_for(card_sync.stripe_account_of(event)), session.scalar(sa.select(Checkout.id))
    results = at_once(3, lambda _number: card_sync.refresh_checkout(api, checkout_id))
    assert [each.state for each in results] == ["paid"] * 3
    assert entries(livia) == [5000]


def test_a_slow_reader_does_not_save_what_a_newer_webhook_has_overtaken(app, event, livia, stripe, deliver):
    paid = begin_paying(livia)
    deliver(stripe.pay(paid))
    refund = stripe.refund(paid, 1000)
    api, checkout_id = card_sync.api_for(card_sync.stripe_account_of(event)), session.scalar(sa.select(Checkout.id))

    def overtake(path):
        if path == "/v1/disputes":
            stripe.meanwhile = lambda _path: None
            stripe.fail_refund(refund)
            with app.app_context():
                card_sync.refresh_checkout(api, checkout_id)

    stripe.meanwhile = overtake
    card_sync.refresh_checkout(api, checkout_id)
    assert entries(livia) == [5000]


@pytest.mark.parametrize("days", [0, 45])
def test_what_no_webhook_told_of_is_caught_up(event, stripe, run_jobs, wait, days):
    players = [make.registration(event) for _ in range(3)]
    sessions = [begin_paying(each) for each in players]
    for each in sessions:
        stripe.pay(each)
    stripe.refund(sessions[0], 5000)
    if days:
        wait(days=days)
        stripe.events.clear()
    for _again in range(2):
        card_sync.queue_catch_ups()
        run_jobs()
        assert [entries(each) for each in players] == [[5000, -5000], [5000], [5000]]


def test_a_webhook_that_is_unsigned_old_or_for_another_event_is_refused(event, livia, stripe, client, run_jobs):
    news, nobody = stripe.pay(begin_paying(livia)), client()
    refused = [
        stripe.deliver(nobody, event.id, news, secret="whsec_somebodyElses"),
        stripe.deliver(nobody, event.id, news, timestamp=int(time.time()) - 600),
        stripe.deliver(nobody, make.event().id, news),
        stripe.deliver(nobody, make.event().id, news, secret=""),
        stripe.deliver(nobody, 2**70, news),
        nobody.post(f"/stripe/{event.id}", json=news),
        nobody.post(f"/stripe/{event.id}", data=b"\xff", headers={"Stripe-Signature": "t=1,v1=é"}),
    ]
    run_jobs()
    assert ([400 <= each.status_code < 500 for each in refused], entries(livia)) == ([True] * 7, [])
    stripe.deliver(nobody, event.id, news)
    run_jobs()
    assert entries(livia) == [5000]


def test_the_clubs_other_sales_are_ignored(event, deliver):
    deliver({"type": "checkout.session.completed", "data": {"object": {"id": "cs_shop", "payment_intent": "pi_shop"}}})
    assert session.scalars(sa.select(Payment)).all() == []


@pytest.mark.parametrize("succeeds", [True, False])
def test_a_debit_counts_only_once_it_has_cleared(event, livia, stripe, client, deliver, succeeds):
    paid, own_page = begin_paying(livia), f"/events/{event.slug}/me"
    deliver(stripe.pay(paid, delayed=True))
    assert entries(livia) == []
    assert "Do not pay it again" in client(livia.account).get(own_page).text
    with pytest.raises(Conflict, match="still on its way"):
        begin_paying(livia)
    assert reminders.remind(HOST, event) == 0
    deliver(stripe.settle(paid, succeeds=succeeds))
    assert reminders.remind(HOST, event) == (0 if succeeds else 1)
    assert entries(livia) == [5000] * succeeds
    assert ("through Stripe failed" in client(livia.account).get(own_page).text) is not succeeds


def test_a_refund_that_fails_is_given_back(livia, stripe, deliver):
    paid = begin_paying(livia)
    deliver(stripe.pay(paid), refund := stripe.refund(paid, 2000))
    deliver(stripe.fail_refund(refund), refund)
    assert entries(livia) == [5000, -2000, 2000]


@pytest.mark.parametrize(("outcome", "expected"), [("won", [5000, -5000, 5000]), ("lost", [5000, -5000])])
def test_a_dispute_takes_the_money_until_it_is_won(event, livia, stripe, treasurer, deliver, outcome, expected):
    paid, books = begin_paying(livia), f"/events/{event.slug}/payments"
    deliver(stripe.pay(paid), dispute := stripe.dispute(paid))
    assert "is disputed" in treasurer.get(books).text
    deliver(stripe.close_dispute(dispute, outcome))
    assert entries(livia) == expected
    assert "is disputed" not in treasurer.get(books).text
    assert expenses.spending_of(HOST, event).card_fees == FEE + DISPUTE_FEE


def test_an_inquiry_takes_nothing(livia, stripe, deliver):
    paid = begin_paying(livia)
    deliver(stripe.pay(paid), stripe.dispute(paid, inquiry=True))
    assert entries(livia) == [5000]


def test_a_second_tab_gets_the_same_page_and_cannot_pay_again(livia, stripe):
    first = begin_paying(livia)
    assert begin_paying(livia) == first
    stripe.pay(first)
    with pytest.raises(Conflict, match="has just arrived"):
        begin_paying(livia, 5000)
    assert entries(livia) == [5000]


def test_only_the_player_pays_and_only_what_they_owe(livia):
    for amount in (1, -5000, 5001):
        with pytest.raises(Conflict, match="has changed"):
            begin_paying(livia, amount)
    with pytest.raises(Forbidden):
        card_payments.start_checkout(make.account(), livia, 5000)


@pytest.mark.parametrize(
    "change", [lambda each: payments.record_payment(HOST, each, 2000), lambda each: cancel(HOST, each)]
)
def test_an_open_page_is_closed_once_less_is_owed(event, livia, stripe, change):
    opened = begin_paying(livia)
    card_sync.catch_up(event.id)
    assert stripe.sessions[opened]["status"] == "open"
    change(livia)
    card_sync.catch_up(event.id)
    assert stripe.sessions[opened]["status"] == "expired"


@pytest.mark.parametrize("erased_first", [True, False])
def test_money_of_someone_erased_stays_in_the_books(event, livia, stripe, deliver, erased_first):
    paid = begin_paying(livia)
    news = stripe.pay(paid)
    if not erased_first:
        deliver(news)
    erase(livia.account)
    deliver(news, stripe.refund(paid, 1000))
    totals = add_up(Books(HOST, event).by_ticket_type())
    assert (totals.received, totals.owed_back) == (4000, 4000)


def test_a_treasurers_correction_is_not_overruled_and_refunds_follow_it(event, livia, stripe, deliver):
    paid, friend = begin_paying(livia), make.registration(event)
    deliver(news := stripe.pay(paid))
    [payment] = payments.payments_of(livia)
    correct_payment(HOST, event, payment, payments.NewPayment(friend, 5000, payment.paid_on, payment.method))
    deliver(news, stripe.refund(paid, 1000))
    assert (entries(livia), entries(friend)) == ([5000, -5000], [5000, -1000])
    undo_payment(HOST, event, payments.payments_of(friend)[-1])
    deliver(news)
    assert sum(entries(friend)) == 5000


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_refund_follows_a_player_who_has_moved_to_another_run(event, livia, stripe, deliver, is_erased):
    paid = begin_paying(livia)
    deliver(stripe.pay(paid))
    move_to_run(HOST, livia, second := another_run(event))
    if is_erased:
        erase(livia.account)
    deliver(stripe.refund(paid, 1000))
    assert [add_up(Books(HOST, each).by_ticket_type()).received for each in (event, second)] == [0, 4000]


def test_while_stripe_is_away_the_player_is_told_and_nothing_is_lost(event, livia, stripe, client, treasurer, deliver):
    other = make.registration(event)
    news = stripe.pay(begin_paying(other))
    stripe.is_down = True
    answer = client(livia.account).post(f"/events/{event.slug}/me/card", data={"amount": 5000}, follow_redirects=True)
    assert "Nothing was charged" in answer.text
    deliver(news)
    assert "not being recorded" in treasurer.get(f"/events/{event.slug}/payments").text
    stripe.is_down = False
    card_sync.catch_up(event.id)
    assert entries(other) == [5000]
    assert "not being recorded" not in treasurer.get(f"/events/{event.slug}/payments").text


def test_the_currency_stays_while_a_payment_page_is_open(event, livia):
    begin_paying(livia)
    with pytest.raises(Conflict, match="has to stay"):
        set_currency(HOST, event, "USD")


@pytest.mark.parametrize(
    ("code", "exponent", "figure", "units"),
    [("EUR", 2, "12.34", 1234), ("JPY", 0, "500", 500), ("ISK", 0, "5", 500), ("UGX", 0, "5", 500), ("MGA", 2, "7", 7)],
)
def test_amounts_are_sent_in_stripes_own_units(code, exponent, figure, units):
    currency, amount = money.Currency(code, exponent), int(Decimal(figure).scaleb(exponent))
    assert stripe_api.to_stripe_units(amount, currency) == units
    assert stripe_api.from_stripe_units(units, currency) == amount


def test_an_amount_that_stripe_cannot_hold_is_refused_and_not_rounded():
    with pytest.raises(Refused, match="exactly"):
        stripe_api.to_stripe_units(750, money.Currency("MGA", 2))
