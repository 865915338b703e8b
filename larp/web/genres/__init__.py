"""The Genre builder."""
