"""A gettext catalogue for each language, and the tools that keep them in step with the source."""
