"""What a connection has done in its present transaction, so that work need not be done twice."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

_KEY = "activity"


@dataclass
class Activity:
    statements: set[str] = field(default_factory=set)
    locked_rows: set[Hashable] = field(default_factory=set)
    # Of ``lookups.read_once``. They are dropped whenever the transaction writes or waits for a lock.
    answers: dict[Hashable, Any] = field(default_factory=dict)


def activity_of(connection: sa.Connection) -> Activity:
    activity: Activity = connection.info[_KEY]
    return activity


@sa.event.listens_for(sa.Engine, "begin")
def _start_afresh(connection: sa.Connection) -> None:
    connection.info[_KEY] = Activity()


@sa.event.listens_for(sa.Engine, "before_cursor_execute", retval=True)
def _note(connection: sa.Connection, _cursor: object, statement: str, values: object, *_rest: object) -> object:
    if activity := connection.info.get(_KEY):
        activity.statements.add(statement)
        if not statement.startswith("SELECT"):
            activity.answers.clear()
    return statement, values


@sa.event.listens_for(sa.Engine, "rollback_savepoint")
def _forget_locks(connection: sa.Connection, _name: str, _context: None) -> None:
    # PostgreSQL lets go of those that were taken since the savepoint.
    if not connection.invalidated:
        activity_of(connection).locked_rows.clear()
