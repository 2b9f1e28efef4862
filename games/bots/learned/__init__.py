"""What the expert has learned: positions as numbers, and the networks that judge them."""
