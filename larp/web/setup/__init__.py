"""Setting up campaigns and events."""
