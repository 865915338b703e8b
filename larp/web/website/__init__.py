"""The public pages of an event and of the club, and the screens on which they are edited."""
