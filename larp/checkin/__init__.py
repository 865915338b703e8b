"""Scans, and who is on site."""
