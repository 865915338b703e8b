"""Restoring a backup into an empty installation: all of it, or nothing."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from larp.database import Base, id_sequences, schema
from larp.foundation.errors import Refused
from larp.foundation.files import PARTIAL
from larp.foundation.outages import outage_behind
from larp.foundation.settings import settings
from larp.jobs.progress import Progress, ignore_progress
from larp.transfer.backup import archive, credentials, encryption, rows
from larp.transfer.backup.archive import Backup


@contextlib.contextmanager
def open_backup(path: Path, key: str = "") -> Iterator[Backup]:
    """The checked backup in this file. ``key`` is needed only if it is encrypted."""
    if not path.is_file():
        raise Refused(f"{path} cannot be read: there is no such file.")
    if not os.access(path, os.R_OK):
        raise Refused(f"{path} cannot be read: permission denied.")
    with path.open("rb") as file, encryption.decrypted(file, str(path), key) as plain:
        yield archive.read_backup(plain, str(path))


def restore(backup: Backup, progress: Progress = ignore_progress) -> None:
    """Build the schema as it was when the backup was made, fill it, then migrate, in one transaction."""
    # It names a database that cannot be opened.
    schema.stored_revision()
    with (
        tempfile.TemporaryDirectory(dir=settings().data_dir, prefix=PARTIAL) as staging,
        contextlib.ExitStack() as undo,
    ):
        with schema.locked() as connection:
            _clear(connection)
            schema.upgrade(connection, backup.manifest.revision)
            _fill(connection, backup, progress)
            schema.upgrade(connection)
            credentials.end_sessions(connection)
            progress(90, "Restoring the files")
            # Before the commit: after a crash here the installation is still empty, and restoring again works.
            _place_files(backup, Path(staging), undo)
        undo.pop_all()


def is_empty(connection: sa.Connection) -> bool:
    """Whether it has no organiser and no campaign. A passer-by's account must not be able to stop a restore."""
    signs_of_use = ("SELECT 1 FROM campaign LIMIT 1", "SELECT 1 FROM account WHERE may_start_campaigns LIMIT 1")
    return not any(connection.scalar(sa.text(query)) for query in signs_of_use)


def _clear(connection: sa.Connection) -> None:
    """Drop the tables of an installation that was started but never used. Any other is refused."""
    if schema.revision_of(connection) is None:
        return
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("LOCK TABLE account, campaign")
    if not is_empty(connection):
        raise Refused(
            "This installation is in use, and a backup restores only into an empty one. "
            "Set LARP_DATA_DIR to a new folder, and DATABASE_URL, if you use it, to a new database."
        )
    schema.upgrade(connection)
    cascade = " CASCADE" if connection.dialect.name == "postgresql" else ""
    for name in [*Base.metadata.tables, "alembic_version"]:
        connection.exec_driver_sql(f'DROP TABLE "{name}"{cascade}')


def _fill(connection: sa.Connection, backup: Backup, progress: Progress) -> None:
    found, saved = sa.MetaData(), backup.manifest.tables
    found.reflect(connection, only=lambda name, _: name in saved or name in Base.metadata)
    tables = list(found.tables.values())
    with _references_checked_last(connection, backup, tables):
        for done, table in enumerate(tables):
            progress(90 * done // len(tables), "Restoring the database")
            if table.name not in saved or sorted(saved[table.name].columns) != sorted(table.columns.keys()):
                raise archive.damaged_error(backup.name, f"its table {table.name} is not as its version should have it")
            with _blaming(backup, table.name), backup.members.open(archive.table_member(table.name)) as lines:
                if rows.insert(connection, table, saved[table.name].columns, lines) != saved[table.name].rows:
                    raise archive.damaged_error(backup.name, f"its table {table.name} has the wrong number of rows")
                if last_id := saved[table.name].last_id:
                    id_sequences.continue_after(connection, table.name, last_id)


@contextlib.contextmanager
def _references_checked_last(connection: sa.Connection, backup: Backup, tables: list[sa.Table]) -> Iterator[None]:
    """Rows may then come in any order, whatever refers to itself or in a circle. On SQLite, ``locked`` sees to it."""
    keys = [key for table in tables for key in table.foreign_key_constraints if connection.dialect.supports_alter]
    for key in keys:
        connection.execute(sa.schema.DropConstraint(key))
    yield
    for key in keys:
        with _blaming(backup, key.table.name):
            connection.execute(sa.schema.AddConstraint(key))


@contextlib.contextmanager
def _blaming(backup: Backup, table: str) -> Iterator[None]:
    try:
        yield
    except (sa.exc.StatementError, ValueError, TypeError, OverflowError, RecursionError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        refusal = Refused(f"{backup.name} has a row of {table} that cannot be stored: {cause}. Nothing was changed.")
        raise outage_behind(error) or refusal from error


def _place_files(backup: Backup, staging: Path, undo: contextlib.ExitStack) -> None:
    for number, name in enumerate(backup.manifest.files):
        new, old, target = staging / "new", staging / str(number), settings().data_dir / name
        try:
            new.touch(mode=0o600)
            with backup.members.open(archive.file_member(name)) as member, new.open("wb") as file:
                shutil.copyfileobj(member, file)
                file.flush()
                os.fsync(file.fileno())
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_file():
                target.replace(old)
                undo.callback(old.replace, target)
            new.replace(target)
            undo.callback(target.unlink)
        except OSError as error:
            refusal = Refused(f"{target} could not be written: {error.strerror}. Nothing was changed.")
            raise outage_behind(error) or refusal from error
