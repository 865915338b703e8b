"""The public pages of an event and of the club: their words, colour, pages and pictures."""
