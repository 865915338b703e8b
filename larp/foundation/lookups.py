"""Finding rows by the values of their columns: ``find(Terms, event_id=event.id)``.

Building a query costs more than running it, so each shape of look-up is built once.
"""

import functools
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar, TypeVarTuple, cast

import sqlalchemy as sa
from sqlalchemy.sql.selectable import TypedReturnsRows

from larp.foundation.activity import activity_of
from larp.foundation.database import Base, Row, session

Shape = tuple[tuple[str, bool], ...]
Columns = TypeVarTuple("Columns")
Reader = TypeVar("Reader", bound=Callable[..., object])


def find(model: type[Row], *, afresh: bool = False, **values: object) -> Row | None:
    """The row with these values. ``afresh`` replaces what this transaction had read of it before."""
    row: Row | None = session.scalar(_rows(model, _shape(values), None, afresh), values)
    return row


def find_all(model: type[Row], *, order_by: str = "id", **values: object) -> Sequence[Row]:
    return session.scalars(_rows(model, _shape(values), order_by, False), values).all()


def exists(model: type[Base], **values: object) -> bool:
    return bool(rows(_any_id(model, _shape(values)), **values))


def count_of(model: type[Base], **values: object) -> int:
    return rows(_count(model, _shape(values)), **values)[0][0]


def rows(query: TypedReturnsRows[*Columns], /, **values: object) -> Sequence[sa.Row[*Columns]]:
    """For a query of columns, with a value for each of its ``bindparam``. It costs half of ``session.execute``."""
    session.flush()
    return session.connection().execute(query, values).all()


def read_once(read: Reader) -> Reader:
    """Give the same answer again until this transaction writes, takes a lock or ends. Callers must not change it."""

    @functools.wraps(read)
    def answer(*arguments: Hashable, **named: Hashable) -> object:
        session.flush()
        answers, key = activity_of(session.connection()).answers, (read, arguments, *named.items())
        if key not in answers:
            answers[key] = read(*arguments, **named)
        return answers[key]

    return cast(Reader, answer)


def count_rows(query: sa.Select[*tuple[Any, ...]]) -> int:
    return session.scalars(sa.select(sa.func.count()).select_from(query.order_by(None).subquery())).one()


def _shape(values: Mapping[str, object]) -> Shape:
    return tuple((name, value is None) for name, value in values.items())


@functools.cache
def _rows(model: type[Base], shape: Shape, order_by: str | None, afresh: bool) -> sa.Select[Any]:
    query = sa.select(model).filter_by(**{name: None if is_null else sa.bindparam(name) for name, is_null in shape})
    return query.order_by(order_by and getattr(model, order_by)).execution_options(populate_existing=afresh)


@functools.cache
def _any_id(model: type[Base], shape: Shape) -> sa.Select[int]:
    return _rows(model, shape, None, False).with_only_columns(model.id).limit(1)


@functools.cache
def _count(model: type[Base], shape: Shape) -> sa.Select[int]:
    return _rows(model, shape, None, False).with_only_columns(sa.func.count(model.id))
