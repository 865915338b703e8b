import dataclasses
import zipfile

import pytest
import sqlalchemy as sa

from larp.accounts.models import HOST
from larp.books import card_payments, card_sync
from larp.books.figures import Books, add_up
from larp.database import Base, session
from larp.event_lifecycle.editing import delete_event
from larp.foundation.errors import Conflict
from larp.foundation.settings import Settings
from larp.registration import payments
from larp.transfer.backup import saving
from tests.support import make
from tests.support.backups import restore
from tests.support.cards import begin_paying, connect
from tests.support.registration import mails_to
from tests.support.stripe_stand_in import LIVE_KEY, SIGNING_SECRET, TEST_KEY

pytestmark = pytest.mark.usefixtures("stripe")


@pytest.fixture
def path(event):
    return f"/events/{event.slug}/payments/cards"


def test_a_key_is_checked_gets_its_webhook_and_is_never_shown_again(app, event, treasurer, path, stripe, monkeypatch):
    public = dataclasses.replace(app.config["SETTINGS"], fixed_base_url="https://larp.example.org")
    monkeypatch.setitem(app.config, "SETTINGS", public)
    organiser = make.registration(event, person=make.staff(event, "organiser"))
    for _again in range(2):
        shown = treasurer.post(path, data={"secret_key": f" {LIVE_KEY}\n"}, follow_redirects=True).text
    assert [each in shown for each in ("The Invented Club", LIVE_KEY, SIGNING_SECRET)] == [True, False, False]
    assert [each["url"] for each in stripe.webhooks.values()] == [f"https://larp.example.org/stripe/{event.id}"]
    assert "The Invented Club" in mails_to(organiser)[-1].body
    treasurer.post(f"{path}/remove")
    assert (stripe.webhooks, card_sync.stripe_account_of(event)) == ({}, None)


@pytest.mark.parametrize(
    ("key", "forbidden", "message"),
    [
        ("pk_live_inventedForTests", "", "not a secret key"),
        ("sk_live_inventedButUnknown", "", "does not accept the key"),
        (LIVE_KEY, "/v1/refunds", "lacks a permission"),
        (LIVE_KEY, "/v1/checkout/sessions", "lacks a permission"),
    ],
)
def test_a_key_that_would_not_work_is_refused_and_not_repeated(event, treasurer, path, stripe, key, forbidden, message):
    stripe.forbidden.add(forbidden)
    shown = treasurer.post(path, data={"secret_key": key}).text
    assert (message in shown, key in shown, card_sync.stripe_account_of(event)) == (True, False, None)


def test_a_test_key_pays_for_no_real_place(event, livia, stripe):
    connect(event, TEST_KEY)
    tester = make.registration(event, person=make.staff(event, "treasurer"))
    assert card_payments.card_offer(livia) is None
    with pytest.raises(Conflict, match="does not take cards"):
        begin_paying(livia)
    stripe.pay(begin_paying(tester))
    card_sync.catch_up(event.id)
    assert payments.balance_of(tester).paid == 5000
    connect(event)
    assert payments.balance_of(tester).paid == 0
    begin_paying(livia)
    with pytest.raises(Conflict, match="has real card payments"):
        connect(event, TEST_KEY)


def test_stopping_cards_closes_open_pages_and_still_follows_refunds(event, livia, treasurer, path, stripe, run_jobs):
    connect(event)
    paid, opened = begin_paying(livia), begin_paying(other := make.registration(event))
    stripe.pay(paid)
    stripe.refund(paid, 500)
    treasurer.post(f"{path}/offer", data={"offered": "no"})
    run_jobs()
    assert (stripe.sessions[opened]["status"], card_payments.card_offer(other)) == ("expired", None)
    assert payments.balance_of(livia).paid == 4500


def test_the_key_stays_while_a_payment_is_on_its_way(event, livia, treasurer, path, stripe):
    connect(event)
    stripe.pay(slow := begin_paying(livia), delayed=True)
    assert "still be on its way" in treasurer.post(f"{path}/remove").text
    stripe.settle(slow)
    assert treasurer.post(f"{path}/remove").status_code == 303
    assert (card_sync.stripe_account_of(event), payments.balance_of(livia).paid) == (None, 5000)


def test_a_wrong_accounts_key_blocks_nobody_and_the_right_one_finds_what_was_missed(event, livia, stripe, run_jobs):
    connect(event)
    stripe.pay(slow := begin_paying(livia), delayed=True)
    run_jobs()
    assert card_payments.card_offer(livia).latest.state == "processing"
    elsewhere = stripe.sessions.pop(slow)
    connect(event)
    run_jobs()
    assert card_payments.card_offer(livia).latest is None
    stripe.sessions[slow] = elsewhere
    stripe.settle(slow)
    connect(event)
    run_jobs()
    assert payments.balance_of(livia).paid == 5000


def test_the_next_event_can_use_the_same_key_only_through_someone_who_keeps_both(event, client):
    connect(event)
    following = make.event(event.campaign)
    newcomer, both = make.staff(following, "treasurer"), make.staff(event, "treasurer", whole_campaign=True)
    path = f"/events/{following.slug}/payments/cards"
    assert ["Use the key of" in client(each).get(path).text for each in (newcomer, both)] == [False, True]
    assert [client(each).post(f"{path}/reuse").status_code for each in (newcomer, both)] == [409, 303]
    assert card_sync.stripe_account_of(following).secret_key == LIVE_KEY


def test_an_event_that_takes_cards_is_not_deleted_from_under_them(event):
    connect(event)
    with pytest.raises(Conflict, match="Stripe key"):
        delete_event(HOST, event, event.slug)


@pytest.mark.slow
def test_the_database_alone_gives_no_key_away(event, monkeypatch):
    connect(event)
    account = card_sync.stripe_account_of(event)
    stored = str(session.execute(sa.text("SELECT * FROM stripe_account")).all())
    assert [each in stored for each in (account.name, LIVE_KEY, SIGNING_SECRET)] == [True, False, False]
    session.refresh(account)
    assert (account.secret_key, account.webhook_secret) == (LIVE_KEY, SIGNING_SECRET)
    monkeypatch.setattr(Settings, "secret_key", lambda _settings: "another installation's")
    session.refresh(account)
    assert (account.secret_key, account.webhook_secret) == ("", "")


@pytest.mark.slow
def test_a_backup_holds_no_secret_and_a_restored_site_catches_up(
    event, livia, stripe, client, run_jobs, wait, tmp_path
):
    connect(event)
    keeper, later = make.staff(event, "treasurer"), make.registration(event)
    begun_before = begin_paying(livia)
    run_jobs()
    saving.save(tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        held = b"".join(map(backup.read, backup.namelist())).decode(errors="ignore")
    assert [each in held for each in (begun_before, LIVE_KEY, SIGNING_SECRET)] == [True, False, False]
    for each in (begun_before, begin_paying(later), begin_paying(make.registration(event))):
        stripe.pay(each)
    for table in reversed(Base.metadata.sorted_tables):
        session.execute(table.delete())
    session.commit()
    restore(tmp_path / "backup.zip")
    session.expire_all()
    assert "restored from a backup" in client(keeper).get(f"/events/{event.slug}/payments/cards").text
    wait(minutes=5)
    newcomer = make.registration(event)
    connect(event)
    run_jobs()
    assert [payments.balance_of(each).paid for each in (livia, later, newcomer)] == [5000, 5000, 0]
    assert add_up(Books(HOST, event).by_ticket_type()).received == 15000
