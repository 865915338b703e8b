"""Creating, cloning, editing, closing and deleting an event, with all that each means for other features."""
