"""Forms, places, payments and codes."""
