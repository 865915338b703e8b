"""The pages of the installation's owner."""
