"""The list of props, and where a prop's label leads."""
