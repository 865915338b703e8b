"""Encrypt second factors for backups"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("second_factor", sa.Column("encrypted_secret", sa.Text(), nullable=False, server_default=""))
