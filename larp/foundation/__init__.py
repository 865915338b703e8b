"""What every feature stands on: settings, the database, the outbox, mail, the audit log and the clock."""
