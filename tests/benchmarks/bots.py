"""How long the bots and the review take, how well the review is calibrated, and how experts play.

No game here is on a deal that training saw.
"""

import argparse
from collections import Counter, defaultdict
from statistics import fmean, median
from time import perf_counter

from tqdm import tqdm

from games.bots.arena import ENTRANTS
from games.bots.learned import referee
from games.bots.levels import LEVELS, choose
from games.bots.modes import MODES, side_count
from games.bots.review import review
from games.bots.selfplay import Game
from games.engine.banks import Kind
from games.engine.events import Did
from games.engine.records import Record
from games.engine.state import Setup


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench bots", description=__doc__)
    parser.add_argument("--mode", choices=MODES, action="append", help="by default, all")
    parser.add_argument("--timed", type=int, default=10, help="games to time, for each level")
    parser.add_argument("--games", type=int, default=1000, help="games to check calibration on")
    parser.add_argument("--seed", default="calibration", help="another text gives other deals")
    options = parser.parse_args(argv)
    for mode in options.mode or MODES:
        print(f"\n{mode}")
        if options.timed > 0:
            print_times(MODES[mode], options.timed)
        if options.games > 0:
            records = expert_games(MODES[mode], options.games, options.seed)
            print_calibration(records)
            print_habits(records)


def print_times(setup: Setup, games: int) -> None:
    records = []
    for level in LEVELS:
        times = []
        for number in range(games):
            game = Game(setup, f"timing-{number}")
            while not game.over:
                view, start = game.view(), perf_counter()
                move = choose(level, view)
                times.append(1000 * (perf_counter() - start))
                game.play(move)
            records.append(game.record)
        print(
            f"  {level} decides in {median(times):.1f} ms at the median, {max(times):.0f} at worst"
        )
    times = []
    for record in records:
        start = perf_counter()
        review(record, lambda share: None)
        times.append(perf_counter() - start)
    print(f"  a review takes {median(times):.2f} s at the median, {max(times):.2f} at worst")


def expert_games(setup: Setup, games: int, seed: str) -> list[Record]:
    """Between equals a second game on a deal would repeat the first, so each has its own."""
    expert, records = ENTRANTS["expert"], []
    for first in tqdm(range(0, games, 50), unit="50 games", leave=False):
        batch = [Game(setup, f"{seed}-{n}") for n in range(first, min(games, first + 50))]
        while live := [game for game in batch if not game.over]:
            for game, move in zip(live, expert([game.view() for game in live]), strict=True):
                game.play(move)
        records += [game.record for game in batch]
    return records


def print_calibration(records: list[Record]) -> None:
    tenths: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for record in records:
        *during, result = referee.chances([state for state, _ in record.steps()])
        for chances in during:
            for chance, outcome in zip(chances, result, strict=True):
                tenths[min(9, int(10 * chance))].append((chance, outcome))
    print(f"  calibration on {len(records)} games: tenth, positions, predicted, won, gap")
    for tenth, pairs in sorted(tenths.items()):
        predicted, won = (100 * fmean(column) for column in zip(*pairs, strict=True))
        print(
            f"  {10 * tenth:5}% {len(pairs):8} {predicted:6.1f} {won:6.1f} {won - predicted:+6.1f}"
        )


def print_habits(records: list[Record]) -> None:
    rounds, first_drops = [], []
    wilds: Counter[Kind | None] = Counter()
    last_drops: Counter[Kind | None] = Counter()
    wins: Counter[int] = Counter()
    held_back = draws = 0
    for record in records:
        players, dropped, latest = record.setup.players, set(), {}
        final_turn = record.replay()[0].turns
        for state, events in record.steps():
            for event in events:
                if event.did in (Did.DROP, Did.FORTIFY):
                    laid = sum(card.declared for card in event.cards)
                    wilds[event.kind] += laid
                    held_back += laid * (state.turns == final_turn)
                if event.did is Did.DROP:
                    latest[event.seat] = event.kind
                    if event.seat not in dropped:
                        first_drops.append(1 + state.turns // players)
                    dropped.add(event.seat)
        rounds.append(1 + state.turns // players)
        last_drops.update(latest[seat] for seat in state.winners)
        wins.update(state.winners[:1])
        draws += not state.winners
    by_side = ", ".join(f"{wins[s] / len(records):.0%}" for s in range(side_count(record.setup)))
    print(f"  median rounds: {median(rounds)}; turn limit: {draws}; wins by side: {by_side}")
    print(f"  median round of a first drop: {median(first_drops)}")
    print(f"  wilds go to: {shares(wilds)}; on the last turn: {held_back / wilds.total():.0%}")
    print(f"  the winner's last drop: {shares(last_drops)}")


def shares(counts: Counter[Kind | None]) -> str:
    return ", ".join(f"{kind.label} {counts[kind] / counts.total():.0%}" for kind in Kind)
