"""The ranked queue: tickets, parties, found matches and pauses."""
