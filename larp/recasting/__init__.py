"""Publishing a cast, and repairing it when players, limits or flags change."""
