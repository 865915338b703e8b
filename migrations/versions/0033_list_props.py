"""List an event's props"""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"


def upgrade() -> None:
    op.create_table(
        "prop",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("bringer_id", sa.Integer(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.Column("character_ids", sa.JSON(), nullable=False),
        sa.Column("scene_ids", sa.JSON(), nullable=False),
        sa.Column("public_name", sa.Text(), nullable=False),
        sa.Column("in_envelopes", sa.Boolean(), nullable=False),
        sa.Column("has_label", sa.Boolean(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=True),
        sa.Column("packed", sa.Boolean(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["bringer_id"], ["account.id"], name=op.f("fk_prop_bringer_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_prop_event_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["page_id"], ["story_page.id"], name=op.f("fk_prop_page_id"), ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_prop")),
        sa.UniqueConstraint("token", "event_id", name=op.f("uq_prop_token_event_id")),
        sqlite_autoincrement=True,
    )
    for column in ("bringer_id", "event_id", "page_id"):
        op.create_index(op.f(f"ix_prop_{column}"), "prop", [column], unique=False)
