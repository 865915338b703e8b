"""Play a game in several runs"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.create_table(
        "role_import",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("changes", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_role_import_event_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_role_import")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_role_import_event_id"), "role_import", ["event_id"], unique=True)

    op.create_table(
        "twin",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Integer(), nullable=False),
        sa.Column("shared", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_twin_event_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_twin")),
        sa.UniqueConstraint("kind", "row_id", name=op.f("uq_twin_kind_row_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_twin_event_id"), "twin", ["event_id"], unique=False)

    op.create_table(
        "run_ranking",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("registration_id", sa.Integer(), nullable=False),
        sa.Column("run_ids", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["registration_id"], ["registration.id"], name=op.f("fk_run_ranking_registration_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_run_ranking")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_run_ranking_registration_id"), "run_ranking", ["registration_id"], unique=True)

    op.add_column("answer", sa.Column("seen", sa.Boolean(), server_default=sa.false(), nullable=False))

    op.add_column("event", sa.Column("series", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_event_series"), "event", ["series"], unique=False)
