"""Runs migrations in one transaction, under a lock, on the app's database."""

from contextlib import nullcontext
from typing import Literal

from alembic import context

from larp.database import Base, UtcDateTime
from larp.database.schema import locked


def render_item(kind: str, item: object, _context: object) -> str | Literal[False]:
    # A migration must not import the app's types, which may change after it is written.
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


given = context.config.attributes.get("connection")
with nullcontext(given) if given else locked() as connection:
    context.configure(connection, target_metadata=Base.metadata, render_as_batch=True, render_item=render_item)
    context.run_migrations()
