import io
import logging
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from larp.accounts import links
from larp.database import session
from larp.foundation import logs
from larp.jobs.models import Job
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.door import guest, qr_of

ANSWER = "severe-asthma"


@pytest.fixture
def log(app, caplog, monkeypatch):
    """The log as a host reads it, with errors answered as they are outside tests."""
    monkeypatch.setitem(app.config, "PROPAGATE_EXCEPTIONS", False)
    for name in logs.OUR_LOGGERS:
        caplog.set_level(logging.INFO, name)
    handler = logging.StreamHandler(text := io.StringIO())
    handler.setFormatter(logs.DiscreetFormatter())
    logging.root.addHandler(handler)
    yield text.getvalue
    logging.root.removeHandler(handler)


def test_a_request_is_logged_by_its_id_and_route_and_never_by_its_path(client, log):
    link = urlsplit(links.make_link(make.account())).path
    ticket = urlsplit(qr_of(guest(make.event()))).path
    answers = [client().get(path) for path in (link, ticket, f"{link}/slip", f"/?q={ANSWER}")]
    ids = [answer.headers["X-Request-Id"] for answer in answers]
    assert len(set(ids)) == 4
    assert f"[{ids[0]}] larp.request: GET /account/link/<secret> 200" in log()
    assert f"[{ids[2]}] larp.request: (no such route) 404" in log()
    assert [secret for secret in (link[-20:], ticket[-20:], ANSWER) if secret in log()] == []


def test_a_crash_gives_a_reference_that_finds_its_place_in_the_log_but_not_its_words(client, log, monkeypatch):
    def crash(secret):
        try:
            {}[ANSWER]
        except KeyError as error:
            raise ValueError(secret) from error

    monkeypatch.setattr(links, "live_link", crash)
    secret = "a-link-that-signs-in"
    for accept in ("text/html", "application/json"):
        response = client().get(f"/account/link/{secret}", headers={"Accept": accept})
        reference = response.headers["X-Request-Id"]
        assert (response.status_code, reference in response.text) == (500, True)
        assert f"ERROR [{reference}] larp.app: GET /account/link/<secret> failed" in log()
    assert all(part in log() for part in ("KeyError", "ValueError", "in crash"))
    assert not any(part in log() for part in (ANSWER, secret))


@on_both_databases
def test_a_database_error_does_not_quote_its_row(log):
    make.account(email=ANSWER)
    with pytest.raises(sa.exc.IntegrityError) as caught:
        make.account(email=ANSWER)
    logging.getLogger("worker").error("Failed with %s", caught.value, exc_info=caught.value)
    assert "IntegrityError" in log()
    # Only PostgreSQL quotes the row in its own message.
    assert (ANSWER in str(caught.value)) is ("psycopg" in str(caught.value))
    assert ANSWER not in log()


def test_a_job_is_logged_under_the_request_that_caused_it(client, log, smtp, run_jobs):
    account = make.account()
    smtp.refuses.add(account.email)
    reference = client().post("/account/link", data={"email": account.email}).headers["X-Request-Id"]
    run_jobs(may_fail=True)
    job = session.scalars(sa.select(Job)).one()
    assert f"ERROR [{reference}] worker.jobs: Job {job.id} (mail.deliver) failed" in log()
    assert "no-mailbox" in log()
    assert account.email not in log()


def test_a_librarys_line_loses_its_paths_passwords_and_line_breaks(log):
    logging.getLogger("_granian").error(f"Exception while serving /c/1/{ANSWER}")
    logging.getLogger("celery").error("Cannot connect to %s\nin time", f"redis://:{ANSWER}@127.0.0.1:1/0")
    logging.getLogger("celery").error("Task raised %(exc)s", {"exc": ANSWER})
    assert ANSWER not in log()
    assert "redis://…@127.0.0.1:1/0 in time" in log()
