"""Telling a user something: by email, or on whichever page they open."""
