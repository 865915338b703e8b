"""Let reporters choose their readers, mark late flags, and record whom each notice names"""

import re

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

SEVERAL_NAMES = re.compile(r"[,;/&+]| and | or ")


def upgrade() -> None:
    op.add_column("flag", sa.Column("late", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("safety_case", sa.Column("chosen_only", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("safety_case", sa.Column("mentions", sa.JSON(none_as_null=True), nullable=False, server_default="{}"))
    op.create_table(
        "reader_choice",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("case_id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("chosen", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_reader_choice_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["case_id"], ["safety_case.id"], name=op.f("fk_reader_choice_case_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reader_choice")),
        sa.UniqueConstraint("case_id", "account_id", name=op.f("uq_reader_choice_case_id_account_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_reader_choice_account_id"), "reader_choice", ["account_id"])
    op.create_index(op.f("ix_reader_choice_case_id"), "reader_choice", ["case_id"])
    _record_mentions(op.get_bind())
    _reopen_half_matched_flags(op.get_bind())


def _record_mentions(connection: sa.Connection) -> None:
    cases = sa.table("safety_case", sa.column("id"), sa.column("mentions", sa.JSON))
    notices = "SELECT id, event_id, text FROM safety_case WHERE kind IN ('notice', 'refused-move')"
    people = sa.text("SELECT account_id, name FROM registration WHERE event_id = :event AND name != ''")
    notes = sa.text("SELECT text FROM case_note WHERE case_id = :case AND text LIKE '% moves.'")
    for case_id, event_id, text in connection.execute(sa.text(notices)).all():
        written = " ".join([text, *connection.scalars(notes, {"case": case_id})])
        named = {str(each): name for each, name in connection.execute(people, {"event": event_id}) if name in written}
        connection.execute(cases.update().where(cases.c.id == case_id).values(mentions=named))


def _reopen_half_matched_flags(connection: sa.Connection) -> None:
    """A line of several names, of which the team matched one, goes back to the desk for the others."""
    matched_once = """
        SELECT id, name FROM flag
        WHERE (SELECT count(*) FROM flag_match WHERE flag_id = flag.id AND basis = 'by-team') = 1
    """
    for flag_id, name in connection.execute(sa.text(matched_once)).all():
        if SEVERAL_NAMES.search(name):
            connection.execute(sa.text("UPDATE flag SET seen_at = NULL WHERE id = :id"), {"id": flag_id})
