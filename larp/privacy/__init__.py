"""A person's download, erasure and retention."""
