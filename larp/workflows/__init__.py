"""Acts that span features. Each is the only way to do its act."""
