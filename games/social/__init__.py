"""People and each other: chat, and muting, blocking and reporting."""
