"""The Morra engine."""
