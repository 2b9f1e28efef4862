"""Finished and uploaded games, shown on the real table."""
