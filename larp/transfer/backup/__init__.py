"""Backups: the whole installation in one file, which restores on either database."""
