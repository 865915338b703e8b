"""Keep one open proposal, and the quotas that a move changed"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("draft", sa.Column("spent", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("draft_step", sa.Column("quotas", sa.JSON(none_as_null=True), nullable=False, server_default="{}"))
    # A proposal that is no longer one, and was never edited, was published.
    op.execute("UPDATE draft SET spent = TRUE WHERE name = 'Proposed recast' AND NOT proposal AND version = 0")
    # These proofs took no account of which roles the story needs, or of what players want.
    op.execute("UPDATE draft SET proven = FALSE, bound = NULL")
