"""Runs migrations in one transaction, under a lock, on the app's database."""

from typing import Literal

from alembic import context

from larp.foundation.database import Base, UtcDateTime, begin_writing, db

MIGRATION_LOCK = 0x4C415250


def render_item(kind: str, item: object, _context: object) -> str | Literal[False]:
    # A migration must not import the app's types, which may change after it is written.
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


with db.engine.connect() as connection:
    if connection.dialect.name == "sqlite":
        # Altering a table rebuilds it, which would delete child rows if foreign keys were enforced.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        begin_writing(connection)
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
    context.configure(connection, target_metadata=Base.metadata, render_as_batch=True, render_item=render_item)
    try:
        context.run_migrations()
        connection.commit()
    finally:
        # Its foreign keys are off, so it must not return to the pool.
        connection.invalidate()
