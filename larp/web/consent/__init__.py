"""Pages for the agreement, limits, flags, reports and the safety desk."""
