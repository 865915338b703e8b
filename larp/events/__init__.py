"""Campaigns, their Genres, their events and who staffs them."""
