"""Work out which packets to reprint, and keep no list of them"""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.drop_column("publication", "reprints")
