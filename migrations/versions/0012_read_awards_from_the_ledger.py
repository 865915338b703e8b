"""Read an event's awards from the ledger, and note which page saved a draft"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("sheet_draft", sa.Column("saved_from", sa.Text(), nullable=False, server_default=""))
    # An exception is kept only until it is given.
    closing = sa.table("closing", sa.column("id"), sa.column("exceptions", sa.JSON), sa.column("awarded", sa.JSON))
    for row in op.get_bind().execute(sa.select(closing)).all():
        waiting = {key: amount for key, amount in row.exceptions.items() if key not in row.awarded}
        op.get_bind().execute(closing.update().where(closing.c.id == row.id).values(exceptions=waiting))
    op.drop_column("closing", "awarded")
