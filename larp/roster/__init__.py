"""Everyone at an event, as each staff role may see them: lists, their history, and letters to them."""
