"""Give a Call Sheet its act's three scenes, and a roll its Backlash and its Conflict Scope"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    stage = sa.Enum("setup", "conflict", "resolution", "over", name="actstage", native_enum=False, length=32)
    op.add_column("call_sheet", sa.Column("position", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("call_sheet", sa.Column("stage", stage, nullable=False, server_default="resolution"))
    op.add_column("call_sheet", sa.Column("setup", sa.Text(), nullable=False, server_default=""))
    op.add_column("call_sheet", sa.Column("conflict", sa.Text(), nullable=False, server_default=""))
    op.add_column("roll", sa.Column("failure_factor", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("roll", sa.Column("scope", sa.Text(), nullable=False, server_default=""))
