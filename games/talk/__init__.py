"""Table talk: chat, and muting, blocking and reporting people."""
