"""At the table: rolls, Call Sheets, and what play leaves in a ledger."""
