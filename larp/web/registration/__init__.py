"""Signing up, the form, tickets, places and payments."""
