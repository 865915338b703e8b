"""Let an event turn optional features on"""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("event", sa.Column("features", sa.JSON(), nullable=False, server_default="[]"))
