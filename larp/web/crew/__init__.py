"""Pages for planning shifts, volunteering, and the run sheet."""
