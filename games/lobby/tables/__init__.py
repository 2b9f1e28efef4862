"""Unranked tables, which people join by link or from the lobby."""
