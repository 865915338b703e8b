"""Comparing installations."""

import sqlalchemy as sa

from larp.foundation import counters
from larp.foundation.database import Base, db, session
from larp.foundation.models import TABLE_STAMPS
from larp.foundation.settings import settings
from larp.transfer.backup import archive, restoring


def kept_tables():
    """All but the stamps, which are random and say only that something changed."""
    return [table for table in Base.metadata.sorted_tables if table is not TABLE_STAMPS]


def everything():
    """Every row as the models read it, and each table's last id."""
    session.commit()
    with db.engine.connect() as connection:
        tables = kept_tables()
        rows = {table.name: connection.execute(sa.select(table).order_by(table.c.id)).all() for table in tables}
        return rows, counters.last_ids(connection)


def files():
    folder = settings().data_dir
    found = (path for path in folder.rglob("*") if path.is_file() and "sqlite3" not in path.name)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def restore(path):
    with archive.checked(path) as backup:
        restoring.restore(backup)
