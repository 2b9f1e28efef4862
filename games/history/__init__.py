"""Games that are over: profiles, replays, reviews and statistics."""
