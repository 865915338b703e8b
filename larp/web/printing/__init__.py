"""Printing: packets, badges, cards and lists."""
