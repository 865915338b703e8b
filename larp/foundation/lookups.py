"""Finding rows by the values of their columns: ``find(Terms, event_id=event.id)``.

Building a query costs more than running it, so each shape of look-up is built once.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from larp.foundation.database import Base, Row, session

Shape = tuple[tuple[str, bool], ...]


def find(model: type[Row], *, afresh: bool = False, **values: object) -> Row | None:
    """The row with these values. ``afresh`` replaces what this transaction had read of it before."""
    row: Row | None = session.scalar(_rows(model, _shape(values), None, afresh), values)
    return row


def find_all(model: type[Row], *, order_by: str = "id", **values: object) -> Sequence[Row]:
    return session.scalars(_rows(model, _shape(values), order_by, False), values).all()


def exists(model: type[Base], **values: object) -> bool:
    return session.scalar(_any_id(model, _shape(values)), values) is not None


def count_of(model: type[Base], **values: object) -> int:
    return session.scalars(sa.select(sa.func.count(model.id)).filter_by(**values)).one()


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
