"""Give events and the club a website"""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "website",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=True),
        sa.Column("club_id", sa.Integer(), nullable=True),
        sa.Column("tagline", sa.Text(), nullable=False),
        sa.Column("pitch", sa.Text(), nullable=False),
        sa.Column("accent", sa.Text(), nullable=False),
        sa.Column("cover", sa.Text(), nullable=False),
        sa.Column("logo", sa.Text(), nullable=False),
        sa.Column(
            "focus", sa.Enum("top", "middle", "bottom", name="focus", native_enum=False, length=32), nullable=False
        ),
        sa.Column("shows_factions", sa.Boolean(), nullable=False),
        sa.Column("shows_teasers", sa.Boolean(), nullable=False),
        sa.Column("names_safety_team", sa.Boolean(), nullable=False),
        sa.Column("safety_note", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_website_club_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_website_event_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_website")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_website_club_id", "website", ["club_id"], unique=True)
    op.create_index("ix_website_event_id", "website", ["event_id"], unique=True)

    op.create_table(
        "picture",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("website_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("small", sa.LargeBinary(), nullable=False),
        sa.Column("large", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["website_id"], ["website.id"], name=op.f("fk_picture_website_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_picture")),
        sa.UniqueConstraint("website_id", "key", name=op.f("uq_picture_website_id_key")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_picture_website_id", "picture", ["website_id"], unique=False)

    op.create_table(
        "public_page",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("website_id", sa.Integer(), nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["website_id"], ["website.id"], name=op.f("fk_public_page_website_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_public_page")),
        sa.UniqueConstraint("website_id", "slug", name=op.f("uq_public_page_website_id_slug")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_public_page_website_id", "public_page", ["website_id"], unique=False)
