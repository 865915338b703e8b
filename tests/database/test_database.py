import sqlite3
import threading

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.orm import joinedload

from larp.app_setup import create_bare_app
from larp.database import Base, db, fetch, lock, session, transaction
from larp.database.schema import migrate
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.settings import Settings
from larp.registration.models import Registration
from tests.support import make
from tests.support.app import on_both_databases
from tests.support.servers import pgbouncer


@on_both_databases
def test_the_migrations_give_the_models(app):
    with db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_database_from_a_newer_version_is_refused(app):
    version = session.scalar(sa.text("SELECT version_num FROM alembic_version"))
    restamp = sa.text("UPDATE alembic_version SET version_num = :version")
    with transaction():
        session.execute(restamp, {"version": "9999"})
    try:
        with pytest.raises(Refused, match="newer Dramatis"):
            migrate()
    finally:
        with transaction():
            session.execute(restamp, {"version": version})


@on_both_databases
@pytest.mark.parametrize(("locking", "expected"), [(lock, 108), (lambda row: row, 101)], ids=["locked", "control"])
def test_racing_updates_are_all_kept_only_under_the_lock(at_once, locking, expected):
    event = make.event(capacity=100)
    event_id, all_have_read = event.id, threading.Barrier(8)

    def add_a_place(_):
        mine = fetch(Event, event_id)
        all_have_read.wait()
        locking(mine).capacity += 1

    at_once(8, add_a_place)
    assert event.capacity == expected


def test_a_deleted_rows_id_is_not_given_again(app):
    first = make.account()
    first_id = first.id
    session.delete(first)
    session.flush()
    assert make.account().id > first_id


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "mysql://x"), ("REDIS_URL", "redis://:secret@x:port"), ("LARP_BASE_URL", "x.org")],
)
def test_a_bad_setting_is_named_but_not_quoted(tmp_path, name, value):
    with pytest.raises(Refused, match=name) as refusal:
        Settings.from_environment({"LARP_DATA_DIR": str(tmp_path), name: value})
    assert value not in refusal.value.message


@pytest.mark.slow
def test_no_eager_load_nests_a_join_inside_an_outer_one(app):
    for mapper in Base.registry.mappers:
        for related in mapper.relationships:
            query = sa.select(mapper).options(joinedload(related.class_attribute))
            assert "OUTER JOIN (" not in str(query), related


def test_a_sqlite_too_old_for_jobs_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(Refused, match=r"SQLite 3\.31\.1, and Dramatis needs 3\.35"):
        create_bare_app(Settings.from_environment({"LARP_DATA_DIR": str(tmp_path)}))


@pytest.mark.parametrize("database", ["postgresql"])
def test_statements_are_prepared_except_where_a_pooler_would_lose_them(app, tmp_path):
    def count_prepared():
        for _time in range(10):
            with transaction():
                session.scalar(sa.text("SELECT 1"))
        return session.scalar(sa.text("SELECT count(*) FROM pg_prepared_statements WHERE statement = 'SELECT 1'"))

    assert count_prepared() == 1
    with pgbouncer(db.engine.url) as url:
        pooled = create_bare_app(Settings.from_environment({"LARP_DATA_DIR": str(tmp_path), "DATABASE_URL": url}))
        with pooled.app_context():
            assert count_prepared() == 0
            session.close()
            db.engine.dispose()


@on_both_databases
def test_a_lock_reads_the_row_and_what_it_refers_to_afresh(app):
    registration, heir = make.registration(make.event()), make.account()
    assert registration.account is not heir
    session.execute(sa.update(Registration).values(account_id=heir.id).execution_options(synchronize_session=False))
    assert lock(registration).account is heir
