"""Prices by date, discount codes, sponsoring and one person's own price."""

import time
from datetime import timedelta

import pytest

from larp.accounts.models import HOST
from larp.database import fetch, session
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.foundation.errors import Conflict, Forbidden
from larp.registration import answers, cancellation_fees, discount_codes, payments, prices, tickets
from larp.registration.discount_codes import CodeDetails
from larp.registration.form_models import QuestionKind
from larp.registration.instalments import plan_of
from larp.registration.lookup import find_registration
from larp.registration.models import Registration
from larp.registration.price_steps import PriceStep, read_steps
from larp.registration.questions import OptionDetails
from larp.registration.terms import set_currency, terms_of
from larp.signup import applying, handover, managing_places, waiting_list
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.prices import ask_in_parts, day, due, priced_event
from tests.support.registration import fill_in, question, ready, sign_up, ticket
from tests.support.transfer import as_csv, imported


@pytest.fixture
def event(app):
    return priced_event()


@pytest.fixture
def treasurer(event, client):
    return client(make.staff(event, "treasurer"))


def raise_price(event, from_today=10, to=20000, **options):
    prices.set_later_prices(
        HOST, event, tickets.tickets_of(event)[0], [PriceStep(day(event, from_today), to)], **options
    )


def add_code(event, **details):
    return discount_codes.save_code(HOST, event, None, CodeDetails(**{"code": "LUPA", "percent": 10} | details))


def test_people_pay_the_price_of_the_day_on_which_they_signed_up(event, client, treasurer, wait):
    event.capacity = 2
    before = sign_up(client, event)
    row = {"day_1": day(event, 10), "share_1": "200"}
    assert (
        treasurer.post(f"/events/{event.slug}/payments/prices/tickets/{before.ticket_type_id}", data=row).status_code
        == 303
    )
    leaving, waiting = sign_up(client, event), sign_up(client, event)
    assert "€200.00 from" in client().get(f"/events/{event.slug}").text
    wait(days=10)
    assert "€185.00" not in client().get(f"/events/{event.slug}").text
    cancel(leaving.account, leaving)
    event.capacity = 10
    managing_places.give_place_now(HOST, waiting)
    late, again = sign_up(client, event), sign_up(client, event, leaving.account)
    assert due(before, waiting, late, again) == [18500, 18500, 20000, 20000]


def test_correcting_a_price_reaches_each_by_the_day_of_their_sign_up_only_when_asked(event, client, wait):
    raise_price(event)
    early = sign_up(client, event)
    wait(days=10)
    late = sign_up(client, event)
    raise_price(event, 0, 19000)
    assert due(early, late) == [18500, 20000]
    raise_price(event, 0, 19000, reprice=True)
    assert due(early, late) == [18500, 19000]
    details = tickets.TicketDetails(name="Player", price=15000)
    managing_places.edit_ticket(HOST, event, early.ticket_type, details, reprice=True)
    assert due(early, late) == [15000, 19000]


def test_an_imported_sign_up_has_the_price_of_its_timestamp(event):
    raise_price(event, -5)
    rows = [[f"{day(event, -ago)} 12:00:00", name, f"{name}@example.org"] for name, ago in (("Ada", 6), ("Bo", 4))]
    imported(event, as_csv(["Timestamp", "Name", "Email"], *rows))
    assert due(*session.scalars(payments.payers(event, Registration.id > 0))) == [18500, 20000]


def test_another_ticket_type_costs_what_it_does_today(event, client):
    person, patron = sign_up(client, event), ticket(event, "Patron", price=30000)
    prices.set_later_prices(HOST, event, patron, [PriceStep(day(event, -1), 35000)])
    managing_places.change_ticket(HOST, person, patron)
    assert due(person) == [35000]


@pytest.mark.parametrize(
    ("rows", "refusal"),
    [
        ({"day_1": "2040-01-01"}, "both a date and an amount"),
        ({"share_1": "5"}, "both a date and an amount"),
        ({"day_1": "0001-01-01", "share_1": "5"}, "Check the year"),
        ({"day_1": "2040-01-01", "share_1": "5", "day_2": "2040-01-01", "share_2": "6"}, "same date"),
        ({"first": "101%"}, "whole percentage"),
        ({"first": "1,000"}, "thousands separator"),
        ({"first": "60", "rest_due_on": ""}, "when the rest is due"),
        ({"day_1": "2041-01-01", "share_1": "5"}, "after the last instalment"),
        ({"first": "60%", "day_1": "2040-01-01", "share_1": "60%"}, "more than the whole"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused_with_the_cause(event, treasurer, rows, refusal):
    sent = {"rest_due_on": "2040-06-01", "days_to_pay": 7} | rows
    assert refusal in treasurer.post(f"/events/{event.slug}/payments/prices/instalments", data=sent).text
    assert plan_of(event).rest_due_on is None


def test_a_code_is_typed_at_the_review_and_is_freed_by_cancelling(event, client, treasurer):
    base = f"/events/{event.slug}"
    first, second = make.account(), make.account()
    reviews = {each: fill_in(client(each), event) for each in (first, second)}
    assert "Use a discount code" not in client(first).get(reviews[first]).text
    made = {"code": "Early wolf", "off": "10%", "most_uses": 1, "ticket_type_id": 0}
    assert treasurer.post(f"{base}/payments/prices/codes/new", data=made).status_code == 303
    assert "Use a discount code" in client(first).get(reviews[first]).text
    assert "no such code" in client(first).post(f"{base}/me/price", data={"code": "wolf"}).text
    for each in reviews:
        typed = client(each).post(f"{base}/me/price", data={"code": "early-WOLF"}, follow_redirects=True)
        assert "comes to €166.50" in typed.text
    client(first).post(reviews[first])
    assert "has been used up" in client(second).post(reviews[second], follow_redirects=True).text
    assert "1 of 1 used" in treasurer.get(f"{base}/payments/prices").text
    cancel(HOST, find_registration(first, event))
    client(second).post(reviews[second])
    assert due(find_registration(second, event)) == [16650]


def race_for_the_last_use(event, at_once):
    code, people = add_code(event, most_uses=1), ready(event, 6)
    for each in people:
        each.discount_code_id = code.id
    ids = [each.id for each in people]
    at_once(6, lambda number: applying.ask_for_place((own := fetch(Registration, ids[number])).account, own))
    return discount_codes.codes_of(event)[0][1]


@on_both_databases
def test_of_six_racing_for_the_last_use_of_a_code_one_gets_it(event, at_once):
    assert race_for_the_last_use(event, at_once) == 1


@on_both_databases
def test_the_same_race_without_the_lock_uses_the_code_more_often(event, at_once, monkeypatch):
    def count_then_linger(query, count=discount_codes.count_rows):
        uses = count(query)
        time.sleep(0.3)
        return uses

    for module in (applying, discount_codes, waiting_list):
        monkeypatch.setattr(module, "lock", lambda row: row)
    monkeypatch.setattr(discount_codes, "count_rows", count_then_linger)
    assert race_for_the_last_use(event, at_once) > 1


def test_a_code_holds_to_its_day_and_its_ticket_type_and_never_makes_a_price_negative(event, wait):
    person, crew = make.registration(event), ticket(event, "Crew")
    add_code(event, code="CREW", ticket_type_id=crew.id)
    add_code(event, code="MUCH", amount=50000, percent=0, last_day=day(event, 0))
    with pytest.raises(Conflict, match="another ticket type"):
        discount_codes.use_code(person.account, person, "crew")
    discount_codes.use_code(person.account, person, "much")
    wait(days=1)
    discount_codes.use_code(person.account, person, "much")
    assert due(person) == [0]
    with pytest.raises(Conflict, match="expired"):
        discount_codes.use_code(HOST, make.registration(event), "much")
    with pytest.raises(Forbidden):
        discount_codes.use_code(make.account(), person, "")


def test_a_code_in_use_keeps_its_worth(event):
    code, person = add_code(event), make.registration(event)
    discount_codes.use_code(HOST, person, "lupa")
    with pytest.raises(Conflict, match="only its limit"):
        discount_codes.save_code(HOST, event, code, CodeDetails(code="LUPA", percent=50))
    with pytest.raises(Conflict, match="signed up with this code"):
        discount_codes.remove_code(HOST, event, code)
    assert discount_codes.save_code(HOST, event, code, CodeDetails(code="LUPA", percent=10, most_uses=1)).most_uses == 1


def test_a_ticket_is_handed_over_with_its_early_price_and_its_code(event, client, wait):
    add_code(event, most_uses=1, last_day=day(event, 1))
    giver = sign_up(client, event)
    discount_codes.use_code(giver.account, giver, "lupa")
    payments.record_payment(HOST, giver, 16650)
    raise_price(event)
    wait(days=11)
    taker = make.account()
    handover.claim(taker, event, handover.start(giver.account, giver).token)
    taken = sign_up(client, event, taker)
    assert [payments.balance_of(each) for each in (giver, taken)] == [
        payments.Balance(0, 0),
        payments.Balance(16650, 16650),
    ]
    assert discount_codes.codes_of(event)[0][1] == 1


def test_a_sponsor_pays_more_and_cannot_take_back_what_is_paid(event, client, treasurer):
    base, person = f"/events/{event.slug}", sign_up(client, event)
    browser = client(person.account)
    assert "to sponsor others" not in browser.get(f"{base}/me").text
    with pytest.raises(Conflict, match="not asking"):
        prices.set_sponsorship(person.account, person, 100)
    treasurer.post(f"{base}/payments/prices/sponsoring", data={"offered": "y"})
    assert "to sponsor others" in browser.get(f"{base}/me").text
    browser.post(f"{base}/me/price", data={"sponsorship": "40"})
    assert "Sponsors have added €40.00" in treasurer.get(f"{base}/payments/prices").text
    payments.record_payment(HOST, person, 20000)
    assert "paid more than that" in browser.post(f"{base}/me/price", data={"sponsorship": ""}).text
    assert due(person) == [22500]
    browser.post(f"{base}/me/price", data={"sponsorship": "15"})
    assert due(person) == [20000]


def test_one_persons_price_needs_a_reason_and_replaces_their_code(event, client, treasurer):
    add_code(event)
    person, base = sign_up(client, event), f"/events/{event.slug}"
    discount_codes.use_code(HOST, person, "lupa")
    path, form = f"{base}/payments/people/{person.id}/price", {"price": "90", "code": "LUPA"}
    assert "Say why" in treasurer.post(path, data=form).text
    assert "Cooks for us" in treasurer.post(path, data=form | {"reason": "Cooks for us"}, follow_redirects=True).text
    assert due(person) == [9000]
    assert "Cooks for us" not in client(person.account).get(f"{base}/me").text
    treasurer.post(path, data=form | {"price": ""})
    assert due(person) == [16650]


def test_a_treasurer_sees_a_persons_money_but_neither_their_age_nor_their_options(event, client, treasurer):
    person = make.registration(event)
    meals = question(event, "Meals", QuestionKind.EXTRAS, [OptionDetails("Kosher supper", 1200)])
    answers.save_answers(HOST, person, {meals: [meals.options[0].id]})
    path, sought = f"/events/{event.slug}/places/{person.id}", ("€12.00", "Kosher", "1990-05-17")
    pages = client(make.staff(event, "organiser")).get(path).text, treasurer.get(path).text
    assert [[each in text for each in sought] for text in pages] == [[True, True, True], [True, False, False]]


def test_a_payment_is_corrected_once_and_can_move_to_its_real_payer(event, treasurer):
    wrong, right, base = make.registration(event), make.registration(event), f"/events/{event.slug}"
    sent = {"direction": "in", "amount": "600", "method": "cash", "paid_on": day(event, 1), "doubted": "60000"}
    assert "has not come yet" in treasurer.post(f"{base}/places/{wrong.id}/payments", data=sent).text
    treasurer.post(f"{base}/places/{wrong.id}/payments", data=sent | {"paid_on": day(event, -3)})
    [payment] = payments.payments_of(wrong)
    assert (payment.paid_on, payment.method) == (day(event, -3), "cash")
    mended = sent | {"amount": "60", "method": "bank", "paid_on": day(event, -4), "payer": right.id}
    assert [treasurer.post(f"{base}/payments/{payment.id}/correct", data=mended).status_code for _ in "12"] == [
        303,
        409,
    ]
    assert [each.amount for each in payments.payments_of(wrong)] == [60000, -60000]
    assert [(each.amount, each.paid_on, each.method) for each in payments.payments_of(right)] == [
        (6000, day(event, -4), "bank")
    ]


def set_everything(event):
    raise_price(event)
    ask_in_parts(event)
    cancellation_fees.set_policy(HOST, event, [PriceStep(None, 6000), PriceStep(day(event, 90), percent=100)])
    return add_code(event, amount=1000, percent=0)


def test_a_clone_has_the_dates_moved_along_and_no_codes(event):
    set_everything(event)
    start = event.starts_at + timedelta(days=364)
    same = {key: getattr(event, key) for key in ("name", "time_zone", "capacity", "minimum_age", "rating")}
    clone = clone_event(HOST, event, EventDetails(slug="next", starts_at=start, ends_at=start + timedelta(2), **same))
    plan, fees = plan_of(clone), read_steps(terms_of(clone).cancellation_fees)
    days = [
        read_steps(tickets.tickets_of(clone)[0].later_prices)[0].day,
        plan.steps[1].day,
        plan.rest_due_on,
        fees[1].day,
    ]
    assert days == [day(event, 364 + each) for each in (10, 30, 60, 90)]
    assert [discount_codes.has_codes(each) for each in (event, clone)] == [True, False]


def test_every_amount_keeps_its_figure_in_a_currency_without_cents(event):
    set_everything(event)
    person = make.registration(event, sponsorship=500)
    discount_codes.use_code(HOST, person, "lupa")
    set_currency(HOST, event, "JPY")
    session.commit()
    assert [each.amount for each in payments.statement_of(person).instalments] == [60, 50, 70]
    assert (cancellation_fees.fee_today(person), prices.price_on(person.ticket_type, day(event, 10))) == (60, 200)


def test_prices_lead_an_organiser_to_the_first_price_and_not_a_treasurer(event, client):
    link = f'"/events/{event.slug}/tickets/{tickets.tickets_of(event)[0].id}"'
    staff = (client(make.staff(event, role)) for role in ("organiser", "treasurer"))
    assert [link in each.get(f"/events/{event.slug}/payments/prices").text for each in staff] == [True, False]
