"""Keep organisers' translations of their own texts"""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.create_table(
        "translation",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=True),
        sa.Column("club_id", sa.Integer(), nullable=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("texts", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_translation_club_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_translation_event_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_translation")),
        sa.UniqueConstraint("club_id", "language", name=op.f("uq_translation_club_id_language")),
        sa.UniqueConstraint("event_id", "language", name=op.f("uq_translation_event_id_language")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_translation_club_id", "translation", ["club_id"])
    op.create_index("ix_translation_event_id", "translation", ["event_id"])
