"""Telling a full disk or a lost database from a fault of ours, so that people hear what to do."""

import errno
import sqlite3

import sqlalchemy as sa

from larp.foundation.errors import DiskFull, Unavailable
from larp.foundation.i18n import _

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRESQL_DISK_FULL = "53100"
# A lost connection, a deadlock, too few resources, a shutdown.
POSTGRESQL_PASSING = ("08", "40", "53", "57")


def outage_behind(error: BaseException) -> Unavailable | None:
    """Return the refusal to show if the error means a full disk or a lost database, or else None."""
    if isinstance(error, Unavailable):
        return error
    if isinstance(error, OSError):
        return _disk_full() if error.errno in NO_ROOM else None
    if isinstance(error, sa.exc.TimeoutError):
        return _database_away()
    if not isinstance(error, sa.exc.OperationalError):
        return None
    if isinstance(error.orig, sqlite3.Error):
        return _sqlite_outage(error.orig.sqlite_errorname)
    state = getattr(error.orig, "sqlstate", None)
    if state == POSTGRESQL_DISK_FULL:
        return _disk_full()
    return _database_away() if state is None or state.startswith(POSTGRESQL_PASSING) else None


def _sqlite_outage(name: str) -> Unavailable | None:
    if name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"):
        return _disk_full()
    if name.startswith("SQLITE_IOERR"):
        return DiskFull(_("The server's disk is full or failing, so nothing was saved. Tell its host."))
    return _database_away() if name.startswith("SQLITE_BUSY") else None


def _disk_full() -> DiskFull:
    return DiskFull(_("The server's disk is full, so nothing was saved. Try again once its host has made room."))


def _database_away() -> Unavailable:
    return Unavailable(_("The database is not answering. Try again in a minute."))
