"""Drop the stamps that told each process which tables had changed"""

from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.drop_table("table_stamp")
