"""Packets, badges and lists."""
