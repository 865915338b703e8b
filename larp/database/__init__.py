"""The database: models' base, transactions and locks.

SQLite is set up to behave as PostgreSQL does. A plain read sees what is committed and blocks nobody; whoever reads in
order to write calls ``lock`` first.
"""

import enum
import functools
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, ClassVar, TypeAlias, TypeVar

import sqlalchemy as sa
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from larp.database.sqlite_write_queue import is_writer_waiting, queue_for_write_lock
from larp.foundation import clock
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _

Json: TypeAlias = dict[str, Any]
LARGEST_ID = 2**31 - 1
SQLITE_BUSY_SECONDS = 30
STATEMENTS_KEPT = 2000
STATEMENTS_PREPARED = 250
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)


class UtcDateTime(sa.TypeDecorator[datetime]):
    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    """Every row has an id and the time it was made. JSON columns notice only assignment, not changes in place."""

    metadata = sa.MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: sa.Text,
        datetime: UtcDateTime,
        enum.StrEnum: sa.Enum(
            enum.StrEnum, native_enum=False, length=32, values_callable=lambda members: [m.value for m in members]
        ),
        Json: sa.JSON(none_as_null=True),
        dict[str, int]: sa.JSON,
        list[str]: sa.JSON,
        list[int]: sa.JSON,
        list[Json]: sa.JSON,
    }

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(default=lambda: clock.now())

    def locked_together(self) -> sa.Select[int] | None:
        """Select the rows that ``lock`` takes with this one, in the order to take them."""
        return None


Row = TypeVar("Row", bound=Base)
db = SQLAlchemy(metadata=Base.metadata)
session = db.session


def belongs_to(table: str, *, unique: bool = False) -> Mapped[Any]:
    """A column for the id of the row that owns this one, and takes it along when deleted."""
    return mapped_column(sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True, unique=unique)


def refers_to(table: str) -> Mapped[Any]:
    """A column for the id of a row that this one outlives."""
    return mapped_column(sa.ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


def always_loaded(**options: Any) -> Mapped[Any]:
    """A relationship to a row that always exists, read in the same query.

    Never as a join nested inside an outer one, for which SQLite reads the whole of both tables.
    """
    return relationship(lazy="joined", innerjoin="unnested", **options)  # type: ignore[arg-type]


def add(row: Row) -> Row:
    """Insert a row now, so that it has its id and defaults."""
    session.add(row)
    session.flush()
    return row


def insert(model: type[Base], rows: Sequence[Json]) -> None:
    """Insert rows that the caller will not use, in one statement. Each gives the same columns."""
    if rows:
        session.execute(sa.insert(model).execution_options(render_nulls=True), rows)


def fetch(model: type[Row], row_id: int, **owner: int | None) -> Row:
    """The row with this id, if it also matches ``owner``: ``fetch(Role, 7, event_id=event.id)``."""
    row = session.get(model, row_id) if 0 < row_id <= LARGEST_ID else None
    if row is None or any(getattr(row, column) != value for column, value in owner.items()):
        raise NotFound(_("There is nothing with the id %(id)s here. It may have been removed.", id=row_id))
    return row


def count_rows(query: sa.Select[*tuple[Any, ...]]) -> int:
    return session.scalars(sa.select(sa.func.count()).select_from(query.order_by(None).subquery())).one()


def has_rows(query: sa.Select[*tuple[Any, ...]]) -> bool:
    return session.scalars(sa.select(query.exists())).one()


def lock(row: Row) -> Row:
    """Keep other writers off this row until the transaction ends, and read it afresh.

    Lock in one order: event, registration, character.
    """
    session.flush()
    begin_writing(session.connection())
    if (group := row.locked_together()) is not None:
        session.execute(group.with_for_update(key_share=True))
    locked: Row = session.scalars(_locking(type(row)), {"id": row.id}).one()
    return locked


@functools.cache
def _locking(model: type[Base]) -> sa.Select[Any]:
    # Built once a model, since a sign-up alone locks twenty times.
    query = sa.select(model).filter_by(id=sa.bindparam("id")).with_for_update(key_share=True, of=model)
    return query.execution_options(populate_existing=True)


@contextmanager
def transaction() -> Iterator[None]:
    """Commit the block's work, or none of it. For requests, commands and tasks: services never commit."""
    try:
        yield
        session.commit()
    except BaseException:
        session.rollback()
        raise


def begin_writing(connection: sa.Connection) -> None:
    """Take SQLite's single write lock, which stands in for row locks."""
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection) and not driver.in_transaction:
        with queue_for_write_lock(connection.engine.url.database or ""):
            connection.exec_driver_sql("BEGIN IMMEDIATE")


def commit_if_writer_waits() -> None:
    """Between the steps of a long job: commit what is done, but only if another writer is waiting for SQLite's lock.

    Every lock is then gone, so the caller takes its own again.
    """
    url = session.connection().engine.url
    if url.get_backend_name() == "sqlite" and is_writer_waiting(url.database or ""):
        session.commit()


def engine_options(url: str) -> Json:
    # Parameters are hidden because errors reach the log, and parameters may be restricted answers.
    # Threads bound the connections: a bound here could leave each holding one and waiting for a second. The pool keeps
    # as many as a rush uses, since a new one costs more than a request.
    common = {"hide_parameters": True, "pool_size": 20, "max_overflow": -1}
    # The connection used last has its caches warm, and the app has more statements than the defaults keep compiled.
    common |= {"pool_use_lifo": True, "query_cache_size": STATEMENTS_KEPT}
    if url.startswith("sqlite"):
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
            raise Refused(
                f"This Python has SQLite {found}, and Dramatis needs {needed} or later."
                " Install a newer Python, or set DATABASE_URL to use PostgreSQL."
            )
        return common | {"connect_args": {"timeout": SQLITE_BUSY_SECONDS, "isolation_level": "IMMEDIATE"}}
    return common | {"pool_pre_ping": True, "connect_args": {"connect_timeout": 5}}


@sa.event.listens_for(sa.Engine, "connect")
def _set_up_connection(driver: Any, _record: object) -> None:
    if isinstance(driver, sqlite3.Connection):
        _use_write_ahead_log(driver)
        # secure_delete overwrites what is erased, instead of leaving it in the file's free pages.
        for pragma in ("foreign_keys=ON", "secure_delete=ON"):
            driver.execute(f"PRAGMA {pragma}")
    else:
        _prepare_statements_unless_pooled(driver)


def _prepare_statements_unless_pooled(driver: Any) -> None:
    # They halve PostgreSQL's work on a sign-up. But behind a pooler such as PgBouncer, which announces a process id of
    # its own making, the next transaction may reach a backend that has not prepared them.
    [backend] = driver.execute("SELECT pg_backend_pid()").fetchone()
    driver.rollback()
    driver.prepared_max = STATEMENTS_PREPARED
    if backend != driver.info.backend_pid:
        driver.prepare_threshold = None


def _use_write_ahead_log(driver: sqlite3.Connection) -> None:
    # When two processes switch a new file over at once, SQLite refuses one of them without waiting.
    deadline = time.monotonic() + SQLITE_BUSY_SECONDS
    while True:
        try:
            driver.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


@sa.event.listens_for(sa.Engine, "savepoint")
def _begin_before_savepoint(connection: sa.Connection, _name: str) -> None:
    # Outside a transaction, SQLite would commit when the savepoint is released.
    begin_writing(connection)


@sa.event.listens_for(Base, "instrument_class", propagate=True)
def _never_reuse_ids(_mapper: object, model: type[Base]) -> None:
    # An old link or queued job must not find a stranger under a deleted row's id.
    Base.metadata.tables[model.__tablename__].dialect_kwargs["sqlite_autoincrement"] = True
