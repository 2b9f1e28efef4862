"""Matches of one game for each side to lead. The code says series, as `Match` is the queue's."""
