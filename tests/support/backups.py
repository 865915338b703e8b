"""Comparing installations."""

import sqlalchemy as sa

from larp.database import Base, db, id_sequences, session
from larp.foundation.settings import settings
from larp.transfer.backup import restoring
from larp.transfer.backup.credentials import EMPTIED_TABLES


def kept_tables():
    """All but what signs people in."""
    return [each for each in Base.metadata.sorted_tables if each.name not in EMPTIED_TABLES]


def kept_columns(table):
    return [column for column in table.columns if column.name != "session_key"]


def everything():
    """Every row as the models read it, and each table's last id."""
    session.commit()
    with db.engine.connect() as connection:
        tables = kept_tables()
        rows = {
            table.name: connection.execute(sa.select(*kept_columns(table)).order_by(table.c.id)).all()
            for table in tables
        }
        return rows, id_sequences.last_ids(connection)


def files():
    folder = settings().data_dir
    found = (path for path in folder.rglob("*") if path.is_file() and "sqlite3" not in path.name)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def restore(path):
    with restoring.open_backup(path) as backup:
        restoring.restore(backup)
