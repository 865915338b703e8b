"""Roles, ties and casts."""
