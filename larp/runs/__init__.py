"""What the runs of one written game share, and how a correction in one of them reaches the others."""
