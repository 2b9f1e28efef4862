"""A player's public page: ratings, record and past games."""
