"""Shifts, crew parts and meals, each person's schedule, and the run sheet."""
