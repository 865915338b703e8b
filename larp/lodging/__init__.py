"""Rooms and tents, and who sleeps where."""
