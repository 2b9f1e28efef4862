"""The processor time of replay pages, and of /stats/ on a very large site."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from games.bots.selfplay import play_game, play_out
from games.engine.banks import Kind
from games.engine.options import plain_move
from games.engine.state import Ending, Setup
from tests.benchmarks.pages import open_site

REQUESTS = 11


def main(argv):
    parser = argparse.ArgumentParser(prog="scripts/bench replays", description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000, help="finished games")
    options = parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as folder:
        open_site(Path(folder), 2_000, options.results)
        time_replays()
        time_stats()


def time_replays():
    from tests.history.recorded import follow
    from tests.support.cast import game_of

    records = {
        "a duel": play_game(Setup(2), "bench", ["medium"] * 2),
        "2v2": play_game(Setup(4, teams=True), "bench", ["medium"] * 4),
        "four players to the turn limit": play_out(Setup(4), "bench", [plain_move] * 4).record,
    }
    for name, record in records.items():
        seats = ["medium"] * record.setup.players
        game = follow(game_of(*seats, teams=record.setup.teams, seed=record.seed), record)
        measure(f"Replay of {name}, {len(record.moves)} moves", f"/games/{game.id}/replay/")


def time_stats():
    from games.models import Mode, Tally

    # Synthetic results have no moves to count, so every total that there can be is made up.
    answers = {"ending": Ending, "winner": range(4), "turns": range(1, 241), "last-bank": Kind}
    totals = [
        Tally(with_bots=with_bots, mode=mode, question=question, answer=str(answer), games=500)
        for with_bots in (False, True)
        for mode in Mode
        for question, possible in answers.items()
        for answer in possible
    ]
    Tally.objects.bulk_create(totals)
    measure("/stats/", "/stats/")


def measure(name, address):
    from django.core.cache import cache
    from django.test import Client

    client, times = Client(headers={"host": "localhost", "accept-encoding": "gzip"}), []
    for _ in range(REQUESTS):
        cache.clear()
        started = time.process_time()
        response = client.get(address)
        times.append(1000 * (time.process_time() - started))
        assert response.status_code == 200, response
    print(f"{name}: {statistics.median(times):.0f} ms, {len(response.content) / 1000:.0f} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
