"""Rows as the first release stored them."""

from datetime import UTC, datetime

import sqlalchemy as sa

from larp.database import schema
from rules import builtin_pack

NOON = datetime(2026, 6, 6, 12, tzinfo=UTC)
BLANKS = {sa.Boolean: False, sa.Integer: 0, sa.DateTime: NOON, sa.JSON: [], sa.String: ""}


class FirstRelease:
    """An event in the first schema. A required column that is not given is blank."""

    def __init__(self, connection):
        schema.upgrade(connection, "0001")
        self.connection, self.tables = connection, sa.MetaData()
        self.tables.reflect(connection)
        self.add("pack", digest="d", content=builtin_pack("mystical-rome"))
        campaign = self.add("campaign", pack_digest="d")
        self.event = self.add("event", campaign_id=campaign, state="open", capacity=9, time_zone="UTC")
        self.add("terms", currency="HUF", standard_questions={})
        self.ticket = self.add("ticket_type", name="Player", price=7000, plays=True, listed=True)

    def add(self, name, /, **values):
        table = self.tables.tables[name]
        if "event_id" in table.c:
            values["event_id"] = self.event
        for column in table.c:
            if not column.nullable and not column.primary_key:
                values.setdefault(column.name, next(v for kind, v in BLANKS.items() if isinstance(column.type, kind)))
        values = {
            key: each.replace(tzinfo=None) if isinstance(each, datetime) else each for key, each in values.items()
        }
        return self.connection.execute(table.insert().values(values)).inserted_primary_key[0]

    def account(self, name):
        return self.add("account", name=name, email=f"{name}@example.org", session_key=name)

    def person(self, name, account=None, **columns):
        columns = {
            "status": "confirmed",
            "ticket_type_id": self.ticket,
            "account_id": account or self.account(name),
        } | columns
        return self.add("registration", name=name, folded_name=name, **columns)
