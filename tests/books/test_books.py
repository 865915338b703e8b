import csv
import io
import re
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from larp.accounts.models import HOST
from larp.books import expenses, receipts
from larp.books.figures import Books, Figures, add_up
from larp.event_lifecycle.creating import clone_event
from larp.events.campaigns import EventDetails
from larp.foundation.errors import Conflict, Forbidden
from larp.privacy.erasure import erase
from larp.registration import answers, payments, questions
from larp.registration.form_models import QuestionKind
from larp.registration.models import PaymentMethod
from larp.registration.payment_mistakes import undo_payment
from larp.registration.terms import set_currency
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.registration import question, ticket

MAY_DAY = date(2026, 5, 1)


@pytest.fixture
def busy(event, livia):
    """Livia has paid part, a sponsor too much, one has cancelled, one is erased, and one has paid nothing."""
    sponsor = make.registration(event, "=Crassus", ticket_type=ticket(event, "Sponsor", price=9000))
    cancelled, erased, _unpaid = (make.registration(event, name) for name in ("Brutus", "Geta", "Cato"))
    bank, cash = PaymentMethod.BANK, PaymentMethod.CASH
    for payer, amount, method in (
        (livia, 2050, bank),
        (sponsor, 9500, cash),
        (cancelled, 5000, bank),
        (erased, 700, cash),
    ):
        payments.record_payment(HOST, payer, amount, method=method, paid_on=MAY_DAY)
    undo_payment(HOST, event, payments.record_payment(HOST, livia, 111, method=cash))
    cancel(HOST, cancelled)
    payments.record_payment(HOST, cancelled, -1000, method=bank)
    erase(erased.account)


def cents(text):
    return int(Decimal(text.replace(",", "") or 0) * 100)


@on_both_databases
@pytest.mark.usefixtures("busy")
def test_every_figure_leads_to_the_people_who_add_up_to_it(event, treasurer):
    books = Books(HOST, event)
    assert add_up(books.by_ticket_type()) == Figures(19000, 16250, 7950, 5200, due_now=7950)
    assert books.by_method() == {PaymentMethod.BANK: 6050, PaymentMethod.CASH: 10200}
    shown = treasurer.get(f"/events/{event.slug}/payments").text
    links = re.findall(r'href="([^"]+)#people">(?:<strong>)?€([\d.]+)<', shown)
    assert len(links) == 4 + 7 + 2
    for address, figure in links:
        listed = treasurer.get(address.replace("&amp;", "&")).text.partition('id="people"')[2]
        rows = [re.findall(r"(-?)€([\d.]+)", row) for row in listed.split('<th scope="row">')[1:]]
        column = 1 if "expected" in address else 2 if "received" in address else 0
        total = sum(cents("".join(row[column])) for row in rows)
        assert total == cents(figure) * (-1 if "overpaid" in address else 1), address


@pytest.mark.usefixtures("busy")
def test_the_export_adds_up_to_the_page_and_holds_no_formula_or_erased_name(event, treasurer):
    expenses.save_expense(HOST, event, None, description="Hall", amount=12345, spent_on=MAY_DAY)
    path = f"/events/{event.slug}/payments/export"
    text = treasurer.get(f"{path}?format=csv").data.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [sum(cents(row[name]) for row in rows) for name in ("Charged", "Received", "Spent")] == [19000, 16250, 12345]
    assert {row["Name"] for row in rows} == {"Livia", "'=Crassus", "Brutus", "Cato", "Erased account", ""}
    assert [row["Date"] for row in rows] == sorted(row["Date"] for row in rows)
    [undoing] = [row for row in rows if row["Undoes"]]
    assert [row["Received"] for row in rows if row["Entry"] == undoing["Undoes"]] == ["1.11"]
    sheet = openpyxl.load_workbook(io.BytesIO(treasurer.get(path).data)).active
    assert round(sum(cell.value or 0 for cell in sheet["J"][1:]), 2) == 162.5
    assert "Choose one" in treasurer.get(f"{path}?format=pdf").text


def test_a_treasurer_is_not_told_which_options_someone_picked(event, livia, treasurer, client):
    meal = question(event, "Meal", QuestionKind.EXTRAS, [questions.OptionDetails("Kosher dinner", price=800)])
    answers.file_answers(HOST, event, {livia: {meal: [meal.options[0].id]}})
    payments.record_payment(HOST, livia, 5800)
    organiser = client(make.staff(event, "organiser"))
    for path in ("export?format=csv", f"receipts/{livia.id}"):
        texts = [each.get(f"/events/{event.slug}/payments/{path}").text for each in (organiser, treasurer)]
        assert [("Kosher" in each, "58.00" in each) for each in texts] == [(True, True), (False, True)]


def test_a_treasurers_menu_has_the_money_and_nothing_that_would_refuse_them(event, treasurer, client):
    pages = [
        each.get(f"/events/{event.slug}/payments").text for each in (treasurer, client(make.staff(event, "organiser")))
    ]
    offered = [set(re.findall(rf'href="/events/{event.slug}/(payments|roster|writers-room)"', each)) for each in pages]
    assert offered == [{"payments"}, {"payments", "roster", "writers-room"}]


@pytest.mark.slow
@pytest.mark.usefixtures("busy")
def test_every_link_from_the_books_opens_for_a_treasurer_and_shows_no_address_or_option(event, livia, treasurer):
    meal = question(event, "Meal", QuestionKind.EXTRAS, [questions.OptionDetails("Kosher dinner", price=800)])
    answers.file_answers(HOST, event, {livia: {meal: [meal.options[0].id]}})
    waiting, seen = {f"/events/{event.slug}/payments"}, {}
    while waiting:
        answer = treasurer.get(path := waiting.pop())
        assert answer.status_code == 200, path
        seen[path] = answer.text if answer.mimetype == "text/html" else ""
        links = re.findall(rf'href="(/events/{event.slug}/[^"#]+)', seen[path].partition("<main")[2])
        waiting |= {each.replace("&amp;", "&") for each in links} - seen.keys()
    assert {f"/events/{event.slug}/{each}" for each in (f"places/{livia.id}", "payments/erased/1")} <= seen.keys()
    assert [path for path, text in seen.items() if "Kosher" in text or livia.account.email in text] == []


def test_a_receipt_has_what_was_paid_and_when_without_mistakes(event, livia, client):
    browser, path = client(livia.account), f"/events/{event.slug}/me/receipt"
    assert "No payment is recorded yet" in browser.get(path).text
    payments.record_payment(HOST, livia, 2050, method=PaymentMethod.BANK, paid_on=MAY_DAY)
    mistake = payments.record_payment(HOST, livia, 111)
    assert "€1.11" in browser.get(path).text
    undo_payment(HOST, event, mistake)
    shown = browser.get(path).text
    for expected in ("Livia", "1 May 2026", "Bank transfer", "€20.50", "€29.50 is still to pay"):
        assert expected in shown
    assert "€1.11" not in shown
    assert path in browser.get(f"/events/{event.slug}/me").text
    with pytest.raises(Forbidden):
        receipts.receipt_of(make.staff(event, "door"), livia)


@on_both_databases
def test_expenses_are_added_corrected_and_removed_against_a_budget(event, treasurer):
    base = f"/events/{event.slug}/payments/expenses"

    def standing():
        spending = expenses.spending_of(HOST, event)
        return spending.budget, spending.spent, spending.unplanned, spending.expected

    treasurer.post(f"{base}/budget", data={"name": "Venue", "amount": "100"})
    assert "already has a line" in treasurer.post(f"{base}/budget", data={"name": "VENUE", "amount": "5"}).text
    [line] = expenses.budget_of(event)
    hall = {"what": "Hall", "amount": "60,50", "spent_on": "2026-05-01", "line": line.id}
    treasurer.post(base, data=hall)
    treasurer.post(base, data=hall | {"what": "Grant", "amount": "10", "line": 0, "came_back": "y"})
    assert "more than 0" in treasurer.post(base, data=hall | {"amount": "0"}).text
    assert standing() == (10000, 5050, -1000, 9000)
    treasurer.post(f"{base}/1", data=hall | {"amount": "120"})
    assert (standing(), "Over budget" in treasurer.get(base).text) == ((10000, 11000, -1000, 11000), True)
    treasurer.post(f"{base}/budget/{line.id}/remove")
    assert standing() == (0, 11000, 11000, 11000)
    treasurer.post(f"{base}/1/remove")
    assert standing() == (0, -1000, -1000, -1000)


def test_a_budget_follows_a_clone_and_a_change_of_currency_but_expenses_do_not(event):
    expenses.save_budget_line(HOST, event, None, name="Venue", amount=10000)
    expenses.save_expense(HOST, event, None, description="Hall", amount=500, spent_on=MAY_DAY)
    same = {
        key: getattr(event, key)
        for key in ("name", "time_zone", "starts_at", "ends_at", "capacity", "minimum_age", "rating")
    }
    clone = clone_event(HOST, event, EventDetails(slug="again", **same))
    set_currency(HOST, clone, "JPY")
    spending = expenses.spending_of(HOST, clone)
    assert (spending.budget, spending.spent) == (100, 0)
    with pytest.raises(Conflict, match="has to stay"):
        set_currency(HOST, event, "JPY")
