"""Data in and out: spreadsheets, imports, exports and backups."""
