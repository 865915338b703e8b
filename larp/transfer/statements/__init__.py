"""Bank statements: reading them, finding whose payment each line is, and recording it once."""
