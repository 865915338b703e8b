import pytest

from larp.accounts.models import HOST
from larp.checkin import door_payments, holds
from larp.privacy.erasure import erase
from larp.registration import cancellation_fees, erased_payers, instalments, payments, reminders
from larp.registration.price_steps import PriceStep
from larp.signup import managing_places
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.prices import ask_in_parts, day, due, priced_event, totals
from tests.support.registration import fill_in, mails_to, sign_up


@pytest.fixture
def event(app):
    return priced_event()


def is_held(person):
    return "payment" in holds.reasons_for(person.event).get(person.id, ())


def charge_fees(event, first=6000, **options):
    cancellation_fees.set_policy(
        HOST, event, [PriceStep(None, first), PriceStep(day(event, 90), percent=100)], **options
    )


@on_both_databases
def test_the_door_holds_only_for_what_is_due_by_now(event, client, wait):
    ask_in_parts(event)
    person = sign_up(client, event)
    assert is_held(person)
    assert door_payments.price_range(event) == {"cheapest": 6000, "dearest": 18500}
    payments.record_payment(HOST, person, 6000)
    for days, held in ((29, False), (1, True)):
        wait(days=days)
        assert is_held(person) is held
    instalments.give_time(HOST, person, day(event, 5))
    assert not is_held(person)
    wait(days=5)
    assert is_held(person)


def test_a_player_sees_the_parts_and_the_fees_before_asking_and_what_is_paid_after(event, client):
    organiser, base = client(make.staff(event, "organiser")), f"/events/{event.slug}"
    plan = {"first": "60", "day_1": day(event, 30), "share_1": "33%", "rest_due_on": day(event, 60), "days_to_pay": 0}
    assert organiser.post(f"{base}/payments/prices/instalments", data=plan).status_code == 303
    assert organiser.post(f"{base}/payments/prices/cancelling", data={"first": "20%"}).status_code == 303
    public = client().get(base).text
    assert "A deposit of €60.00" in public
    assert "20% is kept" in public
    browser = client(account := make.account())
    review = browser.get(fill_in(browser, event)).text
    for expected in ("€60.00", "€61.05", "€63.95", "€37.00 is kept"):
        assert expected in review
    payments.record_payment(HOST, sign_up(client, event, account), 7000)
    assert "€51.05 left" in browser.get(f"{base}/me").text


def test_a_latecomer_has_their_days_for_all_that_is_due_already(event, client, wait):
    ask_in_parts(event)
    wait(days=40)
    upcoming = payments.statement_of(sign_up(client, event)).next_payment
    assert upcoming == instalments.NextPayment(11000, day(event, 10), is_due=True, is_late=False)


def test_each_part_has_a_reminder_before_and_one_after_until_it_is_paid(event, client, wait):
    ask_in_parts(event)
    person, days = sign_up(client, event), []
    for today in range(1, 66):
        wait(days=1)
        if today == 12:
            payments.record_payment(HOST, person, 6000)
        if today == 25:
            payments.record_payment(HOST, person, 5000)
        before = len(mails_to(person))
        reminders.remind_overdue(HOST, event)
        days += [today] * (len(mails_to(person)) - before)
    assert days == [3, 11, 23, 53, 61]


def test_reminding_everyone_spares_those_whose_next_part_is_far_off(event, client):
    ask_in_parts(event)
    _owing, ahead = sign_up(client, event), sign_up(client, event)
    payments.record_payment(HOST, ahead, 11000)
    assert reminders.remind(HOST, event) == 1


@pytest.mark.parametrize(
    ("paid", "days", "kept"), [(18500, 0, 6000), (18500, 89, 6000), (18500, 90, 18500), (2000, 0, 2000), (0, 95, 0)]
)
def test_the_fee_of_the_day_is_kept_and_the_rest_is_owed_back(event, client, wait, paid, days, kept):
    charge_fees(event)
    person = sign_up(client, event)
    if paid:
        payments.record_payment(HOST, person, paid)
    wait(days=days)
    browser, path = client(person.account), f"/events/{event.slug}/me/cancel"
    assert (f"€{(paid - kept) / 100:.2f} is owed back" in browser.get(path).text) is bool(paid)
    for _twice in range(2):
        browser.post(path)
    assert totals(event) == {"due": kept, "paid": paid, "owed": 0, "overpaid": paid - kept}


def test_a_page_that_showed_a_lower_fee_does_not_cancel(event, client, wait):
    charge_fees(event)
    person = sign_up(client, event)
    payments.record_payment(HOST, person, 18500)
    browser, path = client(person.account), f"/events/{event.slug}/me/cancel"
    assert 'name="fee" value="6000"' in browser.get(path).text
    wait(days=90)
    assert "The fee has gone up" in browser.post(path, data={"fee": 6000}, follow_redirects=True).text
    assert person.status == "confirmed"


def test_people_never_pay_a_higher_fee_than_they_saw_unless_the_organiser_says_so(event, client):
    before_any = sign_up(client, event)
    charge_fees(event)
    early = sign_up(client, event)
    charge_fees(event, 9000)
    people = before_any, early, sign_up(client, event)
    assert list(map(cancellation_fees.fee_today, people)) == [0, 6000, 9000]
    charge_fees(event, 1000)
    assert list(map(cancellation_fees.fee_today, people)) == [0, 1000, 1000]
    charge_fees(event, 9000, for_everyone=True)
    assert list(map(cancellation_fees.fee_today, people)) == [9000] * 3


def test_a_fee_can_be_waived_or_changed_and_goes_with_a_new_place(event, client):
    charge_fees(event)
    organiser, base = client(make.staff(event, "organiser")), f"/events/{event.slug}"
    waived, changed, back = people = [sign_up(client, event) for _ in range(3)]
    for each, act in zip(people, ("cancel-without-fee", "cancel", "cancel"), strict=True):
        payments.record_payment(HOST, each, 18500)
        assert "keep no fee" in organiser.get(f"{base}/places/{each.id}").text
        organiser.post(f"{base}/places/{each.id}/place", data={"act": act})
    assert "€60.00 is kept as a fee, and €125.00 is owed back" in mails_to(back)[-1].body
    organiser.post(f"{base}/payments/people/{changed.id}/fee", data={"fee": "25"})
    managing_places.give_place_now(HOST, back)
    assert due(waived, changed, back) == [0, 2500, 18500]


def test_erasing_an_account_does_not_dodge_the_fee(event, client):
    charge_fees(event)
    payments.record_payment(HOST, person := sign_up(client, event), 18500)
    erase(person.account)
    [(payer, balance)] = erased_payers.list_with_balances(event)
    assert balance == payments.Balance(6000, 18500)
    client(make.staff(event, "treasurer")).post(
        f"/events/{event.slug}/payments/erased/{payer.id}/fee", data={"fee": ""}
    )
    assert totals(event)["overpaid"] == 18500


def test_money_that_was_on_its_way_at_the_cancellation_pays_the_fee_first(event, client):
    charge_fees(event)
    cancel(HOST, person := sign_up(client, event))
    payments.record_payment(HOST, person, 10000)
    assert payments.balance_of(person).overpaid == 4000
