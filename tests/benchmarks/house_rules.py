"""What each house rule does to the first seat's share of the wins, as equal bots play it.

Every rule meets the same deals, and they are not those that the site's lab plays.
"""

import argparse
from time import process_time

from tqdm import tqdm

from games.bots import experiments
from games.bots.levels import LEVELS
from games.bots.modes import MODES, side_count
from games.engine import outcomes
from games.engine.errors import Refusal
from games.engine.house_rules import RULES
from games.engine.records import parse_rules
from tests.benchmarks.live.options import between

STANDARD = "standard"
EVEN_WITHIN = 3  # points


def _rules(text):
    try:
        return () if text == STANDARD else parse_rules(text.split("+"))
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def main(argv):
    parser = argparse.ArgumentParser(prog="scripts/bench house_rules", description=__doc__)
    add = parser.add_argument
    add("rules", nargs="*", type=_rules, help=f"NAME, NAME+NAME or {STANDARD}; by default, each")
    add("--mode", choices=MODES, default="duel")
    add("--bot", choices=LEVELS, action="append", help="by default, medium and expert")
    add("--games", type=between(int, 10, 1_000_000), default=4000, help="for each rule and bot")
    add("--seed", default="rules", help="another text gives other deals")
    options = parser.parse_args(argv)
    print(f"{'rules':30}{'bot':8}first seat (95%)  turns  draws  CPU seconds")
    for rules in options.rules or [(), *((name,) for name in RULES)]:
        for level in options.bot or ["medium", "expert"]:
            setup = MODES[options.mode]._replace(house_rules=rules)
            print(_measured(setup, level, options.games, options.seed), flush=True)


def _measured(setup, level, games, seed):
    began = process_time()
    with tqdm(total=games, unit="game", leave=False, disable=None) as bar:
        counts = experiments.play(setup, level, games, seed, bar.update)
    won = sum(counts[outcomes.WINNER].values())
    first = 100 * counts[outcomes.WINNER].get("0", 0) / won
    margin = 1.96 * (first * (100 - first) / won) ** 0.5
    turns = sum(int(length) * count for length, count in counts[outcomes.TURNS].items()) / won
    is_even = abs(first - 100 / side_count(setup)) <= EVEN_WITHIN
    return (
        f"{'+'.join(setup.house_rules) or STANDARD:29} {level:8}{first:6.1f}% ± {margin:3.1f}"
        f"{turns:10.1f}{games - won:7}{process_time() - began:13.0f}{'  even' * is_even}"
    )
