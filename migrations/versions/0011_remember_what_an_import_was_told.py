"""Remember what an import was told, and all that undoing it takes back"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("sheet_import", sa.Column("answers", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("sheet_import", sa.Column("side_effects", sa.JSON(none_as_null=True), nullable=True))
