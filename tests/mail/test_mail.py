import dataclasses
import re
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp import mail
from larp.accounts import links
from larp.database import session
from larp.foundation import clock
from larp.jobs.models import Job, JobState, Lane
from larp.mail.models import Mail, MailState, MailTrouble
from larp.registration.models import Status
from larp.signup.waiting_list import move_waiting_list
from tests.support import make
from worker import sweeper

QUOTA = "550 5.4.5 Daily user sending limit exceeded."


@pytest.fixture
def later(wait, run_jobs):
    """later(hours=1) moves the clock on, and does what has fallen due."""

    def work(**interval):
        wait(**interval)
        session.commit()
        sweeper.sweep()
        run_jobs(may_fail=True)

    return work


def sent(run_jobs, subject="Salve", body="Text", **columns):
    message = make.mail(make.account(**columns), subject, body)
    run_jobs(may_fail=True)
    return message


@pytest.mark.parametrize(
    ("command", "reply", "trouble"),
    [
        ("RCPT", "550 5.1.1 <quota@example.org>: User unknown", MailTrouble.NO_MAILBOX),
        ("RCPT", "550 No such user", MailTrouble.NO_MAILBOX),
        ("RCPT", "554 5.7.1 Relay access denied", MailTrouble.REFUSED),
        ("DATA", "552 5.3.4 Message size exceeds fixed limit", MailTrouble.REFUSED),
        ("DATA", "554 5.7.1 Rejected as spam", MailTrouble.REFUSED),
    ],
)
def test_a_permanent_refusal_is_not_tried_again(smtp, run_jobs, later, command, reply, trouble):
    smtp.replies[command] = reply
    message = sent(run_jobs)
    smtp.replies.clear()
    later(days=1)
    assert (message.state, message.trouble, message.failure) == (MailState.FAILED, trouble, reply)
    assert smtp.messages == []


@pytest.mark.parametrize(
    ("command", "reply", "trouble"),
    [
        ("DATA", QUOTA, MailTrouble.LIMIT),
        ("MAIL", "550 5.7.1 Daily SMTP relay limit exceeded for user", MailTrouble.LIMIT),
        ("DATA", "454 Throttling failure: Daily message quota exceeded", MailTrouble.LIMIT),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", MailTrouble.LIMIT),
        ("RCPT", "552 5.2.2 Over quota", MailTrouble.MAILBOX_FULL),
        ("RCPT", "450 4.2.0 Greylisted", MailTrouble.DEFERRED),
        ("RCPT", "552 Too many recipients", MailTrouble.DEFERRED),
        ("RCPT", "421 4.3.2 Shutting down", MailTrouble.UNREACHABLE),
        ("MAIL", "530 5.7.0 Authentication required", MailTrouble.SETTINGS),
        ("RCPT", "553 5.1.8 Sender address rejected: Domain not found", MailTrouble.SETTINGS),
    ],
)
def test_a_passing_refusal_is_waited_out(smtp, run_jobs, later, command, reply, trouble):
    smtp.replies[command] = reply
    message = sent(run_jobs)
    for _try in range(6):
        later(hours=4)
    assert (message.state, message.trouble, smtp.messages) == (MailState.WAITING, trouble, [])
    smtp.replies.clear()
    later(minutes=30)
    assert (message.state, message.trouble, len(smtp.messages)) == (MailState.SENT, None, 1)


@pytest.mark.parametrize(("reply", "state"), [("451 4.3.0 Try later", MailState.FAILED), (QUOTA, MailState.WAITING)])
def test_after_five_days_only_a_limit_is_still_waited_for(smtp, run_jobs, later, reply, state):
    smtp.replies["DATA"] = reply
    message = sent(run_jobs)
    for _day in range(6):
        later(days=1)
    assert message.state is state
    assert len(smtp.refused_messages) >= 6
    assert len({each["Message-ID"] for each in smtp.refused_messages}) == 1


def test_a_bad_goodbye_does_not_send_the_mail_again(smtp, run_jobs, later):
    smtp.replies["QUIT"] = "421 4.4.2 Timeout"
    first, second = sent(run_jobs), sent(run_jobs)
    later(hours=1)
    assert (first.state, second.state, len(smtp.messages)) == (MailState.SENT, MailState.SENT, 2)
    assert smtp.messages[0]["Message-ID"] != smtp.messages[1]["Message-ID"]


def test_a_limit_pauses_a_whole_mailing_and_a_link_has_a_lane_of_its_own(smtp, run_jobs, later):
    people = [make.account() for _each in range(40)]
    mail.queue_all([Mail(account_id=each.id, address=each.email, subject="News", body="Text") for each in people])
    session.commit()
    links.mail_sign_in_link(people[0])
    assert session.scalars(sa.select(Job.lane).order_by(Job.id)).all() == [Lane.BULK] * 40 + [Lane.MAIL]
    smtp.replies["DATA"] = QUOTA
    run_jobs()
    later(hours=1)
    assert 0 < len(smtp.refused_messages) <= 2 * (mail.FAILURES_BEFORE_PAUSE + 1)
    smtp.replies.clear()
    later(hours=1)
    assert len(smtp.messages) == 41
    assert set(session.scalars(sa.select(Job.state))) == {JobState.DONE}


def test_one_mail_that_seems_to_meet_a_limit_holds_up_no_other(smtp, run_jobs):
    people = [make.account() for _each in range(20)]
    sent(run_jobs)

    class OnceOnly(dict):
        def get(self, command, default):
            return self.pop(command, default)

    smtp.replies = OnceOnly(RCPT="450 4.7.1 Rate limit for this recipient")
    mail.queue_all([Mail(account_id=each.id, address=each.email, subject="News", body="Text") for each in people])
    run_jobs()
    assert len(smtp.messages) == 1 + 19


def test_a_domain_with_accents_is_sent_as_dns_spells_it(app, smtp, run_jobs, monkeypatch):
    ours = dataclasses.replace(app.config["SETTINGS"], mail_from="Römer <larp@bücher.example>")
    monkeypatch.setitem(app.config, "SETTINGS", ours)
    sent(run_jobs, email="livia@straße.example")
    [message] = smtp.messages
    assert smtp.envelopes[0].rcpt_tos == [message["To"]] == ["livia@xn--strae-oqa.example"]
    assert message["From"] == "Römer <larp@xn--bcher-kva.example>"
    assert smtp.envelopes[0].content.isascii()


def test_accents_before_the_at_sign_need_a_server_that_takes_them(smtp, run_jobs):
    assert sent(run_jobs, email="zoë@example.org").trouble is MailTrouble.NON_ASCII
    smtp.controller.SMTP_kwargs["enable_SMTPUTF8"] = True
    assert sent(run_jobs, "Świat", email="łucja@example.org").state is MailState.SENT
    assert smtp.envelopes[0].rcpt_tos == ["łucja@example.org"]


@pytest.mark.parametrize("text", ["x" * 3000, "長" * 400, "ż " * 600, "=?utf-8?q?Hi=0ABcc:_eve@example.org?="])
@pytest.mark.parametrize("kept", [False, True])
def test_any_text_arrives_as_typed_in_lines_that_mail_allows(request, run_jobs, text, kept):
    smtp = None if kept else request.getfixturevalue("smtp")
    message = make.mail(make.account(), text, text)
    message.qr_text = "https://example.org/c/1/0"
    run_jobs()
    raw = mail.kept_file(message.id).read_bytes() if kept else smtp.envelopes[0].content
    assert max(map(len, raw.split(b"\r\n"))) <= 998
    if smtp:
        assert smtp.messages[0]["Subject"] == text.strip()
        assert smtp.messages[0].get_body().get_content().rstrip("\r\n") == text
        assert smtp.envelopes[0].rcpt_tos == [message.address]


@pytest.mark.parametrize("list_moves_meanwhile", [True, False])
def test_an_offer_is_kept_until_its_mail_has_gone(smtp, run_jobs, wait, later, list_moves_meanwhile):
    event = make.event(capacity=1, time_zone="UTC")
    first, second = (make.registration(event, status=Status.WAITING, queue_number=place) for place in (1, 2))
    smtp.replies["DATA"] = QUOTA
    move_waiting_list(event)
    run_jobs()
    wait(days=3)
    if list_moves_meanwhile:
        move_waiting_list(event)
    smtp.replies.clear()
    later(minutes=30)
    move_waiting_list(event)
    assert (first.status, second.status) == (Status.OFFERED, Status.WAITING)
    assert first.offer_expires_at - clock.now() > timedelta(hours=47)
    deadline = re.search(r"by \w+ (\d+) \w+, (\d\d:\d\d)", smtp.messages[0].get_content())
    assert deadline.groups() == (str(first.offer_expires_at.day), f"{first.offer_expires_at:%H:%M}")
    wait(hours=49)
    move_waiting_list(event)
    assert (first.status, second.status) == (Status.CANCELLED, Status.OFFERED)
