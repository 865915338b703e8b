"""Work out who is on site from arrivals and departures, and know old copies of packets and badges"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

BLANK_COLUMNS = "phone, offline, reasons, reprint, came_back, undone, refusal"
BLANKS = "'', FALSE, '[]', FALSE, FALSE, FALSE, ''"


def upgrade() -> None:
    movement = sa.Enum("arrived", "left", name="movement", native_enum=False, length=32)
    with op.batch_alter_table("door_act") as table:
        table.add_column(sa.Column("account_id", sa.Integer()))
        table.add_column(sa.Column("movement", movement))
        table.add_column(sa.Column("claimed_at", sa.DateTime()))
        table.create_foreign_key("fk_door_act_account_id", "account", ["account_id"], ["id"], ondelete="CASCADE")
        table.create_index("ix_door_act_account_id", ["account_id"])
    _read_acts_as_movements()
    _add_missing_acts()
    op.drop_table("staff_presence")
    with op.batch_alter_table("admission") as table:
        table.drop_column("on_site")

    op.add_column("code", sa.Column("outdated", sa.Boolean(), nullable=False, server_default=sa.false()))
    parents = {"event_id": "event", "run_id": "print_run", "registration_id": "registration"}
    op.create_table(
        "badge_copy",
        sa.Column("id", sa.Integer(), nullable=False),
        *(sa.Column(column, sa.Integer(), nullable=False) for column in parents),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *(
            sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=f"fk_badge_copy_{column}", ondelete="CASCADE")
            for column, parent in parents.items()
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_badge_copy")),
        sqlite_autoincrement=True,
    )
    for column in parents:
        op.create_index(f"ix_badge_copy_{column}", "badge_copy", [column])


def _read_acts_as_movements() -> None:
    op.execute(
        "UPDATE door_act SET account_id = (SELECT account_id FROM registration WHERE id = door_act.registration_id)"
    )
    # A phone queued a scan only when it had let the person in.
    op.execute("""
        UPDATE door_act SET movement = 'arrived', brought_in = brought_in OR offline
        WHERE kind = 'scan' AND (result IN ('admitted', 'already-in') OR (offline AND result IS NOT NULL))
            AND registration_id IN (SELECT registration_id FROM admission)
    """)
    # The undo of a return left the scan of the packet after it standing.
    op.execute("""
        UPDATE door_act SET undone = TRUE WHERE movement = 'arrived' AND EXISTS (
            SELECT 1 FROM door_act AS mistake
            WHERE mistake.registration_id = door_act.registration_id AND mistake.came_back AND mistake.undone
                AND mistake.id < door_act.id AND door_act.id < (
                    SELECT min(undoing.id) FROM door_act AS undoing
                    WHERE undoing.registration_id = mistake.registration_id AND undoing.id > mistake.id
                        AND undoing.kind = 'undo' AND undoing.trouble IS NULL
                )
        )
    """)
    op.execute("UPDATE door_act SET movement = 'left' WHERE kind = 'check-out' AND account_id IS NOT NULL")


def _add_missing_acts() -> None:
    """Check-ins from a list had no act, and a staff mark's did not say whom it was about."""
    columns = "event_id, account_id, registration_id, nonce, kind, movement, result, brought_in, happened_at"
    columns += f", created_at, {BLANK_COLUMNS}"
    op.execute(f"""
        INSERT INTO door_act ({columns})
        SELECT admission.event_id, account_id, registration_id, 'admission ' || CAST(admission.id AS TEXT),
            'scan', 'arrived', 'admitted', TRUE, admission.created_at, admission.created_at, {BLANKS}
        FROM admission JOIN registration ON registration.id = registration_id
        WHERE NOT EXISTS (
            SELECT 1 FROM door_act WHERE door_act.registration_id = registration.id
                AND result = 'admitted' AND NOT undone AND NOT came_back
        ) AND NOT EXISTS (
            SELECT 1 FROM door_act WHERE door_act.registration_id = registration.id
                AND movement = 'arrived' AND NOT undone AND happened_at <= admission.created_at
        )
    """)
    op.execute(f"""
        INSERT INTO door_act ({columns})
        SELECT event_id, account_id, NULL, 'staff ' || CAST(id AS TEXT),
            'staff-in', 'arrived', NULL, FALSE, created_at, created_at, {BLANKS}
        FROM staff_presence
    """)
