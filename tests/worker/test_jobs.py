import dataclasses
from datetime import timedelta

import pytest
import sqlalchemy as sa

from larp import audit
from larp.audit.models import AuditEntry
from larp.database import session, transaction
from larp.foundation.errors import Refused
from larp.jobs import outbox
from larp.jobs.models import Job, JobState, Lane
from larp.mail.models import MailState
from larp.web.certificates import Authority
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.servers import RedisServer, eventually
from worker import sweeper
from worker.celery_app import JobSender, create_celery
from worker.jobs import RETRY_AFTER, TASKS, Task, run_job


@pytest.fixture
def define(monkeypatch):
    return lambda work, every=None: monkeypatch.setitem(TASKS, "trial", Task(work, every))


def marks():
    return session.scalar(sa.select(sa.func.count()).select_from(AuditEntry))


@on_both_databases
@pytest.mark.parametrize("lane", [Lane.QUICK, Lane.LONG])
def test_a_notice_delivered_many_times_at_once_runs_its_job_once(define, at_once, lane):
    define(lambda run: audit.record("trial.ran", None))
    job = outbox.enqueue("trial", lane)
    session.flush()
    job_id = job.id
    at_once(6, lambda _: run_job(job_id))
    assert (marks(), job.state) == (1, JobState.DONE)


def test_celery_hears_of_a_job_only_after_its_commit(app, monkeypatch):
    sent = []
    monkeypatch.setitem(app.extensions, "send_jobs", sent.extend)
    with transaction():
        with session.begin_nested():
            job = outbox.enqueue("trial")
        assert sent == []
    assert sent == [outbox.JobNotice("trial", Lane.QUICK, job.id)]


def test_a_job_that_always_fails_is_undone_retried_then_set_aside(define, run_jobs, wait):
    def work(run):
        audit.record("trial.ran", None)
        session.flush()
        raise RuntimeError

    define(work)
    job = outbox.enqueue("trial")
    for delay in RETRY_AFTER:
        run_jobs(may_fail=True)
        assert sweeper.sweep() == []
        wait(seconds=delay.total_seconds())
        assert [notice.job_id for notice in sweeper.sweep()] == [job.id]
    run_jobs(may_fail=True)
    assert (job.state, marks()) == (JobState.FAILED, 0)


def test_a_watched_job_shows_its_refusal_to_its_owner_alone(define, run_jobs, client):
    def work(run):
        raise Refused("Nobody is cast yet.")

    define(work)
    event, owner = make.event(), make.account()
    job = outbox.enqueue("trial", Lane.LONG, owner_id=owner.id, event_id=event.id)
    run_jobs()
    assert "Nobody is cast yet." in client(owner).get(f"/events/{event.slug}/jobs/{job.id}").text
    assert client(make.account()).get(f"/events/{event.slug}/jobs/{job.id}").status_code == 404


def test_a_cancelled_job_stops_at_its_next_report(define, run_jobs):
    def work(run):
        with transaction():
            outbox.cancel(session.get(Job, run.job_id))
        run.progress(50, "Half way")
        audit.record("trial.ran", None)

    define(work)
    job = outbox.enqueue("trial", Lane.LONG)
    run_jobs()
    assert (job.state, marks()) == (JobState.CANCELLED, 0)


def test_scheduled_work_is_queued_once_a_period_by_racing_workers(define, at_once, wait):
    define(lambda run: None, timedelta(days=365))
    at_once(4, lambda _: sweeper.schedule())
    wait(days=365)
    sweeper.schedule()
    assert len(session.scalars(sa.select(Job).filter_by(task="trial")).all()) == 2


def kept(mail):
    session.commit()
    return mail.state is MailState.KEPT


def test_the_server_does_jobs_that_were_queued_while_it_was_down(larp):
    mail = make.mail(make.account(), "Salve", "Text")
    session.commit()
    larp.serve()
    assert eventually(lambda: kept(mail))


def test_the_worker_carries_on_when_redis_comes_back_empty(larp, redis):
    larp.environment["REDIS_URL"] = redis.url
    larp.start("worker")
    first = make.mail(make.account(), "Salve", "Text")
    eventually(lambda: kept(first))
    redis.stop()
    second = make.mail(make.account(), "Salve", "Text")
    session.commit()
    redis.start()
    assert eventually(lambda: kept(second))


@pytest.mark.parametrize("broker", ["memory", "redis"])
def test_jobs_that_wait_their_turn_are_not_sent_to_the_broker_again(app, request, monkeypatch, wait, broker):
    if broker == "redis":
        use_redis(app, monkeypatch, request.getfixturevalue("redis").url)
    courier = JobSender(app)
    monkeypatch.setitem(app.extensions, "send_jobs", courier)
    with transaction():
        outbox.enqueue("trial", Lane.BULK)
    wait(minutes=1)
    assert sweeper.sweep(courier.has_backlog) == []
    with create_celery(app).connection() as connection:
        assert connection.default_channel.queue_purge(Lane.BULK.value) == 1
    assert len(sweeper.sweep(courier.has_backlog)) == 1


@pytest.mark.parametrize(
    ("named", "trusted", "accepted"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("10.0.0.1", True, False)],
)
def test_jobs_go_only_to_a_redis_whose_certificate_holds(app, tmp_path, monkeypatch, named, trusted, accepted):
    Authority.kept_at(tmp_path / "authority.pem").issue([named], certificate := tmp_path / "server.pem")
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    server = RedisServer(tmp_path, tls=(certificate, certificate))
    try:
        use_redis(app, monkeypatch, server.url)
        JobSender(app)([outbox.JobNotice("trial", Lane.QUICK, 1)])
        assert JobSender(app).has_backlog(Lane.QUICK) == accepted
    finally:
        server.stop()


def use_redis(app, monkeypatch, url):
    monkeypatch.setitem(app.config, "SETTINGS", dataclasses.replace(app.config["SETTINGS"], redis_url=url))
