"""Keep payments without the person, store the currency's exponent, and tell an old price from a person's own"""

import sqlalchemy as sa
from alembic import op
from babel.numbers import get_currency_precision

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _store_exponents()
    _free_payments()
    _mark_old_prices()
    _join_options_asked_afresh()
    op.execute("UPDATE event SET deadline = ends_at WHERE deadline > ends_at")


def _store_exponents() -> None:
    op.alter_column("terms", "currency", new_column_name="currency_code")
    op.add_column("terms", sa.Column("currency_exponent", sa.Integer(), nullable=False, server_default="2"))
    # Until here, amounts were read and shown by the installed Babel's figure, so that is what they mean.
    for code in op.get_bind().scalars(sa.text("SELECT DISTINCT currency_code FROM terms")).all():
        update = sa.text("UPDATE terms SET currency_exponent = :exponent WHERE currency_code = :code")
        op.execute(update.bindparams(exponent=get_currency_precision(code), code=code))


def _free_payments() -> None:
    op.create_table(
        "erased_payer",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("due", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_erased_payer_event_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erased_payer")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_erased_payer_event_id", "erased_payer", ["event_id"])
    for column in ("event_id", "erased_payer_id", "reverses_id"):
        op.add_column("payment", sa.Column(column, sa.Integer()))
    op.execute("UPDATE payment SET event_id = (SELECT event_id FROM registration WHERE id = payment.registration_id)")
    # A handover wrote its two sides one after the other.
    op.execute("""
        UPDATE payment SET key = 'handover:' || CAST(CASE WHEN amount < 0 THEN id ELSE id - 1 END AS TEXT)
        WHERE key IS NULL AND EXISTS (
            SELECT 1 FROM payment AS given
            JOIN payment AS taken ON taken.id = given.id + 1 AND taken.amount = -given.amount
            JOIN passed_ticket ON giver_id = given.registration_id AND taker_id = taken.registration_id
            WHERE given.amount < 0 AND payment.id IN (given.id, taken.id)
        )
    """)
    with op.batch_alter_table("payment") as table:
        table.alter_column("event_id", nullable=False)
        table.alter_column("registration_id", nullable=True)
        table.drop_constraint("fk_payment_registration_id", type_="foreignkey")
        for column, parent, on_delete in (
            ("event_id", "event", "CASCADE"),
            ("registration_id", "registration", "SET NULL"),
            ("erased_payer_id", "erased_payer", "SET NULL"),
            ("reverses_id", "payment", "CASCADE"),
        ):
            table.create_foreign_key(f"fk_payment_{column}", parent, [column], ["id"], ondelete=on_delete)
            if column != "registration_id":
                table.create_index(f"ix_payment_{column}", [column], unique=column == "reverses_id")


def _mark_old_prices() -> None:
    """A price is the person's own if the log shows an organiser setting it, for them or their ticket's giver."""
    op.add_column("registration", sa.Column("price_is_old", sa.Boolean(), nullable=False, server_default=sa.false()))
    connection = op.get_bind()
    logged = sa.text("""
        SELECT registration.id, detail FROM audit_entry
        JOIN registration ON registration.event_id = audit_entry.event_id AND account_id = subject_id
        WHERE action = 'payment.price-set' ORDER BY audit_entry.id
    """).columns(detail=sa.JSON)
    agreed = {person: detail.get("amount") for person, detail in connection.execute(logged)}
    for giver, taker in connection.execute(sa.text("SELECT giver_id, taker_id FROM passed_ticket ORDER BY id")).all():
        agreed.setdefault(taker, agreed.get(giver))
    for person, price in connection.execute(sa.text("SELECT id, price FROM registration WHERE price >= 0")).all():
        if agreed.get(person) != price:
            op.execute(sa.text("UPDATE registration SET price_is_old = TRUE WHERE id = :id").bindparams(id=person))


def _join_options_asked_afresh() -> None:
    """Where a priced question was asked as a new one, its like-named options become one, charged and counted once."""
    connection = op.get_bind()
    replaced = sa.text("""
        SELECT old.detail AS old, old.created_at AS removed, new.detail AS new, new.created_at AS added
        FROM audit_entry AS old JOIN audit_entry AS new ON new.id = old.id + 1 AND new.event_id = old.event_id
        WHERE old.action = 'form.question-removed' AND new.action = 'form.question-added' ORDER BY old.id
    """).columns(old=sa.JSON, removed=sa.DateTime, new=sa.JSON, added=sa.DateTime)
    options = sa.text("""
        SELECT label, question_option.id FROM question_option JOIN question ON question.id = question_id
        WHERE question_id = :id AND kind = 'extras'
    """)
    both = sa.text("""
        DELETE FROM pick WHERE option_id = :old AND answer_id IN (
            SELECT earlier.id FROM answer AS earlier
            JOIN answer AS later ON later.registration_id = earlier.registration_id
            JOIN pick AS again ON again.answer_id = later.id AND again.option_id = :new
        )
    """)
    for old, removed, new, added in connection.execute(replaced).all():
        if (added - removed).total_seconds() > 2:
            continue
        before, after = (dict(connection.execute(options, {"id": each["question_id"]}).all()) for each in (old, new))
        for label in before.keys() & after.keys():
            ids = {"old": before[label], "new": after[label]}
            connection.execute(both, ids)
            connection.execute(sa.text("UPDATE pick SET option_id = :new WHERE option_id = :old"), ids)
