"""The doctor's checks of the database: whether it answers, its version, and its jobs."""

import os
from collections.abc import Iterator
from datetime import timedelta

import sqlalchemy as sa

from larp.database import engine_options, schema
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.settings import Settings
from larp.hosting.backups import WARN_AFTER, days_without_copy
from larp.hosting.doctor.findings import Finding, Verdict, broken, cause_of, ok, warning
from larp.jobs.models import Job, JobState
from larp.mail.models import Mail, MailState

LONG_WAIT_MINUTES = 15
CREATE = "Run `larp serve`, and open the link that it prints. If you have, check LARP_DATA_DIR and DATABASE_URL."
RESTORE = "Stop the server, move the file aside, and run `larp restore` with your latest backup."


def examine(settings: Settings) -> Iterator[tuple[str, Finding]]:
    try:
        engine = sa.create_engine(settings.database_url, **engine_options(settings.database_url))
    except Refused as refusal:
        yield "database", broken("SQLite is too old.", refusal.message)
        return
    file = engine.url.database if engine.name == "sqlite" else None
    name = f"SQLite at {file}" if file else f"PostgreSQL at {engine.url.host}, database {engine.url.database}"
    # Connecting would create the file.
    if file and not os.access(file, os.F_OK):
        yield "database", warning(f"{file} does not exist yet.", CREATE)
        return
    if file and not os.access(file, os.R_OK | os.W_OK):
        yield (
            "database",
            broken(f"This user cannot write to {file}.", "Run this as the server's user, who must own it."),
        )
        return
    try:
        with engine.connect() as connection:
            if file and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                yield "database", broken(f"{name} is damaged.", RESTORE)
                return
            yield "database", ok(f"{name} answers.")
            yield "migrations", (version := _migrations(connection))
            if version.verdict is Verdict.OK:
                yield "jobs", _jobs(connection)
                yield "backups", _backups(connection)
    except sa.exc.DBAPIError as error:
        remedy = RESTORE if file else "Start PostgreSQL, and check the host, user, password and name in DATABASE_URL."
        yield "database", broken(f"{name} cannot be read: {cause_of(error.orig)}", remedy)
    finally:
        engine.dispose()


def _migrations(connection: sa.Connection) -> Finding:
    try:
        stored, newest = schema.revision_of(connection), schema.revisions()[-1]
    except Refused as refusal:
        return broken(refusal.message, "Upgrade, or restore a backup that this version made.")
    if stored == newest:
        return ok(f"Up to date, at version {stored}.")
    if stored is None:
        return warning("The database is empty.", CREATE)
    return broken(f"At version {stored}, and {newest} is needed.", "Restart `larp serve`, which migrates it.")


def _jobs(connection: sa.Connection) -> Finding:
    count = sa.select(sa.func.count()).select_from(Job)
    if failed := connection.scalar(count.where(Job.state == JobState.FAILED, Job.attempts > 0)):
        remedy = "Find the cause in the log. An organiser then tries them again, under More, Failed background work."
        return warning(f"Failed and set aside: {failed}.", remedy)
    long_ago = clock.now() - timedelta(minutes=LONG_WAIT_MINUTES)
    held_up = sa.select(Mail.trouble).filter_by(state=MailState.WAITING).where(Mail.trouble.is_not(None))
    if trouble := connection.scalar(held_up.where(Mail.created_at < long_ago).limit(1)):
        return warning(f"Mail is held up. {trouble.label}", "It is tried again every half hour.")
    if late := connection.scalar(count.where(Job.state == JobState.QUEUED, Job.created_at < long_ago)):
        return warning(f"Waiting for over {LONG_WAIT_MINUTES} minutes: {late}.", "Start or restart the worker.")
    return ok("None has failed or is late.")


def _backups(connection: sa.Connection) -> Finding:
    if days := days_without_copy(connection):
        return warning(f"None has left this server for {days} days.", "Download one under Site, Backups.")
    return ok(f"A warning comes when none has left this server for {WARN_AFTER.days} days.")
