"""Mark the ties that an import of roles made"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tie", sa.Column("imported", sa.Boolean(), nullable=False, server_default=sa.false()))
