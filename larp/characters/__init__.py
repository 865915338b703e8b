"""Sheets, the ledger and spends."""
