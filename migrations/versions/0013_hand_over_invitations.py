"""Close single events to an unproven address, end single sign-ins, and keep staff invitations"""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

IMPORTED_UNDER_A_PASSWORD = """
    SELECT DISTINCT account.id, registration.event_id FROM account
    JOIN registration ON registration.account_id = account.id
    JOIN imported_person ON imported_person.registration_id = registration.id AND imported_person.added
    WHERE account.holds_imported_answers AND account.proven_at IS NULL AND account.password_hash IS NOT NULL
    ORDER BY registration.event_id
"""


def upgrade() -> None:
    op.add_column("account", sa.Column("closed_event_ids", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("account", sa.Column("ended_sign_ins", sa.JSON(), nullable=False, server_default="{}"))
    closed = defaultdict(list)
    for account_id, event_id in op.get_bind().execute(sa.text(IMPORTED_UNDER_A_PASSWORD)).all():
        closed[account_id].append(event_id)
    accounts = sa.table("account", sa.column("id"), sa.column("closed_event_ids", sa.JSON))
    for account_id, event_ids in closed.items():
        op.get_bind().execute(accounts.update().where(accounts.c.id == account_id).values(closed_event_ids=event_ids))
    with op.batch_alter_table("account") as batch:
        batch.drop_column("holds_imported_answers")

    owners = {"campaign_id": "campaign", "event_id": "event", "invited_by_id": "account"}
    op.create_table(
        "staff_invitation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=True),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("invitee", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("invited_by_id", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *(
            sa.ForeignKeyConstraint([key], [f"{table}.id"], name=op.f(f"fk_staff_invitation_{key}"), ondelete="CASCADE")
            for key, table in owners.items()
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_staff_invitation")),
        sa.UniqueConstraint("digest", name=op.f("uq_staff_invitation_digest")),
        sqlite_autoincrement=True,
    )
    for key in owners:
        op.create_index(op.f(f"ix_staff_invitation_{key}"), "staff_invitation", [key])
