"""A member's own account: arriving at it as a guest, exporting it and closing it."""
