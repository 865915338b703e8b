"""All that is kept of one person, as a file for them."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Collection
from datetime import date
from io import BytesIO
from typing import Any

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account
from larp.audit.models import AuditEntry
from larp.characters.portraits import portraits_by
from larp.consent import own_data
from larp.crew.models import Duty
from larp.database import Base, Json, session
from larp.foundation import clock
from larp.mail.models import Mail
from larp.privacy.personal_data import GIVEN, HIDDEN, OWN_HISTORY, links_to, name_of
from larp.registration.lookup import require_all_open

DOWNLOADED = "account.downloaded"
# A reference to one of these is given as its name. Any other is left out, as it may point to another person.
_NAMED = ("campaign", "character", "event", "room", "shift", "ticket_type")
_ONLY: dict[str, sa.ColumnElement[bool]] = {
    "mail": ~Mail.secret,
    "duty": Duty.checked_content.is_not(None),
    "audit_entry": sa.or_(*(AuditEntry.action.startswith(f"{area}.") for area in OWN_HISTORY)),
}


def archive_of(account: Account) -> bytes:
    """A ZIP file of ``data.json`` and the portraits that they uploaded."""
    require_all_open(account)
    written = BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.json", json.dumps(data_of(account), default=_as_text, ensure_ascii=False, indent=2))
        for path in portraits_by(account):
            archive.write(path, f"portraits/{path.name}")
    audit.record(DOWNLOADED, account.id, subject_id=account.id)
    return written.getvalue()


def data_of(account: Account) -> Json:
    [person] = _rows(Base.metadata.tables["account"].c.id, [account.id])[account.id]
    return {"made_at": clock.now(), "account": person, "consent": own_data.export(account)}


def _as_text(value: date) -> str:
    return value.isoformat()


def _rows(link: sa.Column[Any], ids: Collection[int]) -> dict[int, list[Json]]:
    """The rows whose ``link`` is one of these ids, by that id, each holding the rows that belong to it."""
    table = link.table
    query = sa.select(link.label("_link"), *_shown(table, link)).where(link.in_(ids), _ONLY.get(table.name, sa.true()))
    rows = {row["id"]: dict(row) for row in session.execute(query.order_by(table.c.id)).mappings()}
    for key in links_to(table) if rows else ():
        if heading := GIVEN.get(name_of(key.parent)):
            for row_id, theirs in _rows(key.parent, list(rows)).items():
                rows[row_id][heading] = theirs
    found = defaultdict(list)
    for row in rows.values():
        # A gap in the ids would betray an entry that is withheld.
        del row["id"]
        found[row.pop("_link")].append(row)
    return found


def _shown(table: sa.Table, link: sa.Column[Any]) -> list[sa.ColumnElement[Any]]:
    shown: list[sa.ColumnElement[Any]] = []
    for column in table.columns:
        if not column.foreign_keys and column.name not in HIDDEN.get(table.name, ()):
            shown.append(column)
        for key in column.foreign_keys:
            if column is not link and key.column.table.name in _NAMED:
                other = key.column.table.alias()
                name = sa.select(other.c.name).where(other.c.id == column).scalar_subquery()
                shown.append(name.label(column.name.removesuffix("_id")))
    return shown
