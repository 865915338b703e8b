"""Creating the database and bringing it up to date."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from larp.database import begin_writing, db, id_sequences
from larp.foundation.errors import DiskFull, Refused
from larp.foundation.outages import outage_behind
from larp.foundation.settings import RESOURCES

MIGRATIONS = RESOURCES / "migrations"
POSTGRESQL_LOCK = 0x4C415250
SQLITE_WAIT_MILLISECONDS = 3_600_000


def migrate(before_upgrade: Callable[[str], None] | None = None) -> None:
    """Run the migrations that the database lacks: all or none, and once however many processes start together.

    ``before_upgrade`` is called with the old revision, under the lock, unless the database is new.
    """
    if stored_revision() == revisions()[-1]:
        return
    with locked() as connection:
        # Another process may have done it while this one waited.
        revision = revision_of(connection)
        if revision != revisions()[-1]:
            if revision and before_upgrade:
                before_upgrade(revision)
            upgrade(connection)


def revisions() -> list[str]:
    """List this release's migrations, oldest first. They are read off the files' names, as Alembic is slow."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def stored_revision() -> str | None:
    try:
        with db.engine.connect() as connection:
            return revision_of(connection)
    except sa.exc.DatabaseError as error:
        if isinstance(outage := outage_behind(error), DiskFull):
            raise outage from error
        cause = str(error.orig).splitlines()[0]
        raise Refused(f"The database at {db.engine.url.render_as_string()} cannot be opened: {cause}") from error


def revision_of(connection: sa.Connection) -> str | None:
    """Return the database's migration, or None if it is new. Refuse one made by a newer Dramatis."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in revisions():
        raise Refused(f"The database is at version {revision}, from a newer Dramatis. Upgrade Dramatis to open it.")
    return revision


@contextmanager
def locked() -> Iterator[sa.Connection]:
    """One transaction that may change the schema, for one process at a time."""
    with db.engine.connect() as connection:
        try:
            if connection.dialect.name == "sqlite":
                # Altering a table rebuilds it, which would delete child rows if foreign keys were enforced.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.exec_driver_sql(f"PRAGMA busy_timeout={SQLITE_WAIT_MILLISECONDS}")
                begin_writing(connection)
                yield connection
                if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise Refused(
                        f"Row {orphan.rowid} of {orphan.table} refers to a missing {orphan.parent}."
                        " The database is left as it was."
                    )
            else:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({POSTGRESQL_LOCK})")
                yield connection
            connection.commit()
        finally:
            # With those settings, it must not return to the pool.
            connection.invalidate()


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    """Migrate on a ``locked`` connection."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    last_ids = id_sequences.last_ids(connection)
    command.upgrade(config, revision)
    # SQLite forgets the counter of a table that it rebuilds.
    for table in last_ids.keys() & set(sa.inspect(connection).get_table_names()):
        id_sequences.continue_after(connection, table, last_ids[table])


@sa.event.listens_for(sa.Table, "before_create")
def _keep_autoincrement(table: sa.Table, _connection: object, **_options: object) -> None:
    # Alembic rebuilds a table from its reflection, which leaves this out.
    table.dialect_kwargs["sqlite_autoincrement"] = True
