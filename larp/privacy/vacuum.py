"""Wiping deleted rows from the database's files, where they would otherwise stay readable."""

import sqlalchemy as sa

from larp import mail
from larp.database import db, session
from larp.jobs import outbox
from larp.jobs.models import Lane
from larp.mail.models import Mail

CLEAR = "privacy.clear-remnants"


def queue_vacuum() -> None:
    # In the mail's lane, it waits for any mail that is being written to its file just now.
    outbox.enqueue(CLEAR, Lane.MAIL)


def vacuum_now() -> None:
    """Wipe deleted rows from the database's files. Call it outside a transaction."""
    _delete_orphaned_mail_files()
    if db.engine.dialect.name == "sqlite":
        _rewrite_sqlite_files()


def _delete_orphaned_mail_files() -> None:
    # Listed before the rows are read, so that a mail made meanwhile is not taken for an orphan.
    files = {path for path in mail.kept_file(0).parent.glob("*.eml") if path.stem.isdecimal()}
    for path in files.difference(map(mail.kept_file, session.scalars(sa.select(Mail.id)))):
        path.unlink(missing_ok=True)


def _rewrite_sqlite_files() -> None:
    """Old rows linger in the write-ahead log, and in the gaps of pages that have been split."""
    with db.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
        busy, *_pages = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()
    if busy:
        raise TimeoutError("The write-ahead log is still being read, so it could not be emptied.")
