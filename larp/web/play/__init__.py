"""The pages for playing, on a phone."""
