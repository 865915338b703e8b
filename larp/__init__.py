"""Dramatis: sign-up, consent, casting, packets, the door and XP for a LARP."""
