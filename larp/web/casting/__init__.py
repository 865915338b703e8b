"""Roles, the casting board, and what players see of casting."""
