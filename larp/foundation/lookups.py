"""Finding rows by the values of their columns: ``find(Terms, event_id=event.id)``.

Building a query costs more than running it, so each shape of look-up is built once.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, TypeVarTuple

import sqlalchemy as sa
from sqlalchemy.sql.selectable import TypedReturnsRows

from larp.foundation.database import Base, session

Shape = tuple[tuple[str, bool], ...]
Columns = TypeVarTuple("Columns")


def exists(model: type[Base], **values: object) -> bool:
    return bool(rows(_any_id(model, _shape(values)), **values))


def rows(query: TypedReturnsRows[*Columns], /, **values: object) -> Sequence[sa.Row[*Columns]]:
    """For a query of columns, with a value for each of its ``bindparam``. It costs half of ``session.execute``."""
    session.flush()
    return session.connection().execute(query, values).all()


def _shape(values: Mapping[str, object]) -> Shape:
    return tuple((name, value is None) for name, value in values.items())


@functools.cache
def _rows(model: type[Base], shape: Shape, order_by: str | None, afresh: bool) -> sa.Select[Any]:
    query = sa.select(model).filter_by(**{name: None if is_null else sa.bindparam(name) for name, is_null in shape})
    return query.order_by(order_by and getattr(model, order_by)).execution_options(populate_existing=afresh)


@functools.cache
def _any_id(model: type[Base], shape: Shape) -> sa.Select[int]:
    return _rows(model, shape, None, False).with_only_columns(model.id).limit(1)
