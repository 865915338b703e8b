"""Give the site an owner and a club"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("account", sa.Column("owns_site", sa.Boolean(), nullable=False, server_default=sa.false()))
    # Only the first: an owner can download everyone's answers, which the others were never trusted with.
    op.execute("UPDATE account SET owns_site = true WHERE id = (SELECT min(id) FROM account WHERE may_start_campaigns)")
    op.create_table(
        "club",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("contact", sa.Text(), nullable=False),
        sa.Column("backup_left_at", sa.DateTime(), nullable=True),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club")),
        sqlite_autoincrement=True,
    )
