"""Working off the lab's queue in the tests' own process."""

from games.bots import experiments
from games.lab import queue, runs


def next_batch():
    """The run that got it, as it stood before, or None if none is waiting."""
    if run := queue.claim_next():
        games = runs.batch_size(run)
        runs.add_batch(run, games, experiments.play_batch(run.setup, run.level, run.played, games))
    return run


def play_all():
    """How many games that took."""
    return sum(map(runs.batch_size, iter(next_batch, None)))
