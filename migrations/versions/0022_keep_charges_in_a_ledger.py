"""Keep charges in a ledger, give payments a day and a method, and add instalments, discounts and fees"""

from datetime import UTC
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    _create_tables()
    _add_columns()
    _post_charges()
    _date_payments()
    with op.batch_alter_table("erased_payer") as table:
        table.drop_column("due")
        _refer(table, "erased_payer", "ticket_type")
    with op.batch_alter_table("registration") as table:
        _refer(table, "registration", "discount_code")
    with op.batch_alter_table("payment") as table:
        table.alter_column("paid_on", nullable=False)
        table.create_unique_constraint("uq_payment_event_id_outside_key", ["event_id", "outside_key"])


def _create_tables() -> None:
    _create(
        "charge",
        {"event": "CASCADE", "registration": "CASCADE", "erased_payer": "CASCADE", "ticket_type": "SET NULL"},
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("registration_id", sa.Integer()),
        sa.Column("erased_payer_id", sa.Integer()),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("ticket_type_id", sa.Integer()),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
    )
    _create(
        "discount_code",
        {"event": "CASCADE", "ticket_type": "CASCADE"},
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("most_uses", sa.Integer()),
        sa.Column("last_day", sa.Date()),
        sa.Column("ticket_type_id", sa.Integer()),
        sa.UniqueConstraint("event_id", "code", name=op.f("uq_discount_code_event_id_code")),
    )
    _create(
        "lapse_warning",
        {"registration": "CASCADE", "mail": "CASCADE"},
        sa.Column("registration_id", sa.Integer(), nullable=False),
        sa.Column("mail_id", sa.Integer(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("sent_at", sa.DateTime()),
        unique="registration",
    )


def _create(name: str, parents: dict[str, str], *columns: sa.schema.SchemaItem, unique: str = "") -> None:
    keys = (
        sa.ForeignKeyConstraint([f"{parent}_id"], [f"{parent}.id"], op.f(f"fk_{name}_{parent}_id"), ondelete=on_delete)
        for parent, on_delete in parents.items()
    )
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        *columns,
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *keys,
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{name}")),
        sqlite_autoincrement=True,
    )
    for parent in parents:
        op.create_index(f"ix_{name}_{parent}_id", name, [f"{parent}_id"], unique=parent == unique)


def _refer(table: BatchOperations, name: str, parent: str) -> None:
    table.create_foreign_key(f"fk_{name}_{parent}_id", parent, [f"{parent}_id"], ["id"], ondelete="SET NULL")
    table.create_index(f"ix_{name}_{parent}_id", [f"{parent}_id"])


def _add_columns() -> None:
    for table, name, kind, default in (
        ("terms", "instalments", sa.JSON(), "[]"),
        ("terms", "rest_due_on", sa.Date(), None),
        ("terms", "days_to_pay", sa.Integer(), "0"),
        ("terms", "lapse_after_days", sa.Integer(), "0"),
        ("terms", "cancellation_fees", sa.JSON(), "[]"),
        ("ticket_type", "later_prices", sa.JSON(), "[]"),
        ("registration", "price_reason", sa.Text(), ""),
        ("registration", "discount_code_id", sa.Integer(), None),
        ("registration", "sponsorship", sa.Integer(), "0"),
        ("registration", "agreed_fees", sa.JSON(), None),
        ("registration", "cancellation_fee", sa.Integer(), "0"),
        ("registration", "pay_by", sa.Date(), None),
        ("erased_payer", "ticket_type_id", sa.Integer(), None),
        ("erased_payer", "cancellation_fee", sa.Integer(), "0"),
        ("payment", "paid_on", sa.Date(), None),
        ("payment", "method", sa.String(32), "other"),
        ("payment", "outside_key", sa.Text(), None),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))
    op.add_column("terms", sa.Column("sponsoring", sa.Boolean(), nullable=False, server_default=sa.false()))


def _post_charges() -> None:
    op.execute("""
        INSERT INTO charge (event_id, registration_id, kind, ticket_type_id, label, amount, created_at)
        SELECT person.event_id, person.id, 'ticket', ticket.id, '', COALESCE(person.price, ticket.price),
            COALESCE(confirmed_at, person.created_at)
        FROM registration AS person JOIN ticket_type AS ticket ON ticket.id = ticket_type_id
        WHERE status = 'confirmed' AND COALESCE(person.price, ticket.price) <> 0 ORDER BY person.id
    """)
    op.execute("""
        INSERT INTO charge (event_id, registration_id, kind, label, amount, created_at)
        SELECT event_id, person.id, 'extra', label, pick.price, COALESCE(confirmed_at, person.created_at)
        FROM pick JOIN answer ON answer.id = answer_id JOIN registration AS person ON person.id = registration_id
        WHERE status = 'confirmed' AND pick.price <> 0 ORDER BY pick.id
    """)
    op.execute("""
        INSERT INTO charge (event_id, erased_payer_id, kind, label, amount, created_at)
        SELECT event_id, id, 'ticket', '', due, created_at FROM erased_payer WHERE due <> 0 ORDER BY id
    """)


def _date_payments() -> None:
    """A payment's day is that on which it was recorded. Its method is unknown, unless it went with a ticket."""
    connection = op.get_bind()
    recorded = sa.text("""
        SELECT payment.id, COALESCE(undone.created_at, payment.created_at) AS at, time_zone FROM payment
        JOIN event ON event.id = payment.event_id LEFT JOIN payment AS undone ON undone.id = payment.reverses_id
    """).columns(at=sa.DateTime)
    days = [
        {"id": payment, "day": at.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)).date()}
        for payment, at, zone in connection.execute(recorded)
    ]
    if days:
        dated = sa.text("UPDATE payment SET paid_on = :day WHERE id = :id")
        connection.execute(dated.bindparams(sa.bindparam("day", type_=sa.Date)), days)
    op.execute("""
        UPDATE payment SET method = 'handover'
        WHERE key LIKE 'handover%' OR reverses_id IN (SELECT id FROM payment WHERE key LIKE 'handover%')
    """)
