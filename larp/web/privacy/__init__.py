"""Downloading and erasing one's data, and how long answers are kept."""
