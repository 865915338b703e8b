"""Remember imports of characters"""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "character_import",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("actor_id", sa.Integer(), nullable=True),
        sa.Column("signups_id", sa.Integer(), nullable=True),
        sa.Column("file_name", sa.Text(), nullable=False),
        sa.Column("answers", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("effects", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("undone_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["actor_id"], ["account.id"], name=op.f("fk_character_import_actor_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["event_id"], ["event.id"], name=op.f("fk_character_import_event_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["signups_id"], ["sheet_import.id"], name=op.f("fk_character_import_signups_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_character_import")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("character_import", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_character_import_actor_id"), ["actor_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_import_event_id"), ["event_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_character_import_signups_id"), ["signups_id"], unique=False)
