import dataclasses
import re

import pytest
import sqlalchemy as sa

from larp.accounts import links
from larp.database import session
from larp.mail.models import Mail
from larp.registration.models import Status
from tests.support import make

URL = "/events/vestalia/mail/write"
LETTER = {"subject": "For {name}", "body": "Bring a toga, {name} <b>. {nothing} %s\n{page}", "key": "one"}


@pytest.fixture
def event(app):
    return make.event(slug="vestalia")


@pytest.fixture
def organiser(event, client):
    return client(make.staff(event, "organiser"))


def previewed(browser, url=URL):
    preview = browser.post(url, data=LETTER).text
    return LETTER | {"send": re.search(r'name="send" value="(\w+)"', preview)[1]}


def test_a_letter_goes_once_to_the_filter_and_to_each_ones_page(event, organiser, client, smtp, run_jobs):
    waiting = make.registration(event, "Zoë {page}", status=Status.WAITING)
    make.registration(event, "Confirmed")
    sending = previewed(organiser, f"{URL}?status=waiting")
    assert session.scalars(sa.select(Mail)).all() == []
    for _twice in range(2):
        assert organiser.post(f"{URL}?status=waiting", data=sending).status_code == 303
    run_jobs()
    [message] = smtp.messages
    assert (message["To"], message["Subject"]) == (waiting.account.email, "For Zoë {page}")
    greeting, link = message.get_content().splitlines()[:2]
    assert greeting == "Bring a toga, Zoë {page} <b>. {nothing} %s"
    assert link.endswith("/events/vestalia/me")
    for page in ("/messages", "/events/vestalia/me"):
        assert "Bring a toga, Zoë {page} &lt;b&gt;." in client(waiting.account).get(page).text
    assert "1 sent" in organiser.get("/events/vestalia/mail").text


def test_a_letter_to_everyone_leaves_out_those_who_cancelled(event, organiser):
    coming = make.registration(event)
    make.registration(event, status=Status.CANCELLED)
    organiser.post(URL, data=previewed(organiser))
    assert session.scalars(sa.select(Mail.account_id)).all() == [coming.account_id]


def test_a_letter_waits_when_its_recipients_have_changed_since_the_preview(event, organiser):
    make.registration(event)
    sending = previewed(organiser)
    make.registration(event)
    again = organiser.post(URL, data=sending).text
    assert "has changed since the preview" in again
    assert "Send to 2 people" in again
    assert session.scalars(sa.select(Mail)).all() == []


def test_a_bad_address_stops_nobody_else_and_is_shown_and_retried(event, organiser, smtp, run_jobs):
    bad, good = (make.registration(event, name).account for name in ("Aula", "Brutus"))
    smtp.refuses.add(bad.email)
    organiser.post(URL, data=previewed(organiser))
    run_jobs(may_fail=True)
    assert [message["To"] for message in smtp.messages] == [good.email]
    assert "Mail to 1 address has failed" in organiser.get("/events/vestalia/dashboard").text
    assert "No such mailbox" in organiser.get("/events/vestalia/mail").text

    smtp.refuses.clear()
    organiser.post("/events/vestalia/mail/retry")
    run_jobs()
    assert [message["To"] for message in smtp.messages] == [good.email, bad.email]
    assert "2 sent" in organiser.get("/events/vestalia/mail").text


def test_without_a_mail_server_the_organiser_is_told_that_mail_is_only_kept(event, organiser, run_jobs):
    make.registration(event)
    organiser.post(URL, data=previewed(organiser))
    run_jobs()
    assert "1 kept, not sent" in organiser.get("/events/vestalia/mail").text
    assert "Mail is not being sent" in organiser.get("/events/vestalia/dashboard").text


def test_a_sign_in_link_is_never_among_someones_messages(event, client):
    person = make.account()
    client().post("/account/link", data={"email": person.email})
    assert session.scalars(sa.select(Mail.secret)).all() == [True]
    assert "No messages yet" in client(person).get("/messages").text


def test_replies_go_to_the_events_address_or_else_to_someone_who_can_answer(event, client, smtp, run_jobs):
    organiser, director = make.staff(event, "organiser"), make.staff(event, "director")
    player, browser = make.registration(event).account, client(director)
    browser.post(URL, data=previewed(browser))
    make.mail(player, "Your place", "Text", event=event)
    links.mail_claim_link(player, "Your account", "Claim it", "/", event=event)
    run_jobs()
    event.reply_to = "larp@example.org"
    make.mail(player, "Your role", "Text", event=event)
    run_jobs()
    assert [each["Reply-To"] for each in smtp.messages] == [director.email, organiser.email, None, "larp@example.org"]


def test_one_click_stops_letters_by_mail_and_nothing_else(app, event, organiser, client, smtp, run_jobs, monkeypatch):
    secure = dataclasses.replace(app.config["SETTINGS"], fixed_base_url="https://larp.example.org")
    monkeypatch.setitem(app.config, "SETTINGS", secure)
    player = make.registration(event).account

    def write(key):
        organiser.post(URL, data=previewed(organiser) | {"key": key})
        run_jobs()

    write("first")
    path = re.search(rb"List-Unsubscribe: <https://larp.example.org(\S+)>", smtp.envelopes[0].content)[1].decode()
    assert smtp.messages[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert path in smtp.messages[0].get_content()
    assert "are mailed to you" in client().get(path).text
    with monkeypatch.context() as guarded:
        guarded.setitem(app.config, "WTF_CSRF_ENABLED", True)
        answers = [client().post(each, data={"List-Unsubscribe": "One-Click"}) for each in (path, path, f"{path}x")]
    assert [answer.status_code for answer in answers] == [200, 200, 404]

    write("second")
    make.mail(player, "Your place", "Text", event=event)
    run_jobs()
    assert ["List-Unsubscribe" in each for each in smtp.messages] == [True, False]
    assert "1 unsubscribed" in organiser.get("/events/vestalia/mail").text
    inbox = client(player).get("/messages").text
    assert (inbox.count("Bring a toga"), path in inbox) == (2, True)

    client().post(path, data={"restart": "1"})
    write("third")
    assert len(smtp.messages) == 3
