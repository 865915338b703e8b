import pytest

from larp.accounts.models import HOST
from larp.database import session
from larp.foundation.errors import Forbidden, Refused
from larp.registration import money, payments, tickets
from larp.registration.models import Status
from larp.signup import managing_places
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import counted_queries, on_both_databases
from tests.support.prices import totals
from tests.support.registration import mails_to, sign_up, ticket


@pytest.fixture
def event(app):
    event = make.event()
    tickets.tickets_of(event)[0].price = 5000
    return event


@pytest.fixture
def organiser(event, client):
    return client(make.staff(event, "organiser"))


@on_both_databases
def test_part_payments_and_refunds_add_up_and_the_same_one_again_is_asked_about(event, organiser):
    registration = make.registration(event, "Livia")
    make.registration(event)

    def record(amount, direction="in"):
        data = {"amount": amount, "direction": direction}
        return organiser.post(f"/events/{event.slug}/places/{registration.id}/payments", data=data)

    assert record("20,50").status_code == 303
    assert "€20.50 was already recorded" in record("20.5").text
    assert payments.amounts_owed([registration.id]) == {registration.id: 2950}
    assert "cannot be more than the €20.50 paid" in record("30", "out").text
    cancel(HOST, registration)
    assert totals(event) == {"due": 5000, "paid": 2050, "owed": 5000, "overpaid": 2050}
    assert "Livia" in organiser.get(f"/events/{event.slug}/payments?show=overpaid").text
    record("20.50", "out")
    assert payments.balance_of(registration) == payments.Balance(due=0, paid=0)


def test_the_door_records_payments_but_not_refunds(event):
    door, registration = make.staff(event, "door"), make.registration(event)
    assert payments.record_payment(door, registration, 5000).amount == 5000
    with pytest.raises(Forbidden):
        payments.record_payment(door, registration, -100)


def test_a_reference_is_found_in_a_bank_line_and_a_mistyped_one_finds_nobody(event, organiser):
    reference = payments.reference_of(make.registration(event, "Zoë").id)
    assert int(reference[4:] + "2715" + reference[2:4]) % 97 == 1

    def finds(text):
        return "<bdi>Zoë" in organiser.get(f"/events/{event.slug}/payments", query_string={"q": text}).text

    assert finds(f"SEPA {reference[:4].lower()} {reference[4:]} 50,00 EUR")
    assert finds("ZOE")
    assert not finds(reference[:-1] + str((int(reference[-1]) + 1) % 10))
    assert not finds("%")


def test_only_those_who_owe_are_reminded_and_never_twice_in_a_day(event, client, organiser, wait):
    owing, paid = sign_up(client, event), sign_up(client, event)
    payments.record_payment(HOST, paid, 5000)

    def reminders():
        return [sum("A reminder" in mail.subject for mail in mails_to(each)) for each in (owing, paid)]

    for days, expected in ((13, 0), (2, 1), (5, 1)):
        wait(days=days)
        managing_places.remind_overdue()
        assert reminders() == [expected, 0]
    for _ in range(2):
        organiser.post(f"/events/{event.slug}/payments/remind")
    assert reminders() == [2, 0]


def test_people_keep_the_price_they_signed_up_at_until_their_ticket_changes(event, client, organiser):
    early, base = sign_up(client, event), f"/events/{event.slug}"
    raised = {"name": "Player", "price": "70", "plays": "y", "listed": "y"}
    organiser.post(f"{base}/tickets/{early.ticket_type_id}", data=raised)
    late = sign_up(client, event)
    assert [payments.balance_of(each).due for each in (early, late)] == [5000, 7000]
    sponsor = ticket(event, "Sponsor", price=9000)
    organiser.post(f"{base}/places/{early.id}/ticket", data={"ticket": sponsor.id})
    organiser.post(f"{base}/payments/people/{late.id}/price", data={"price": "0", "reason": "A guest"})
    assert [payments.balance_of(each).due for each in (early, late)] == [9000, 0]


def test_a_player_sees_the_amount_the_reference_and_how_to_pay(event, client, organiser):
    terms = {"currency": "jpy", "payment_instructions": "To **Juno**", "remind_after_days": 0}
    path = f"/events/{event.slug}/payments/terms"
    assert "starts with https" in organiser.post(path, data=terms | {"link": "ftp://pay.example.org"}).text
    organiser.post(path, data=terms | {"link": "https://pay.example.org"})
    registration = sign_up(client, event)
    text = client(registration.account).get(f"/events/{event.slug}/me").text
    for expected in ("¥50<", payments.reference_of(registration.id), "<strong>Juno", 'href="https://pay.example.org"'):
        assert expected in text


@pytest.mark.parametrize("text", ["1,000", "-5", "1e3", "five", "1.000,00", "999999999999"])
def test_an_amount_that_could_be_misread_is_refused(app, text):
    with pytest.raises(Refused):
        money.parse_amount(text, money.Currency("EUR", 2))


@pytest.mark.parametrize("path", ["payments", "places", "tickets"])
def test_the_organisers_lists_take_as_many_queries_in_a_crowd(event, organiser, path):
    def queries(more):
        for status in (Status.CONFIRMED, Status.WAITING) * more:
            make.registration(event, status=status)
        session.flush()
        address = f"/events/{event.slug}/{path}"
        with counted_queries() as statements:
            assert organiser.get(address).status_code == 200
        return len(statements)

    assert queries(1) == queries(30)
