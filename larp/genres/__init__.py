"""A group's own Genres: writing, publishing, and moving a campaign to one."""
