"""An unpaid place lapses only after a warning that a real mail server took."""

from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.database import add, session
from larp.mail.models import Mail
from larp.registration import instalments, payments
from larp.signup import lapsing, managing_places
from larp.signup.cancelling import cancel
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.prices import ask_in_parts, day, priced_event
from tests.support.registration import mails_to, sign_up
from worker.tasks.signup import remind_overdue


@pytest.fixture
def event(app, client):
    event = priced_event()
    event.capacity = 1
    ask_in_parts(event)
    settings = {"days_to_pay": 10, "lapse_after_days": 5}
    organiser = client(make.staff(event, "organiser"))
    assert organiser.post(f"/events/{event.slug}/payments/prices/lapsing", data=settings).status_code == 303
    return event


@pytest.fixture
def holder(event, client):
    return sign_up(client, event)


@pytest.fixture
def live(wait, run_jobs):
    """live(3) lets three days go by, with each day's jobs and mail."""

    def go_by(days, step=1):
        for _ in range(days // step):
            wait(days=step)
            for _twice in range(2):
                remind_overdue(None)
                run_jobs(may_fail=True)

    return go_by


def warnings_to(registration):
    return [each for each in mails_to(registration) if "Pay to keep" in each.subject]


@on_both_databases
def test_the_place_goes_to_the_next_in_line_five_days_after_the_warning(event, smtp, holder, client, live):
    waiting, treasurer = sign_up(client, event), make.staff(event, "treasurer")
    payments.record_payment(HOST, holder, 1000)
    live(10, step=10)
    assert not warnings_to(holder)
    live(1)
    assert "€50.00 is overdue" in warnings_to(holder)[0].body
    assert len(smtp.to(treasurer.email)) == 1
    link = session.scalars(sa.select(Mail.body).filter_by(account_id=treasurer.id)).one().split()[-1]
    assert "Lapses " in client(treasurer).get(urlsplit(link).path).text
    live(4, step=4)
    assert holder.status == "confirmed"
    live(1)
    assert (holder.status, waiting.status, len(warnings_to(holder))) == ("waiting", "offered", 1)
    assert payments.balance_of(holder).overpaid == 1000
    assert "has lapsed" in mails_to(holder)[-1].subject


def test_no_place_lapses_on_a_site_that_sends_no_mail(event, holder, client, live):
    live(40, step=20)
    assert (holder.status, warnings_to(holder)) == ("confirmed", [])
    assert "sends no mail" in client(make.staff(event, "organiser")).get(f"/events/{event.slug}/payments/prices").text


def test_a_warning_that_was_refused_takes_no_place_until_one_reaches_a_new_address(event, smtp, holder, client, live):
    sign_up(client, event)
    smtp.refuses.add(holder.account.email)
    live(24, step=12)
    assert holder.status == "confirmed"
    assert "has not gone" in client(make.staff(event, "organiser")).get(f"/events/{event.slug}/payments/prices").text
    add(holder.account).email = "mended@example.org"
    live(4, step=2)
    assert holder.status == "confirmed"
    live(3, step=3)
    assert holder.status == "waiting"


def come_back(event, holder):
    cancel(HOST, holder)
    managing_places.give_place_now(HOST, holder)


@pytest.mark.parametrize(
    "save",
    [
        lambda event, holder: payments.record_payment(HOST, holder, 6000),
        lambda event, holder: payments.record_payment(HOST, holder, 5850),
        lambda event, holder: instalments.give_time(HOST, holder, day(event, 9)),
        lambda event, holder: lapsing.set_lapsing(HOST, event, days_to_pay=10, days_after_warning=0),
        come_back,
    ],
    ids=["paid", "paid less the bank's charge", "given time", "turned off", "a new place"],
)
def test_a_warning_is_withdrawn(event, smtp, holder, live, save):
    live(11, step=11)
    assert len(lapsing.standing_warnings(HOST, event)) == 1
    save(event, holder)
    assert not lapsing.standing_warnings(HOST, event)
    live(8, step=8)
    assert holder.status == "confirmed"


def test_a_later_instalment_needs_a_warning_of_its_own(event, smtp, holder, live):
    live(11, step=11)
    payments.record_payment(HOST, holder, 6000)
    live(20, step=20)
    assert (holder.status, len(warnings_to(holder))) == ("confirmed", 2)
