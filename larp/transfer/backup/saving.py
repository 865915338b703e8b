"""Taking a backup. It reads one snapshot of the database, and holds up nobody who writes meanwhile."""

import contextlib
import os
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from larp.database import Base, db, id_sequences, schema
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.files import writing_whole
from larp.foundation.settings import FLAG_KEY, settings
from larp.jobs.progress import Progress, ignore_progress
from larp.transfer.backup import archive, credentials, included_files, rows
from larp.transfer.backup.archive import Manifest, SavedTable
from larp.transfer.backup.one_campaign import CampaignPart


def save(target: Path, progress: Progress = ignore_progress, *, campaign_id: int | None = None) -> Manifest:
    """Save the whole installation, or only what belongs to one campaign."""
    _refuse_own_file(target)
    with writing_whole(target) as file, _snapshot() as connection:
        manifest = Manifest(revision=schema.revision_of(connection) or "", made_at=clock.now())
        with archive.writing_archive(file, manifest) as members:
            tables, last_ids = _tables(connection, manifest.revision), id_sequences.last_ids(connection)
            part = CampaignPart(connection, tables, campaign_id) if campaign_id else None
            for done, table in enumerate(tables):
                progress(90 * done // len(tables), "Saving the database")
                manifest.tables[table.name] = _save_table(members, connection, table, last_ids.get(table.name, 0), part)
            progress(90, "Saving the files")
            _save_files(members, manifest, connection, part)
    return manifest


@contextlib.contextmanager
def _snapshot() -> Iterator[sa.Connection]:
    with db.engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN DEFERRED")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield connection


def _tables(connection: sa.Connection, revision: str) -> list[sa.Table]:
    # The models tell our tables from a stranger's in the same database, but only at the present revision.
    is_old = revision != schema.revisions()[-1]
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in Base.metadata or (is_old and name != "alembic_version"))
    return [table for _, table in sorted(found.tables.items())]


def _save_table(
    members: zipfile.ZipFile, connection: sa.Connection, table: sa.Table, last_id: int, part: CampaignPart | None
) -> SavedTable:
    sizes = []

    def chunks() -> Iterator[bytes]:
        for lines in rows.batches_of(connection, table, part):
            sizes.append(len(lines))
            yield b"".join(lines)

    checksum = archive.add_member(members, archive.table_member(table.name), chunks())
    return SavedTable(columns=table.columns.keys(), rows=sum(sizes), last_id=last_id, sha256=checksum)


def _save_files(
    members: zipfile.ZipFile, manifest: Manifest, connection: sa.Connection, part: CampaignPart | None
) -> None:
    data_dir = settings().data_dir
    if part and part.needs_flag_key:
        manifest.files[FLAG_KEY] = archive.add_member(members, archive.file_member(FLAG_KEY), [settings().flag_key()])
    # Listed first, so that a mail written meanwhile is either checked or not in the list.
    names = {name for name in included_files.kept_files(data_dir) if part is None or part.holds_file(name)}
    for name in sorted(names - credentials.files_with_links(connection)):
        try:
            file = (data_dir / name).open("rb")
        except FileNotFoundError:
            # Someone deleted it a moment ago.
            continue
        except OSError as error:
            raise Refused(f"{data_dir / name} cannot be read: {error.strerror}. No backup was made.") from error
        with file:
            chunks = iter(partial(file.read, archive.CHUNK), b"")
            manifest.files[name] = archive.add_member(members, archive.file_member(name), chunks)


def _refuse_own_file(target: Path) -> None:
    real, data_dir = Path(os.path.realpath(target)), settings().data_dir.resolve()
    if real.is_relative_to(data_dir):
        name = real.relative_to(data_dir).as_posix()
        if included_files.is_kept(name) or name.startswith("dramatis.sqlite3"):
            raise Refused(f"{target} would be among the installation's own files. Put the backup somewhere else.")
