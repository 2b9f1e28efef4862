"""The daily deal and its leaderboard."""
