"""The lab: what house rules do to the game, as bots play it."""
