"""The dashboard, the roster, and what is done from it."""
