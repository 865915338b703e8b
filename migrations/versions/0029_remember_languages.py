"""Give accounts, events and mail a language"""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column("account", sa.Column("language", sa.Text(), nullable=True))
    op.add_column("account", sa.Column("browser_language", sa.Text(), nullable=True))
    op.add_column("event", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
    op.add_column("mail", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
