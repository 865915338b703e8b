"""A running campaign's characters, in from a sheet and out again."""
