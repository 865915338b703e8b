"""Give roles a need, a writer, a status and fields, and let one side of a tie be unaware of it"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    need = sa.Enum("essential", "wanted", "optional", name="need", native_enum=False, length=32)
    op.add_column("role", sa.Column("need", need, nullable=False, server_default="optional"))
    op.add_column("role", sa.Column("writer", sa.Text(), nullable=False, server_default=""))
    op.add_column("role", sa.Column("status", sa.Text(), nullable=False, server_default=""))
    op.add_column("role", sa.Column("fields", sa.JSON(none_as_null=True), nullable=False, server_default="{}"))
    op.execute("UPDATE role SET need = 'wanted' WHERE character_id IS NOT NULL")

    op.add_column("tie", sa.Column("own_unaware", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("tie", sa.Column("other_unaware", sa.Boolean(), nullable=False, server_default=sa.false()))

    op.create_table(
        "role_field",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("for_player", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_role_field_event_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_role_field")),
        sa.UniqueConstraint("event_id", "title", name=op.f("uq_role_field_event_id_title")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_role_field_event_id"), "role_field", ["event_id"])
