"""The gestures that scripted duels take in a real browser, and the wait for three bots in 2v2."""

import json
import logging
import statistics
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.live.options import between
from tests.benchmarks.live.site import scratch_site
from tests.support.chromium import chromium_path, running_chromium


def main(argv):
    parser = ArgumentParser(
        "scripts/bench table", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--only", choices=["gestures", "pace"])
    parser.add_argument("--games", type=between(int, 1, 100), default=20)
    options = parser.parse_args(argv)
    with scratch_site("sqlite") as site:
        # This process deals, and has no channel layer to announce it on.
        logging.getLogger("games.broadcast").setLevel(logging.ERROR)
        for name, measure in (("gestures", _gestures), ("pace", _pace)):
            if options.only in (None, name):
                print(json.dumps(measure(site.servers[0], options.games)), flush=True)


def _gestures(server, games):
    from tests.benchmarks.gestures import count

    with running_chromium(chromium_path()) as browser:
        return {way: count(browser, server, games, way) for way in ("tap", "drag")}


def _pace(server, games):
    figures = {}
    for name, skips in (("watching", False), ("skipping", True)):
        with ThreadPoolExecutor(5) as pool:
            played = pool.map(_waits, [server] * games, range(games), [skips] * games)
            waits = sorted(wait for waits in played for wait in waits)
        figures[name] = {
            "rounds": len(waits),
            "median_s": round(statistics.median(waits), 2),
            "p95_s": round(waits[int(len(waits) * 0.95)], 2),
            "longest_s": round(waits[-1], 2),
        }
    return figures


def _waits(server, number, skips):
    """From the end of each of the person's turns until the next one reaches their socket."""
    from games.bots.levels import choose
    from games.play import due, store
    from games.play.clock import BOT_PAUSES
    from tests.support.cast import game_of, member, session_of
    from tests.support.sockets import Page

    user, waits = member(f"Pace-{number}-{skips}"), []
    terms = {"teams": True, "seed": f"pace {number}", "bot_pause": BOT_PAUSES["normal"]}
    game = game_of(user, *["medium"] * 3, **terms)
    page = Page(server, f"/ws/game/{game.id}/", session_of(user)).reach(0)
    while (live := store.read(game.id)).in_play:
        page.reach(live.version).play(str(choose("medium", due.remembering(live, 0))))
        if "do-skip" in page.regions["controls"]:
            since = time.monotonic()
            if skips:
                page.send("skip")
            page.until(lambda: "do-skip" not in page.regions["controls"])
            waits += [time.monotonic() - since] * ("yours" in page.regions["prompt"])
    page.close()
    return waits
