"""A table's rows as lines of JSON, the same on either database.

Tables are reflected, not taken from the models, so this works at any revision of the schema.
"""

import base64
import itertools
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from larp.transfer.backup.credentials import EMPTIED_TABLES, strip_credentials
from larp.transfer.backup.one_campaign import CampaignPart

BATCH = 500
READERS: dict[type[Any], Callable[[str], object]] = {
    sa.DateTime: datetime.fromisoformat,
    sa.Date: date.fromisoformat,
    sa.Time: time.fromisoformat,
    sa.LargeBinary: base64.b64decode,
}


def batches_of(connection: sa.Connection, table: sa.Table, part: CampaignPart | None) -> Iterator[list[bytes]]:
    if table.name in EMPTIED_TABLES:
        return
    # JSON travels as its text, which keeps a JSON null apart from an empty column.
    columns = [sa.cast(column, sa.Text) if isinstance(column.type, sa.JSON) else column for column in table.columns]
    query = sa.select(*columns).order_by(*table.primary_key).execution_options(yield_per=BATCH)
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
    names = table.columns.keys()
    with connection.execute(query) as result:
        for batch in result.partitions():
            rows = (strip_credentials(table.name, dict(zip(names, row, strict=True))) for row in batch)
            kept = filter(None, (part.cut(table, row) for row in rows)) if part else rows
            yield [encode(list(row.values())).encode() + b"\n" for row in kept]


def insert(connection: sa.Connection, table: sa.Table, names: list[str], lines: Iterable[bytes]) -> int:
    """Insert the lines, whose values are in the order of ``names``, and count them."""
    kinds = [table.columns[name].type for name in names]
    columns = [sa.column(n, None if isinstance(k, sa.JSON) else k) for n, k in zip(names, kinds, strict=True)]
    statement = sa.table(table.name, *columns).insert()
    readers = {n: reader for n, k in zip(names, kinds, strict=True) if (reader := _reader(k, connection.dialect))}
    count, unread = 0, iter(lines)
    while batch := [dict(zip(names, json.loads(line), strict=True)) for line in itertools.islice(unread, BATCH)]:
        for row in batch:
            row.update({name: read(row[name]) for name, read in readers.items() if row[name] is not None})
        connection.execute(statement, batch)
        count += len(batch)
    return count


def _as_text(value: date | time | bytes | Decimal) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _reader(kind: object, dialect: sa.Dialect) -> Callable[[str], object] | None:
    if isinstance(kind, sa.String) and dialect.name == "postgresql":
        # SQLite can hold a null character, and PostgreSQL cannot.
        return lambda text: str.replace(text, "\0", "\N{REPLACEMENT CHARACTER}")
    return next((reader for family, reader in READERS.items() if isinstance(kind, family)), None)
