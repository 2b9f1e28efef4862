"""Whether ratings, the lead and matches are fair from every seat."""

import argparse
import os
import random
import statistics
import tempfile
from collections import Counter, defaultdict
from typing import NamedTuple

import django

from games.bots import arena
from games.bots.modes import MODES, side_count
from games.bots.selfplay import Game
from games.lobby.lead import Claim, seat_order
from games.lobby.pairing import DUEL, FREE_FOR_ALL, TEAMS
from games.ratings.advantage import prior
from games.ratings.formula import NEWCOMER, Standing, rate
from tests.benchmarks.ratings import SPREAD, Queue, ranks

GAMES = 50  # for each player
SETTLED_AFTER = 2000  # games on the site
# The ladder, its mode, and each side's true advantage in Elo. The last two are as between experts.
CASES = [
    (DUEL, "2", (0, 0)),
    (DUEL, "2", (100, 0)),
    (DUEL, "2", (156, 0)),
    (TEAMS, "2v2", (78, 0)),
    (FREE_FOR_ALL, "4", (187, 11, 39, 0)),
]


def main(argv):
    parts = {"ratings": print_ratings, "leads": print_leads, "matches": print_matches}
    parser = argparse.ArgumentParser(prog="scripts/bench seats", description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seeds", type=int, default=3, help="how many runs of each simulation")
    parser.add_argument("--first-seed", type=int, default=100, help="0 to 9 are kept for tuning")
    parser.add_argument("--matches", type=int, default=1000, help="between each pair of bots")
    parser.add_argument("--level", choices=["easy", "medium", "expert"], default="medium")
    parser.add_argument("--mode", choices=MODES, default="duel", help="of the matches")
    options = parser.parse_args(argv)
    if min(options.seeds, options.matches) < 1:
        parser.error("--seeds and --matches must be at least 1")
    options.seeds = range(options.first_seed, options.first_seed + options.seeds)
    met = [part(options) for name, part in parts.items() if options.only in (None, name)]
    if not all(met):
        raise SystemExit("A target was missed.")


class Season(NamedTuple):
    correlation: float
    blind_correlation: float  # of a rating that ignores the seat, over the same games
    changes: list[float]  # the mean for each side, once the estimate has settled
    blind_changes: list[float]
    offsets: list[int]
    shares_led: list[float]  # by player


def season(ladder, mode, advantages, seed, people=1000, settled_after=SETTLED_AFTER):
    """Newcomers play their games, with the real pairing, lead, estimate and formula."""
    rng, estimate, claims = random.Random(seed), prior(mode), defaultdict(Claim)
    truth = [rng.gauss(0, SPREAD) for _ in range(people)]
    skills, blind = [NEWCOMER] * people, [NEWCOMER] * people
    played, led, queue = Counter(), Counter(), Queue(people, rng)
    changes, blind_changes = [[] for _ in advantages], [[] for _ in advantages]

    def apply(held, sides, winner, offsets, log):
        seats = [(user, side) for side, users in enumerate(sides) for user in users]
        standings = [
            Standing(held[user], side, 1 + (side != winner), offset=offsets[side])
            for user, side in seats
        ]
        for (user, side), after in zip(seats, rate(standings), strict=True):
            if estimate.games >= settled_after:
                log[side].append(after.shown - held[user].shown)
            held[user] = after

    while queue.away or len(queue.since) >= 4:
        for pairing in queue.next_pass(lambda user: {ladder: (skills[user].shown,)}):
            users, count = seat_order(pairing.sides, claims, rng), len(pairing.sides)
            sides = [users[side::count] for side in range(count)]
            strengths = [sum(truth[user] for user in side) for side in sides]
            odds = [10 ** (sum(it) / 400) for it in zip(strengths, advantages, strict=False)]
            [winner] = rng.choices(range(count), odds)
            ratings = [sum(skills[user].shown for user in side) for side in sides]
            # Now and then a free-for-all is of three, which has an estimate of its own.
            offsets = (estimate if count == len(advantages) else prior("3")).offsets
            apply(skills, sides, winner, offsets, changes)
            apply(blind, sides, winner, [0] * count, blind_changes)
            if count == len(advantages):
                estimate = estimate.refined(ratings, [side == winner for side in range(count)])
            for user in users:
                claims[user] = claims[user].after_playing(led=user in sides[0], sides=count)
            played.update(users)
            led.update(sides[0])
            queue.seat(users, [user for user in users if played[user] < GAMES])

    def correlation(held):
        return statistics.correlation(ranks(truth), ranks([skill.shown for skill in held]))

    return Season(
        correlation(skills),
        correlation(blind),
        [statistics.fmean(it) for it in changes],
        [statistics.fmean(it) for it in blind_changes],
        estimate.offsets,
        [led[user] / played[user] for user in played],
    )


def print_ratings(options):
    print("1,000 players, 50 games each. In brackets: a rating that ignores the seat.")
    met = True
    for ladder, mode, advantages in CASES:
        runs = [season(ladder, mode, advantages, seed) for seed in options.seeds]
        lowest = min(run.correlation for run in runs)
        worst_gap = min(run.correlation - run.blind_correlation for run in runs)
        drift = max(abs(change) for run in runs for change in run.changes)
        print(
            f"  {ladder} {advantages}: estimate {_means(run.offsets for run in runs)}\n"
            f"    rank correlation {statistics.fmean(run.correlation for run in runs):.3f}"
            f" ({statistics.fmean(run.blind_correlation for run in runs):.3f}),"
            f" lowest {lowest:.3f}, worst difference {worst_gap:+.4f}\n"
            f"    mean change by side {_means(run.changes for run in runs)}"
            f" ({_means(run.blind_changes for run in runs)}), largest in any run {drift:.2f}",
            flush=True,
        )
        met &= drift <= 0.5 and (ladder != DUEL or (lowest >= 0.85 and worst_gap >= -0.005))
    return met


def _means(rows):
    return " ".join(f"{statistics.fmean(column):+.2f}" for column in zip(*rows, strict=True))


def print_leads(options):
    runs = [season(DUEL, "2", (156, 0), it, people=40, settled_after=500) for it in options.seeds]
    shares = [share for run in runs for share in run.shares_led]
    even = min(statistics.fmean(0.45 <= it <= 0.55 for it in run.shares_led) for run in runs)
    print(
        f"40 online, 50 duels each: in the worst run {even:.0%} led 45 to 55% of theirs."
        f" Everybody led {min(shares):.0%} to {max(shares):.0%}.\n"
        f"  With a true advantage of 156: estimate {_means(run.offsets for run in runs)},"
        f" mean change after 500 duels {_means(run.changes for run in runs)}",
        flush=True,
    )
    return even >= 0.95


def print_matches(options):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIFTHTHIRDS_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "fifththirds_site.settings"
        django.setup()
        setup, seed = MODES[options.mode], options.seeds[0]
        matches = [bot_match(setup, options.level, f"{seed}-{n}") for n in range(options.matches)]
    from games.play.series.scoring import leaders

    sides = range(side_count(setup))
    takers = [leaders(sides, wins) for wins in matches]
    decided = [it[0] for it in takers if len(it) == 1]
    led_and_won = statistics.fmean(win.side == n for it in matches for n, win in enumerate(it))
    counts = [[sum(win.side == side for win in wins) for side in sides] for wins in matches]
    level = statistics.fmean(it.count(max(it)) > 1 for it in counts)
    print(
        f"{len(matches):,} matches between {options.level} bots ({options.mode}): the leader won"
        f" {led_and_won:.1%} of games; {level:.1%} of matches were level on wins, and"
        f" {1 - len(decided) / len(matches):.1%} drawn"
    )
    met = True
    for side in sides:
        low, high = arena.interval([float(it == side) for it in decided] or [0.0])
        won = decided.count(side) / max(len(decided), 1)
        print(f"  leading game {side + 1}: {won:.1%} of the rest ({low:.1%} to {high:.1%})")
        met &= abs(won - 1 / len(sides)) <= high - low  # twice the interval, or luck would fail it
    return met


def bot_match(setup, level, seed):
    """Each game's win, as the site scores it."""
    from games.engine.rules import apply
    from games.play.live_game import Step
    from games.play.series.scoring import win_in

    wins = []
    for number in range(side_count(setup)):
        game, steps = Game(setup, f"match-{seed}-{number}"), []
        while not game.over:
            [move] = arena.ENTRANTS[level]([game.view()])
            steps.append(Step(str(move), apply(game.state, move)[1], "bot"))
            game.play(move)
        wins.append(win_in(number, game.state, steps))
    return wins
