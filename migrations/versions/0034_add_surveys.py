"""Add surveys, and letters as a condition for an event's award"""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    _create(
        "survey",
        ["event"],
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("introduction", sa.Text(), nullable=False),
        sa.Column("anonymous", sa.Boolean(), nullable=False),
        sa.Column("remind_after_days", sa.Integer()),
        sa.Column("sent_at", sa.DateTime()),
        sa.Column("closed_at", sa.DateTime()),
        sa.Column("pool", sa.JSON(none_as_null=True)),
        sa.Column("pooled", sa.Integer(), nullable=False),
    )
    _create(
        "survey_recipient",
        ["survey", "registration"],
        sa.Column("had_cancelled", sa.Boolean(), nullable=False),
        sa.Column("reminded_at", sa.DateTime()),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("survey_id", "registration_id", name=op.f("uq_survey_recipient_survey_id_registration_id")),
    )
    _create("sealed_answers", ["survey"], sa.Column("content", sa.Text(), nullable=False), one_each=True)
    for table in ("section", "question"):
        with op.batch_alter_table(table) as batch:
            batch.add_column(sa.Column("survey_id", sa.Integer()))
            batch.create_foreign_key(op.f(f"fk_{table}_survey_id"), "survey", ["survey_id"], ["id"], ondelete="CASCADE")
            batch.create_index(op.f(f"ix_{table}_survey_id"), ["survey_id"])
    op.add_column("closing", sa.Column("needs_recap", sa.Boolean(), nullable=False, server_default=sa.false()))


def _create(table: str, owners: list[str], *columns: sa.schema.SchemaItem, one_each: bool = False) -> None:
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(f"{owner}_id", sa.Integer(), nullable=False) for owner in owners),
        *columns,
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *(
            sa.ForeignKeyConstraint(
                [f"{owner}_id"], [f"{owner}.id"], name=op.f(f"fk_{table}_{owner}_id"), ondelete="CASCADE"
            )
            for owner in owners
        ),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
        sqlite_autoincrement=True,
    )
    for owner in owners:
        op.create_index(op.f(f"ix_{table}_{owner}_id"), table, [f"{owner}_id"], unique=one_each)
