"""Keep a written role as it was before its player changed it"""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.add_column("character", sa.Column("replaced", sa.JSON(none_as_null=True), nullable=True))
