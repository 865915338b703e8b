"""Setting mail up in the browser, against a real SMTP server."""

import dataclasses
import zipfile

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from larp import mail
from larp.foundation.settings import settings
from larp.transfer.backup import saving
from tests.support.forms import form_in
from tests.support.servers import Mailbox, free_port

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
PAGE, PASSWORD = "/site/mail?provider=other", "p@ss:/word%41"


@pytest.fixture
def provider():
    """A mail server that wants a password."""

    def check(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

    mailbox = Mailbox()
    options = {"authenticator": check, "auth_required": True, "auth_require_tls": False}
    controller = Controller(
        mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost", ready_timeout=60, **options
    )
    controller.start()
    yield mailbox
    controller.stop()


def save(browser, provider, page=PAGE, **changes):
    typed = {"host": "127.0.0.1", "port": str(provider.port), "security": "smtp", "sender": "larp@example.org"}
    typed |= {"user": "club@example.org", "password": PASSWORD}
    return browser.post(page, data=form_in(browser.get(page), **typed | changes))


def test_mail_is_saved_once_a_test_message_has_gone_and_its_password_is_never_shown(owner, client, provider, tmp_path):
    browser = client(owner)
    assert save(browser, provider).status_code == 303
    assert [each["From"] for each in provider.to(owner.email)] == ["larp@example.org"]
    assert mail.is_set_up()
    assert "word%2541" in settings().smtp_url
    for path in ("/site/mail", "/site/health"):
        page = browser.get(path).text
        assert "127.0.0.1" in page
        assert "word%" not in page
    saving.save(tmp_path / "b.zip")
    with zipfile.ZipFile(tmp_path / "b.zip") as backup:
        held = b"".join(map(backup.read, backup.namelist()))
    assert owner.email.encode() in held
    assert b"word%" not in held
    browser.post("/site/mail/off")
    assert not mail.is_set_up()


def test_the_saved_password_is_kept_for_the_same_server_and_sent_to_no_other(owner, client, provider):
    browser = client(owner)
    save(browser, provider)
    assert save(browser, provider, "/site/mail", password="", sender="new@example.org").status_code == 303
    assert settings().mail_from == "new@example.org"
    assert "Type the password" in save(browser, provider, "/site/mail", password="", host="localhost").text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"password": "wrong"}, "user name or password was refused"),
        ({"user": "", "password": ""}, "wants a user name and password"),
        ({"security": "smtp+starttls"}, "does not offer that encryption"),
        ({"security": "smtps"}, "does not offer that encryption"),
        ({"port": "closed"}, "does not answer"),
        ({"host": "smtp.example.org:587"}, "after the colon under Port"),
        ({"host": "smtp://example.org"}, "Give only the server"),
        ({"host": "smtp.example.org"}, "anyone on the way could read the password"),
    ],
)
def test_a_failure_is_said_in_plain_words_and_saves_nothing(owner, client, provider, changes, words):
    answer = save(client(owner), provider, **{k: str(free_port()) if v == "closed" else v for k, v in changes.items()})
    assert (answer.status_code, mail.is_set_up()) == (422, False)
    assert words in answer.text
    assert PASSWORD not in answer.text


def test_the_environment_wins(app, owner, client, provider, monkeypatch):
    browser = client(owner)
    save(browser, provider)
    settings().save(fixed_base_url="https://saved.example.org")
    host = {"smtp_url": "smtp://127.0.0.1:1", "fixed_base_url": "https://host.example.org"}
    monkeypatch.setitem(app.config, "SETTINGS", dataclasses.replace(app.config["SETTINGS"], **host))
    assert (settings().smtp_url, settings().mail_from, settings().base_url) == (
        host["smtp_url"],
        None,
        host["fixed_base_url"],
    )
    assert "can be changed only there" in browser.get("/site/mail").text
    assert browser.post("/site/mail/off").status_code == 409
