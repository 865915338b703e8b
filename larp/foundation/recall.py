"""Remembering what a page has worked out about a whole event, until a table that it read changes.

Each commit gives the tables that it wrote a new stamp, so every process notices. What is remembered is only ever shown:
a service that decides something reads the database.
"""

import functools
import inspect
import re
import secrets
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import sqlalchemy as sa
from cachetools import TTLCache
from flask import current_app
from flask_babel import get_locale

from larp.foundation.activity import activity_of
from larp.foundation.database import Base, fetch, session
from larp.foundation.lookups import rows
from larp.foundation.models import TABLE_STAMPS

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# It bounds how long a change made by hand, in the database's own shell, can go unnoticed.
KEPT_SECONDS = 300
KEPT_OF_EACH = 4
# Nearly every commit writes to one of these, and on PostgreSQL would queue for its stamp.
UNSTAMPED = frozenset({"audit_entry", "job", "mail", "mail_mention", "submission"})
_WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?(\w+)')
_STAMPS = sa.select(TABLE_STAMPS.c.name, TABLE_STAMPS.c.stamp)


class _Memory(NamedTuple):
    answer: Any
    statements: set[str]
    stamps: dict[str, str | None]


def remembered(work: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """For a function of rows and plain values that only reads, and looks at neither the clock nor who is asking.

    Its answer is shared between requests: it holds no rows, and nobody changes it.
    """
    guard, signature = threading.Lock(), inspect.signature(work)

    @functools.wraps(work)
    def recall(*given: Any, **named: Any) -> Any:
        arguments = signature.bind(*given, **named).args
        stamps = dict(rows(_STAMPS))
        activity = activity_of(session.connection())
        if _tables_written(activity.statements):
            return cast(Any, work)(*arguments)
        key = str(get_locale()), *map(_identity, arguments)
        with guard:
            memories = current_app.extensions.setdefault("recall", {}).setdefault(work, _new_memories())
            memory = memories.get(key)
        if memory is None or any(stamps.get(table) != stamp for table, stamp in memory.stamps.items()):
            # The stamps are from before the work, so a change made meanwhile is noticed next time.
            memory = _work_out(work, arguments, stamps)
            with guard:
                memories[key] = memory
        # One remembered function may call another, and then rests on the same tables.
        activity.statements |= memory.statements
        return memory.answer

    return cast(Callable[Arguments, Answer], recall)


def stamp_each_commit(engine: sa.Engine) -> None:
    sa.event.listen(engine, "commit", _stamp)


def _stamp(connection: sa.Connection) -> None:
    if connection.invalidated or not (tables := _tables_written(activity_of(connection).statements)):
        return
    # Last of all, and in one order, so that two commits cannot deadlock over these rows.
    values = ", ".join(f"('{table}', '{secrets.token_hex(8)}')" for table in sorted(tables))
    connection.exec_driver_sql(
        f"INSERT INTO {TABLE_STAMPS.name} (name, stamp) VALUES {values}"
        " ON CONFLICT (name) DO UPDATE SET stamp = excluded.stamp"
    )


def _new_memories() -> TTLCache[Hashable, _Memory]:
    return TTLCache(KEPT_OF_EACH, KEPT_SECONDS)


def _identity(argument: object) -> object:
    return sa.inspect(argument).key if isinstance(argument, Base) else argument


def _work_out(work: Callable[..., object], arguments: Sequence[object], stamps: dict[str, str]) -> _Memory:
    row_ids = {each: each.id for each in arguments if isinstance(each, Base)}
    # In a session of its own, where all that it uses has to be read, and so is seen in its statements.
    with current_app.app_context():
        answer = work(*(fetch(type(each), row_ids[each]) if isinstance(each, Base) else each for each in arguments))
        statements = activity_of(session.connection()).statements
    # A word that only looks like a table's name costs a needless miss, and no more.
    read = Base.metadata.tables.keys() & re.findall(r"\w+", " ".join(statements))
    if unstamped := read & UNSTAMPED:
        raise RuntimeError(f"{work.__name__} cannot be remembered: it reads {', '.join(sorted(unstamped))}.")
    return _Memory(answer, statements, {table: stamps.get(table) for table in read})


def _tables_written(statements: Iterable[str]) -> set[str]:
    tables: set[str] = set()
    for statement in statements:
        if (write := _WRITE.match(statement)) and write[2] in Base.metadata.tables:
            tables |= _reach_of_deleting_from(write[2]) if write[1] == "DELETE FROM" else {write[2]}
    return tables - UNSTAMPED - {TABLE_STAMPS.name}


@functools.cache
def _reach_of_deleting_from(name: str) -> frozenset[str]:
    """The table, and those that the database itself then changes."""
    keys = [key for table in Base.metadata.tables.values() for key in table.foreign_keys if key.ondelete]
    reached = {name}
    while more := {key.parent.table.name for key in keys if key.column.table.name in reached} - reached:
        reached |= more
    return frozenset(reached)
