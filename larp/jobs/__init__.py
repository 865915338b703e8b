"""Background jobs: queuing one with its cause, and following its progress. ``worker`` runs them."""
