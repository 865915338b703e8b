"""Keep the language and the words in which an agreement was accepted"""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.add_column("acceptance", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
    op.add_column("acceptance", sa.Column("words", sa.JSON(none_as_null=True), nullable=True))
