"""The home page, lobby, leaderboard, profile, history and owner's page on a very large site."""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import django

TARGET_MS, OWNERS_TARGET_MS = 50, 200


def main(argv):
    parser = argparse.ArgumentParser(prog="scripts/bench pages", description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--results", type=int, default=1_000_000, help="finished games")
    parser.add_argument("--requests", type=int, default=31, help="for each page")
    parser.add_argument(
        "--keep", metavar="FOLDER", help="build the site there, or reuse the one built there before"
    )
    options = parser.parse_args(argv)
    if options.players < 100 or options.results < 1000 or options.requests < 1:
        parser.error("It takes at least 100 players, 1,000 results and one request.")
    throwaway = nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory()
    with throwaway as folder:
        open_site(Path(folder), options.players, options.results)
        slow = report(options.requests)
    if slow:
        sys.exit(f"Over the target at the median: {'; '.join(slow)}.")


def open_site(folder, players, results):
    built = folder / "built-by-the-pages-benchmark"
    if folder.is_dir() and any(folder.iterdir()) and not built.exists():
        sys.exit(f"{folder} holds other files, or half a build. Give --keep an empty folder.")
    for name in list(os.environ):
        if name.startswith("FIFTHTHIRDS_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    os.environ["FIFTHTHIRDS_DATA_DIR"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "fifththirds_site.settings"
    django.setup()
    from games.operations import schema
    from tests.benchmarks import large_events, large_site

    schema.bring_up_to_date()
    if not built.exists():
        print(f"Building {players:,} players and {results:,} synthetic results...", flush=True)
        started = time.perf_counter()
        large_site.build(players, results)
        built.touch()
        print(f"Built in {time.perf_counter() - started:.0f} s.")
    large_events.add()
    count_the_past()


def count_the_past():
    """As the ticker does after an upgrade, but in large batches and with no rest."""
    from games.owner import counting

    started, is_behind = time.perf_counter(), counting.share_counted() < 1
    if is_behind:
        print("Counting the owner's figures...", flush=True)
    counting.count_all(batch=10_000)
    if is_behind:
        print(f"Counted in {time.perf_counter() - started:.0f} s.")


def pages():
    """Each page's name and address, and who asks for it."""
    from accounts.models import User
    from games.ratings.boards import ladder_board
    from games.ratings.views import PAGE_SIZE
    from tests.benchmarks.large_events import CLUB

    board = ladder_board("duel")
    busiest, rival = User.objects.filter(pk__in=(1, 2)).order_by("pk")
    ranked = len(board.ranked)
    lowest = board[max(ranked, 1) - 1 : max(ranked, 1)][0].entry.user
    print(
        f"{User.objects.count():,} players. On the Duel board: {len(board):,}, of whom {ranked:,} "
        f"are ranked. The busiest has {busiest.seats.count():,} games."
    )
    owner = User.objects.get(pk=3)
    owner.is_staff = True
    owner.save()
    profile, last = f"/players/{busiest.username}/", "page=1000000"
    return [
        ("Rules, for comparison", "/rules/", busiest),
        ("Home, a stranger", "/", None),
        ("Home, ranked lowest", "/", lowest),
        ("Home, busiest", "/", busiest),
        ("Achievements, busiest", "/achievements/", busiest),
        ("Lobby", "/lobby/", busiest),
        ("Leaderboard, signed out", "/leaderboard/", None),
        ("Leaderboard, own rank the lowest", "/leaderboard/", lowest),
        ("Leaderboard, last ranked page", f"/leaderboard/?page={ranked // PAGE_SIZE + 1}", rival),
        ("Leaderboard, last page", f"/leaderboard/?{last}", lowest),
        ("Leaderboard, search for one name", f"/leaderboard/?q={lowest.username}", rival),
        ("Leaderboard, search matching all", "/leaderboard/?q=play", lowest),
        ("Most wins", "/leaderboard/wins/", lowest),
        ("Most wins, last page", f"/leaderboard/wins/?{last}", rival),
        ("Profile, ranked lowest", f"/players/{lowest.username}/", busiest),
        ("Profile, busiest, with head-to-head", profile, rival),
        ("History, busiest, last page", f"{profile}?{last}", rival),
        ("History, ranked wins in 2v2", f"{profile}?mode=2v2&result=win&ranked=yes", rival),
        ("History, against one opponent", f"{profile}?opponent={rival.username}", rival),
        ("Season", "/seasons/current/", lowest),
        ("Season, last page", f"/seasons/current/?{last}", rival),
        ("Seasons' archive", "/seasons/", rival),
        ("Club of 500", f"/clubs/{CLUB}/", busiest),
        ("Club of 500, members", f"/clubs/{CLUB}/members/", busiest),
        ("Owner's page, 30 days", "/owner/", owner),
        ("Owner's page, 90 days", "/owner/?days=90", owner),
    ]


def report(requests):
    """Through every middleware, template and gzip, in this process. Returns the slow pages."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    slow, wanted = [], pages()
    print(f"\n{'Page':38} {'median ms':>9} {'recounting':>10} {'CPU ms':>7} {'queries':>8}")
    for name, address, user in wanted:
        client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
        if user:
            client.force_login(user)
        client.get(address)
        recounting = statistics.median(timed(client, address, recount=True)[0] for _ in range(5))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200, address
        count = len(queries)
        elapsed, processor = zip(*(timed(client, address) for _ in range(requests)), strict=True)
        median = statistics.median(elapsed)
        print(
            f"{name:38} {median:9.1f} {recounting:10.1f} "
            f"{statistics.median(processor):7.1f} {count:8}",
            flush=True,
        )
        if median >= (OWNERS_TARGET_MS if address.startswith("/owner/") else TARGET_MS):
            slow.append(name)
    return slow


def timed(client, address, recount=False):
    """With a new connection to the database, as each request to the real server has."""
    from django.db import connection

    from games.history.profiles.chart import kept_chart
    from games.ratings import score_counts

    if recount:
        score_counts.kept.clear()
        kept_chart.cache_clear()
    started, processor = time.perf_counter(), time.process_time()
    client.get(address)
    connection.close()
    return 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - processor)
