"""Computer players: a Perspective in, a Move out."""
