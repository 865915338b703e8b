"""The games: pure rules, with packs as data."""
