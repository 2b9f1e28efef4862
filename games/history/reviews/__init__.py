"""A bot's review of a finished game. Its worker process imports this, so no Django here."""
