"""Telling people things away from the site."""
