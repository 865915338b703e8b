"""The last id that each table gave out. It can be above every row's, and is kept so that no id is given twice."""

import sqlalchemy as sa


def last_ids(connection: sa.Connection) -> dict[str, int]:
    """Return the last id that each table gave out, by the table's name."""
    if connection.dialect.name == "postgresql":
        query = (
            "SELECT table_name, pg_sequence_last_value(pg_get_serial_sequence(quote_ident(table_name), 'id'))"
            " FROM information_schema.columns WHERE table_schema = current_schema() AND column_name = 'id'"
        )
    elif connection.scalar(sa.text("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")):
        query = "SELECT name, seq FROM sqlite_sequence"
    else:
        return {}
    return {table: last for table, last in connection.execute(sa.text(query)) if last}


def continue_after(connection: sa.Connection, table: str, last_id: int) -> None:
    """Have the table's next id be above ``last_id``, and above any that it has given."""
    values = {"table": table, "last": last_id}
    if connection.dialect.name == "postgresql":
        statement = (
            "SELECT setval(counter, greatest(:last, pg_sequence_last_value(counter)))"
            " FROM pg_get_serial_sequence(quote_ident(:table), 'id') AS counter"
        )
        connection.execute(sa.text(statement), values)
    elif not connection.execute(
        sa.text("UPDATE sqlite_sequence SET seq = max(seq, :last) WHERE name = :table"), values
    ).rowcount:
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
