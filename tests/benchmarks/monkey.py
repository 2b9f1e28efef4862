"""Browsers tap, reload, go Back, go offline and open tabs through whole games of every kind."""

import json
import logging
import sys
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser

from tests.benchmarks.live.options import between
from tests.benchmarks.live.site import scratch_site
from tests.support.chromium import chromium_path, running_chromium
from tests.support.stores import Missing


def _options(argv):
    parser = ArgumentParser(
        "scripts/bench monkey", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--games", type=between(int, 1, 10_000), default=200)
    parser.add_argument(
        "--first", type=between(int, 0, 10**6), default=0, help="the first game's number and seed"
    )
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    return parser.parse_args(argv)


def main(argv):
    options, started, unclean = _options(argv), time.monotonic(), 0
    try:
        path = chromium_path()
    except Missing as missing:
        sys.exit(str(missing))
    with scratch_site(options.database) as site, running_chromium(path) as browser:
        from tests.monkey.deals import DEALS
        from tests.monkey.troop import Troop

        # This process deals, and has no channel layer to announce it on.
        logging.getLogger("games.broadcast").setLevel(logging.ERROR)
        troop = Troop(browser, site.servers[0])
        for number in range(options.first, options.first + options.games):
            deal = list(DEALS)[number % len(DEALS)]
            faults = troop.play(deal, seed=number)
            unclean += bool(faults)
            print(f"Game {number}, {deal}:", *faults or ["clean"], file=sys.stderr, flush=True)
    figures = {"games": options.games, "unclean": unclean, "endings": troop.endings, **troop.did}
    print(json.dumps(figures | {"seconds": round(time.monotonic() - started)}))
    if unclean:
        sys.exit(1)
