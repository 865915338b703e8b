"""Follow what becomes of mail, and changes to an event's calendar file"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

TROUBLES = ("no-mailbox", "non-ascii", "refused", "mailbox-full", "deferred", "limit", "unreachable", "settings")


def upgrade() -> None:
    op.create_table(
        "unsubscription",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [f"{table}_id"], [f"{table}.id"], name=op.f(f"fk_unsubscription_{table}_id"), ondelete="CASCADE"
            )
            for table in ("account", "event")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_unsubscription")),
        sa.UniqueConstraint("account_id", "event_id", name=op.f("uq_unsubscription_account_id_event_id")),
        sqlite_autoincrement=True,
    )
    for column in ("account_id", "event_id"):
        op.create_index(op.f(f"ix_unsubscription_{column}"), "unsubscription", [column])

    op.add_column("mail", sa.Column("trouble", sa.Enum(*TROUBLES, name="mailtrouble", native_enum=False, length=32)))
    op.add_column("mail", sa.Column("tries", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("mail", sa.Column("offers_place", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE mail SET offers_place = true WHERE subject LIKE '%: A place is free for you'")

    op.add_column("event", sa.Column("reply_to", sa.Text(), nullable=False, server_default=""))
    op.add_column("event", sa.Column("calendar_sequence", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("event", sa.Column("calendar_changed_at", sa.DateTime()))
    # Any of them may have changed since someone took its file.
    event = sa.table("event", sa.column("calendar_sequence"), sa.column("calendar_changed_at", sa.DateTime))
    op.execute(event.update().values(calendar_sequence=1, calendar_changed_at=datetime.now(UTC).replace(tzinfo=None)))
