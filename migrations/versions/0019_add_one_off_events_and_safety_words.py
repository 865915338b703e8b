"""Mark the campaign of a one-off event, and let an event have its own safety words"""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("campaign", sa.Column("one_off", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("event", sa.Column("safety_words", sa.JSON(none_as_null=True), nullable=True))
