"""What finished games say about the game's balance."""
