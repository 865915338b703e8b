"""Prices, options, payments and sign-ups, after someone has changed their mind."""

import re
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.database import session
from larp.events.rights import Privacy
from larp.foundation.errors import Conflict, Refused
from larp.privacy.erasure import erase
from larp.registration import answers, extras, money, payments, prices, questions, terms, tickets
from larp.registration.form_models import QuestionKind
from larp.registration.lookup import find_registration, name_matches
from larp.registration.models import Payment, Registration
from larp.registration.questions import OptionDetails, QuestionDetails
from larp.signup import applying
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.prices import totals
from tests.support.registration import fill_in, question, ready, sign_up, ticket


@pytest.fixture
def event(app):
    event = make.event(capacity=140)
    tickets.tickets_of(event)[0].price = 5000
    return event


@pytest.fixture
def organiser(event, client):
    return client(make.staff(event, "organiser"))


def due(*people):
    return [payments.balance_of(each).due for each in people]


def test_repricing_reaches_those_who_kept_an_older_price_but_not_a_price_of_their_own(event, organiser):
    early, friend = make.registration(event), make.registration(event)
    prices.set_price(HOST, friend, 1000, "A friend")
    path, form = f"/events/{event.slug}/tickets/{early.ticket_type_id}", {"name": "Player", "listed": "y"}
    organiser.post(path, data=form | {"price": "70"})
    assert due(early, friend) == [5000, 1000]
    organiser.post(path, data=form | {"price": "70", "reprice": "y"})
    assert due(early, friend) == [7000, 1000]


def ask_afresh(event, old, privacy=Privacy.CONTACT):
    options = [OptionDetails(each.label, 2000, each.places, each.id) for each in old.options]
    details = QuestionDetails(title="Which bed?", kind=QuestionKind.EXTRAS, privacy=privacy, options=options)
    return questions.ask_afresh(HOST, event, old, details)


def test_an_option_asked_as_a_new_question_is_charged_and_counted_once(event, client):
    old = question(event, "Bed", QuestionKind.EXTRAS, [OptionDetails("Bunk", 1000, 1)])
    bunk = old.options[0].id
    holder, other = sign_up(client, event, **{f"question_{old.id}": bunk}), sign_up(client, event)
    new = ask_afresh(event, old)
    path, wanted = f"/events/{event.slug}/sign-up/section-{new.section_id}", {f"question_{new.id}": bunk}
    assert "no places left" in client(other.account).post(path, data=wanted).text
    assert re.search(r"<input[^>]* checked", client(holder.account).get(path).text)
    assert client(holder.account).post(path, data=wanted).status_code == 303
    assert (due(holder, other), extras.places_left(event)) == ([6000, 5000], {bunk: 0})
    assert list(answers.own_answers(holder)) == [new.id]
    with pytest.raises(Conflict):
        ask_afresh(event, old)
    ask_afresh(event, new)
    client(holder.account).post(path, data={"stop": "1"})
    assert (due(holder), extras.places_left(event)) == ([5000], {bunk: 1})


def test_a_new_questions_readers_cannot_filter_by_what_was_picked_under_the_old(event, client, organiser):
    old = question(event, "Bed", QuestionKind.EXTRAS, [OptionDetails("Bunk", 1000)])
    path = f"/events/{event.slug}/roster?option={old.options[0].id}"
    answers.file_answers(HOST, event, {make.registration(event, "Livia"): {old: [old.options[0].id]}})
    ask_afresh(event, old, Privacy.BASICS)
    assert "Livia" in organiser.get(path).text
    seen = client(make.staff(event, "director")).get(path)
    assert (seen.status_code, "Livia" in seen.text) == (200, False)


def test_too_much_is_asked_about_and_a_payment_is_undone_once_by_a_new_entry(event, organiser):
    person = make.registration(event)
    path = f"/events/{event.slug}/places/{person.id}/payments"
    assert "€6,000.00 is more than they owe" in organiser.post(path, data={"amount": "6000"}).text
    assert payments.payments_of(person) == []
    assert organiser.post(path, data={"amount": "6000", "doubted": "600000"}).status_code == 303
    undo = f"/events/{event.slug}/payments/{payments.payments_of(person)[0].id}/undo"
    assert undo in organiser.get(path.removesuffix("/payments")).text
    assert [organiser.post(undo).status_code for _ in range(2)] == [303, 303]
    assert [each.amount for each in payments.payments_of(person)] == [600000, -600000]


@on_both_databases
def test_an_erasure_leaves_the_books_whole_and_a_refund_can_follow(event, organiser, wait):
    before, after = make.registration(event, "Livia"), make.registration(event)
    for each in (before, after):
        payments.record_payment(HOST, each, 5000, note="From Livia")
    reference = payments.reference_of(before.id)
    erase(before.account)
    wait(days=40)
    erase(after.account)
    assert totals(event) == {"due": 5000, "paid": 10000, "owed": 0, "overpaid": 5000}
    assert set(session.scalars(sa.select(Payment.note))) == {""}
    owed_back = organiser.get(f"/events/{event.slug}/payments?show=overpaid").text
    [link] = re.findall(rf'href="([^"]+)">Erased account<.*?{reference}', owed_back, re.DOTALL)
    assert "cannot be more than" in organiser.post(link, data={"direction": "out", "amount": "51"}).text
    organiser.post(link, data={"direction": "out", "amount": "50"})
    assert totals(event) == {"due": 5000, "paid": 5000, "owed": 0, "overpaid": 0}


@pytest.mark.parametrize(("exponent", "shown"), [(0, "HUF1,250"), (2, "HUF12.50"), (3, "HUF1.250")])
def test_an_amount_goes_by_the_stored_exponent_whatever_babel_says(event, exponent, shown):
    stored = terms.terms_of(event)
    stored.currency_code, stored.currency_exponent = "HUF", exponent
    terms.set_currency(HOST, event, "huf")
    assert money.format_amount(1250, stored.currency) == shown
    assert money.parse_amount(money.format_for_input(1250, stored.currency), stored.currency) == 1250


def test_a_ticket_type_with_no_places_takes_no_queue(event, client):
    sponsor = ticket(event, "Sponsor", capacity=1)
    [late] = ready(event)
    late.ticket_type = sponsor
    assert "Sponsor" in client().get(f"/events/{event.slug}").text
    none_left = tickets.TicketDetails(name="Sponsor", capacity=0)
    waiting = make.registration(event, ticket_type=sponsor, status="waiting")
    with pytest.raises(Conflict, match="People are waiting"):
        tickets.edit_ticket(HOST, event, sponsor, none_left, reprice=False)
    waiting.status = "cancelled"
    tickets.edit_ticket(HOST, event, sponsor, none_left, reprice=False)
    assert "Sponsor" not in client().get(f"/events/{event.slug}").text
    with pytest.raises(Conflict, match="About you"):
        applying.ask_for_place(late.account, late)
    assert "Sponsor" not in client(late.account).get(f"/events/{event.slug}/sign-up/about").text


@pytest.mark.parametrize(
    ("players", "crew", "says"),
    [
        (120, 20, "119 of 120 left"),
        (None, 20, "119 of 120 left"),
        (None, None, "138 of 139 left"),
        (1, 20, "Full."),
        (None, 139, "Full."),
    ],
)
def test_the_public_count_leaves_out_crew_places(event, client, players, crew, says):
    make.registration(event).ticket_type.capacity = players
    make.registration(event, ticket_type=ticket(event, "Crew", plays=False, capacity=crew))
    assert says in client().get(f"/events/{event.slug}").text


def test_sign_up_cannot_close_after_the_event(event):
    with pytest.raises(Refused, match="cannot close after"):
        make.event(deadline=event.ends_at + timedelta(days=1))


def test_save_and_stop_keeps_a_half_filled_step_and_comes_back_to_it(event, client):
    tent, stove = question(event, "Tent", required=True), question(event, "Stove")
    person = make.account()
    browser, base = client(person), f"/events/{event.slug}/sign-up"
    assert browser.post(base, data={"stop": "1", "version": "1"}).location == f"/events/{event.slug}"
    assert find_registration(person, event) is None
    browser.post(base, data={"accepted": "y", "version": "1"})
    assert browser.post(f"{base}/about", data={"name": "", "diet": "Vegan", "stop": "1"}).status_code == 303
    assert browser.get(base).location == browser.get(f"{base}/limits").location == f"{base}/about"
    assert "Vegan" in browser.get(f"{base}/about").text
    fill_in(browser, event, **{f"question_{tent.id}": "Mine"})
    section = f"{base}/section-{tent.section_id}"
    assert (
        browser.post(section, data={f"question_{tent.id}": "", f"question_{stove.id}": "Gas", "stop": "1"}).status_code
        == 303
    )
    assert (browser.get(base).location, browser.post(f"{base}/review").status_code) == (section, 409)
    assert "Gas" in browser.get(section).text


@on_both_databases
def test_a_name_is_found_in_any_order_and_without_its_punctuation(event):
    for name in ("Juan Cruz", "Siobhán O’Neill", "Anne-Marie Roy"):
        make.registration(event, name)
    found = {
        typed: session.scalars(sa.select(Registration.name).where(name_matches(typed))).all()
        for typed in ("Cruz, Juan", "oneill", "o'neill", "anne marie", "annemarie", "Roy, Juan")
    }
    assert list(found.values()) == [["Juan Cruz"], *[["Siobhán O’Neill"]] * 2, *[["Anne-Marie Roy"]] * 2, []]
