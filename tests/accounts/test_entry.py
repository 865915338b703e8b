import re

import pytest
import sqlalchemy as sa

from larp.accounts.addresses import get_account, get_or_create_account
from larp.database import session
from larp.mail import kept_file
from larp.mail.models import Mail
from tests.support import make
from tests.support.app import on_both_databases

NEW = {"name": "Łucja", "email": " Lucja@Example.org ", "password": make.PASSWORD}


def link_in(message):
    return re.search(r"/account/link/\S+", message.get_content())[0]


def is_signed_in(browser):
    return browser.get("/account").status_code == 200


@on_both_databases
def test_without_mail_a_new_account_works_at_once(client):
    browser = client()
    assert browser.post("/account/new?next=/somewhere", data=NEW).location == "/somewhere"
    assert "lucja@example.org" in browser.get("/account").text


def test_a_failed_form_keeps_what_was_typed_and_makes_nothing(client):
    response = client().post("/account/new", data=NEW | {"password": "short"})
    assert response.status_code == 422
    assert 'value="Łucja"' in response.text
    assert "A password has from 10" in response.text
    assert client().post("/account/new", data=NEW).location == "/"


def test_with_mail_the_answer_is_the_same_for_known_and_unknown_addresses(client, smtp):
    known = make.account().email
    for path in ("/account/new", "/account/link"):
        answers = [
            client().post(path, data={"name": "A", "email": email}) for email in (known, f"{len(path)}@example.org")
        ]
        assert [(answer.status_code, answer.location) for answer in answers] == [(303, "/account/link-sent")] * 2


def test_a_wrong_password_and_an_unknown_address_read_the_same(client):
    for email in (make.account().email, "nobody@example.org"):
        assert "do not match" in client().post("/account/sign-in", data={"email": email, "password": "wrong"}).text


def test_a_mailed_link_proves_the_address_sets_the_password_and_works_once(client, smtp, run_jobs):
    browser = client()
    browser.post("/account/new?next=/onward", data=NEW)
    run_jobs()
    link = link_in(smtp.to("lucja@example.org")[0])
    assert browser.get(link).status_code == 200
    assert not is_signed_in(browser)
    assert browser.post(link, data={"password": "another good one"}).location == "/onward"
    assert is_signed_in(browser)
    assert client().post(link).status_code == 404
    assert client().post("/account/sign-in", data=NEW | {"password": "another good one"}).status_code == 303
    assert session.scalar(sa.select(Mail.body)) == ""


def test_a_link_expires(client, smtp, run_jobs, wait):
    client().post("/account/link", data={"email": make.account().email})
    run_jobs()
    wait(minutes=61)
    assert "has expired" in client().get(link_in(smtp.messages[0])).text


def test_proving_an_address_ends_a_squatters_password_session_and_token(client, api_client, run_jobs):
    squatter = client()
    squatter.post("/account/new", data=NEW)
    api_client(get_account("lucja@example.org"))
    assert "Revoke" in squatter.get("/account/tokens").text
    owner = client()
    owner.post("/account/link", data=NEW)
    run_jobs()
    kept = kept_file(session.scalar(sa.select(Mail.id))).read_text()
    owner.post(re.search(r"/account/link/\S+", kept)[0])
    assert "Revoke" not in owner.get("/account/tokens").text
    assert is_signed_in(owner)
    assert not is_signed_in(squatter)
    assert client().post("/account/sign-in", data=NEW).status_code == 422


def test_with_mail_an_account_is_closed_until_its_address_is_proven(client, smtp):
    browser = client(make.account(proven_at=None))
    assert "Show that this address is yours" in browser.get("/account", follow_redirects=True).text


def test_nobody_takes_over_an_unclaimed_account_by_signing_up(client):
    account = get_or_create_account("lucja@example.org", "Łucja")
    browser = client()
    browser.post("/account/new", data=NEW)
    assert not is_signed_in(browser)
    assert not account.claimed


def test_guessing_passwords_is_slowed_however_the_address_is_typed(client):
    email = make.account().email
    tries = [
        client().post("/account/sign-in", data={"email": " " * n + email.upper(), "password": "x"}) for n in range(11)
    ]
    assert [answer.status_code for answer in tries] == [422] * 10 + [429]


def test_changing_the_password_signs_out_other_browsers(client):
    account = make.account()
    here, there = client(account), client(account)
    assert here.post("/account/password", data={"current": "wrong", "password": "a new long one"}).status_code == 422
    here.post("/account/password", data={"current": make.PASSWORD, "password": "a new long one"})
    assert (is_signed_in(here), is_signed_in(there)) == (True, False)


@pytest.mark.parametrize("elsewhere", ["//example.com", "/\\example.com", "https://example.com", "/\t/example.com"])
def test_signing_in_never_leads_to_another_site(client, elsewhere):
    login = {"email": make.account().email, "password": make.PASSWORD}
    assert client().post("/account/sign-in", query_string={"next": elsewhere}, data=login).location == "/"
