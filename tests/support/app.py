"""The app on a real, empty database, and ways to act on it."""

import dataclasses
import functools
import itertools
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
import sqlalchemy as sa
from flask.testing import FlaskClient
from werkzeug.security import generate_password_hash

import worker.tasks  # noqa: F401
from larp.accounts import passwords
from larp.accounts.tokens import issue_token
from larp.app import create_app
from larp.database import Base, db, session, transaction
from larp.database.schema import migrate
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.settings import SAVED, Settings
from larp.jobs.models import Job, JobState
from larp.web.kit.guards import limiter
from tests.support import make
from worker.jobs import run_job

RESTART_IDS = {
    "sqlite": "DELETE FROM sqlite_sequence",
    "postgresql": "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'",
}
on_both_databases = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


class Client(FlaskClient):
    """Commits what the test has made, and gives each request a context of its own, as a server does."""

    def open(self, *args, **kwargs):
        session.commit()
        with self.application.app_context():
            return super().open(*args, **kwargs)


@pytest.fixture
def database():
    return os.environ.get("TEST_DATABASE", "sqlite")


@pytest.fixture(scope="session")
def installations():
    return {}


@pytest.fixture
def environment(database, installations, request, tmp_path_factory):
    """The settings of the test's installation, as environment variables."""
    if database not in installations:
        variables = {"LARP_DATA_DIR": str(tmp_path_factory.mktemp(database))}
        if database == "postgresql":
            variables["DATABASE_URL"] = request.getfixturevalue("new_postgresql_database")()
        application = create_app(Settings.from_environment(variables))
        application.test_client_class = Client
        with application.app_context():
            migrate()
        installations[database] = variables, application
    return dict(installations[database][0])


@pytest.fixture
def app(database, installations, environment, monkeypatch):
    """The app, with its context pushed. CSRF checks are off here, and on in the browser tests."""
    application = installations[database][1]
    monkeypatch.setitem(application.config, "TESTING", True)
    monkeypatch.setitem(application.config, "WTF_CSRF_ENABLED", False)
    monkeypatch.setattr(passwords, "generate_password_hash", quick_hash)
    # Casts and suggested characters follow from an event's seed and from ids, so each test gets the same ones.
    monkeypatch.setattr(Event.__table__.c.seed.default, "arg", lambda _context: 44)
    monkeypatch.setattr(make, "_numbers", itertools.count(1))
    with application.app_context():
        limiter.reset()
        yield application
        session.rollback()
        for statement in (*emptying_statements(), RESTART_IDS[database]):
            session.connection().exec_driver_sql(statement)
        session.commit()
    data_dir = application.config["SETTINGS"].data_dir
    for name in ("last-address", SAVED):
        (data_dir / name).unlink(missing_ok=True)
    for folder in data_dir.iterdir():
        if folder.is_dir():
            shutil.rmtree(folder)


@functools.cache
def emptying_statements():
    return [f'DELETE FROM "{table.name}"' for table in reversed(Base.metadata.sorted_tables)]


def quick_hash(password):
    return generate_password_hash(password, "pbkdf2:sha256:1")


@pytest.fixture
def client(app):
    """client(account) browses as that account, and client() as nobody."""

    def open_as(account=None):
        browser = app.test_client()
        if account:
            with browser.session_transaction() as cookie:
                cookie["_user_id"] = f"{account.id}:{account.session_key}"
        return browser

    return open_as


@pytest.fixture
def api_client(app):
    def open_as(account):
        script = app.test_client()
        script.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_token(account, 'test')}"
        return script

    return open_as


@pytest.fixture
def run_jobs(app):
    """Commit, then run every queued job as the worker does. A job that breaks fails the test, unless it may."""

    def run(may_fail=False):
        session.commit()
        while ids := session.scalars(sa.select(Job.id).filter_by(state=JobState.QUEUED).order_by(Job.id)).all():
            for job_id in ids:
                with app.app_context():
                    run_job(job_id)
            session.commit()
        assert may_fail or not session.scalars(sa.select(Job.task).where(Job.attempts > 0)).all()

    return run


@pytest.fixture
def smtp(app, smtp_server, monkeypatch):
    """Mail is set up, and goes to this mailbox."""
    monkeypatch.setitem(app.config, "SETTINGS", dataclasses.replace(app.config["SETTINGS"], smtp_url=smtp_server.url))
    return smtp_server


@pytest.fixture
def wait(monkeypatch):
    """wait(days=3) moves the clock on."""

    def move(**interval):
        before = clock.now
        monkeypatch.setattr(clock, "now", lambda: before() + timedelta(**interval))

    return move


@pytest.fixture
def at_once(app):
    """at_once(n, act) runs act(0) … act(n - 1) together, each in a transaction, and gives each result or refusal."""

    def race(count, act):
        session.commit()
        start = threading.Barrier(count)

        def run(number):
            with app.app_context():
                start.wait()
                try:
                    with transaction():
                        return act(number)
                except (Refused, sa.exc.IntegrityError) as refusal:
                    return refusal

        with ThreadPoolExecutor(count) as pool:
            return list(pool.map(run, range(count)))

    return race


@contextmanager
def counted_queries():
    statements = []

    def note(_connection, _cursor, statement, *_rest):
        statements.append(statement)

    session.commit()
    sa.event.listen(db.engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        sa.event.remove(db.engine, "before_cursor_execute", note)
