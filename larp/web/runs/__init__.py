"""The pages of a game that is played in several runs."""
