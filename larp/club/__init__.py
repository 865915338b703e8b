"""The club that runs this installation, and its owners."""
