"""The character builder, the review of what it sends, and the rules reference."""
