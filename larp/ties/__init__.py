"""Ties between characters. Casting and the story read ``models``; ``tie_writing`` is above both, and uses them."""
