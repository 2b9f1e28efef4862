"""The lessons: stacked decks and scripts. They are played as real games, through the engine."""
