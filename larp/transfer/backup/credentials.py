"""What a backup leaves out, so that holding one signs nobody in, here or in a restored copy."""

import re

import sqlalchemy as sa

from larp import mail
from larp.accounts.models import Account, new_session_key
from larp.database import Json
from larp.foundation.settings import settings

# Saved with no rows. With sealed answers, two backups could differ by one person's anonymous answers.
EMPTIED_TABLES = frozenset({"mailed_link", "sealed_answers", "staff_invitation", "submission"})
_LINK = re.compile(r"(?<=/account/link)/\S+")


def strip_credentials(table: str, row: Json) -> Json:
    """The row as a backup may hold it. Tables are named as text, since the database may be of an older release."""
    if table == "account" and "session_key" in row:
        return row | {"session_key": new_session_key()}
    if table == "mail" and row["secret"]:
        # What is left leads to the page that asks for a new link.
        return row | {"body": _LINK.sub("", row["body"])}
    if table == "second_factor" and "encrypted_secret" in row:
        return row | {"secret": ""}
    if table == "stripe_account":
        return row | {"secret_key": "", "webhook_secret": ""}
    return row


def files_with_links(connection: sa.Connection) -> set[str]:
    """The mail files that may hold a link, by their path from the data folder: all but those known to hold none."""
    plain = set(map(mail.kept_file, connection.scalars(sa.text("SELECT id FROM mail WHERE NOT secret"))))
    others = set(mail.kept_file(0).parent.glob("*.eml")) - plain
    return {path.relative_to(settings().data_dir).as_posix() for path in others}


def end_sessions(connection: sa.Connection) -> None:
    """Give each restored account a new session key, since the backup's holder could make a cookie from the old one."""
    if keys := [{"account": each, "key": new_session_key()} for each in connection.scalars(sa.select(Account.id))]:
        renewal = (
            sa.update(Account).where(Account.id == sa.bindparam("account")).values(session_key=sa.bindparam("key"))
        )
        connection.execute(renewal, keys)
