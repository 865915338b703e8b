"""Pages for writing the story, reading it, and talking about it."""
