"""Which rows and files a backup of one campaign holds. It is worked out from the foreign keys, so no list can drift."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from larp.database import Json


class CampaignPart:
    """All that deleting the campaign would delete, with the accounts and packs that those rows refer to."""

    def __init__(self, connection: sa.Connection, tables: Sequence[sa.Table], campaign_id: int) -> None:
        self._ids: defaultdict[str, set[object]] = defaultdict(set, campaign={campaign_id})
        links = {
            key: connection.execute(sa.select(table.c.id, key.parent).where(key.parent.is_not(None))).all()
            for table in tables
            for key in table.foreign_keys
        }
        owned = {key: rows for key, rows in links.items() if key.ondelete == "CASCADE"}
        while self._take_children(owned):
            pass
        self._digests: set[object] = set()
        for key, rows in links.items():
            referred_to = {"account": self._ids["account"], "pack": self._digests}.get(key.column.table.name)
            if referred_to is not None:
                referred_to.update(target for row_id, target in rows if row_id in self._ids[key.parent.table.name])

    def cut(self, table: sa.Table, row: Json) -> Json | None:
        """The row as this backup holds it, or None if it is no part of the campaign."""
        if table.name == "pack":
            return row if row["digest"] in self._digests else None
        if table.name == "second_factor":
            return row if row["account_id"] in self._ids["account"] else None
        if row["id"] not in self._ids[table.name]:
            return None
        if table.name == "account":
            return row | {"owns_site": False, "may_start_campaigns": False}
        to_others = (key for key in table.foreign_keys if key.column.name == "id")
        return row | {
            key.parent.name: None for key in to_others if row[key.parent.name] not in self._ids[key.column.table.name]
        }

    def holds_file(self, name: str) -> bool:
        """For a path from the data folder."""
        top, _slash, rest = name.partition("/")
        if top == "mail":
            return rest.removesuffix(".eml").isdecimal() and int(rest.removesuffix(".eml")) in self._ids["mail"]
        if owner := {"events": "event", "portraits": "campaign"}.get(top):
            return rest.partition("/")[0] in map(str, self._ids[owner])
        return False

    @property
    def needs_flag_key(self) -> bool:
        """Whether one of its flags must know someone who erased their account and comes back."""
        return bool(self._ids["flag_trace"])

    def _take_children(self, owned: dict[sa.ForeignKey, Sequence[sa.Row[int, object]]]) -> bool:
        before = sum(map(len, self._ids.values()))
        for key, rows in owned.items():
            parents = self._ids[key.column.table.name]
            self._ids[key.parent.table.name] |= {row_id for row_id, parent in rows if parent in parents}
        return sum(map(len, self._ids.values())) > before
