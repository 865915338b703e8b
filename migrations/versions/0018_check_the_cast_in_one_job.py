"""Check the cast and the beds in one job, and remember what a recast was last proposed for"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("publication", sa.Column("checked_inputs", sa.Text(), nullable=True))
    op.execute("UPDATE job SET task = 'cast.inspect' WHERE task = 'beds.inspect'")
