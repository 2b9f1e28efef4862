"""Games that are over: profiles, past games, replays and reviews."""
