"""Hold added content for a caster, and keep released story when limits are erased"""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

OWNERS = {"role_id": "role", "tie_id": "tie", "page_id": "story_page", "scene_id": "scene"}
CAST_WITHOUT_LIMITS = """
    SELECT placement.registration_id, placement.character_id, role.faction FROM placement
    JOIN role ON role.id = placement.role_id
    WHERE placement.event_id = :event AND placement.registration_id NOT IN (SELECT registration_id FROM calibration)
"""


def upgrade() -> None:
    op.create_table(
        "content_request",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        *(sa.Column(key, sa.Integer(), nullable=True) for key in OWNERS),
        sa.Column("details", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *(
            sa.ForeignKeyConstraint([key], [f"{table}.id"], name=op.f(f"fk_content_request_{key}"), ondelete="CASCADE")
            for key, table in (OWNERS | {"event_id": "event"}).items()
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_content_request")),
        sqlite_autoincrement=True,
    )
    for key in (*OWNERS, "event_id"):
        op.create_index(op.f(f"ix_content_request_{key}"), "content_request", [key], unique=key in OWNERS)
    kept = op.create_table(
        "kept_story",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("registration_id", sa.Integer(), nullable=False),
        sa.Column("pieces", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["registration_id"], ["registration.id"], name=op.f("fk_kept_story_registration_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_kept_story")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_kept_story_registration_id"), "kept_story", ["registration_id"], unique=True)
    _give_story_back(op.get_bind(), kept)


def _give_story_back(connection: sa.Connection, kept: sa.Table) -> None:
    """Where limits are erased already, players see again what was released to their own character or faction."""
    log = sa.table("audit_entry", sa.column("event_id"), sa.column("action"), sa.column("detail", sa.JSON))
    expired = connection.execute(sa.select(log.c.event_id, log.c.detail).filter_by(action="event.answers-expired"))
    for event_id in {event_id for event_id, detail in expired if detail.get("kind") == "calibration"}:
        pieces = [piece for table in ("story_page", "tie", "scene") for piece in _released(connection, table, event_id)]
        for player, character, faction in connection.execute(sa.text(CAST_WITHOUT_LIMITS), {"event": event_id}).all():
            if theirs := {key: content for key, content, readers in pieces if readers & {character, faction}}:
                now = datetime.now(UTC).replace(tzinfo=None)
                connection.execute(kept.insert().values(registration_id=player, pieces=theirs, created_at=now))


def _released(connection: sa.Connection, name: str, event_id: int) -> list[tuple[str, Any, set[Any]]]:
    """Each released piece that has content, with the characters or the faction that it is for."""
    table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    found = []
    for row in connection.execute(table.select().filter_by(event_id=event_id, released=True)).mappings():
        readers = [row["character_id"], row["other_character_id"]] if name == "tie" else row["character_ids"]
        if row["content"]:
            found.append((f"{name}:{row['id']}", row["content"], {*readers, row.get("faction") or None}))
    return found
