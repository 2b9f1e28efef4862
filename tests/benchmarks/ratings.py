"""How well ratings find true skill, how long people wait, and how fast pairing is."""

import argparse
import heapq
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from games.lobby.pairing import DUEL, FREE_FOR_ALL, TEAMS, Pairing, Ticket, UserPairs, pair
from games.ratings.formula import NEWCOMER, Standing, rate

LADDERS = (DUEL, FREE_FOR_ALL, TEAMS)
SPREAD = 100  # the standard deviation of true skill, in Elo
PASS_EVERY = 2  # seconds
GAME_LASTS = (300, 900)  # seconds, with the pause before queueing again

TeamStrength = Callable[[Sequence[float]], float]


def main(argv: list[str]) -> None:
    parts = {"accuracy": print_accuracy, "waits": print_waits, "speed": print_speed}
    parser = argparse.ArgumentParser(prog="scripts/bench ratings", description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seeds", type=int, default=3, help="how many runs of each simulation")
    parser.add_argument("--first-seed", type=int, default=100, help="0 to 9 are kept for tuning")
    options = parser.parse_args(argv)
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    for name, part in parts.items():
        if options.only in (None, name):
            part(range(options.first_seed, options.first_seed + options.seeds))


class Queue:
    """People who queue, play for some minutes and queue again, paired by the real matchmaker."""

    def __init__(self, people: int, rng: random.Random) -> None:
        self.rng = rng
        self.now = 0
        self.away = sorted((rng.uniform(0, GAME_LASTS[1]), user) for user in range(people))
        self.since: dict[int, float] = {}

    def next_pass(self, ratings: Callable[[int], Mapping[str, tuple[float, ...]]]) -> list[Pairing]:
        self.now += PASS_EVERY
        while self.away and self.away[0][0] <= self.now:
            arrived, user = heapq.heappop(self.away)
            self.since[user] = arrived
        return pair(
            Ticket(user, (user,), ratings(user), self.now - arrived)
            for user, arrived in self.since.items()
        )

    def seat(self, users: Sequence[int], returning: Sequence[int]) -> list[float]:
        """Start a game, and give its players' waits."""
        ends = self.now + self.rng.uniform(*GAME_LASTS)
        for user in returning:
            heapq.heappush(self.away, (ends + self.rng.uniform(0, 60), user))
        return [self.now - self.since.pop(user) for user in users]


def users_of(pairing: Pairing) -> list[int]:
    return [user for side in pairing.sides for user in side]


def accuracy(
    ladder: str, seed: int, strength: TeamStrength = sum, people: int = 1000, games: int = 50
) -> float:
    """The rank correlation of shown rating with true skill, once all have played their games."""
    rng = random.Random(seed)
    truth = [rng.gauss(0, SPREAD) for _ in range(people)]
    skills, played = [NEWCOMER] * people, [0] * people
    queue = Queue(people, rng)
    # The last one to three people may be left with nobody to play.
    while queue.away or len(queue.since) >= 4:
        for pairing in queue.next_pass(lambda user: {ladder: (skills[user].shown,)}):
            sides, users = pairing.sides, users_of(pairing)
            odds = [10 ** (strength([truth[user] for user in side]) / 400) for side in sides]
            [winners] = rng.choices(sides, odds)
            standings = [
                Standing(skills[user], number, 1 if side == winners else 2)
                for number, side in enumerate(sides)
                for user in side
            ]
            for user, skill in zip(users, rate(standings), strict=True):
                skills[user] = skill
                played[user] += 1
            queue.seat(users, [user for user in users if played[user] < games])
    return statistics.correlation(ranks(truth), ranks([skill.shown for skill in skills]))


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = np.sort(values)
    return list((ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2)


def print_accuracy(seeds: range) -> None:
    print("Rank correlation with true skill: 1,000 players, 50 games each")
    cases: list[tuple[str, str, TeamStrength]] = [
        ("duel", DUEL, sum),
        ("free-for-all", FREE_FOR_ALL, sum),
        ("teams, skills add", TEAMS, sum),
        ("teams, skills average", TEAMS, statistics.fmean),
    ]
    for name, ladder, strength in cases:
        runs = [accuracy(ladder, seed, strength) for seed in seeds]
        mean = statistics.fmean(runs)
        print(f"  {name:22} mean {mean:.3f}, from {min(runs):.3f} to {max(runs):.3f}", flush=True)


def seatings(
    people: int, choices: Sequence[Sequence[str]], seed: int
) -> Iterator[tuple[str, list[float], float]]:
    """Each table's ladder, waits and rating gap. A person always covers the same ladders."""
    rng = random.Random(seed)
    ratings = [rng.gauss(NEWCOMER.mu, SPREAD) for _ in range(people)]
    covered = [
        dict.fromkeys(choices[user % len(choices)], (rating,))
        for user, rating in enumerate(ratings)
    ]
    queue, tables = Queue(people, rng), 0
    while tables < 300 or queue.now < 3600:
        for pairing in queue.next_pass(covered.__getitem__):
            users = users_of(pairing)
            sides = [statistics.fmean(ratings[user] for user in side) for side in pairing.sides]
            tables += 1
            yield pairing.ladder, queue.seat(users, users), max(sides) - min(sides)


def print_waits(seeds: range) -> None:
    print("Waits in seconds and gaps between the best and worst side: median, 95th percentile")
    crowds: dict[str, Sequence[Sequence[str]]] = {ladder: [[ladder]] for ladder in LADDERS}
    crowds["mixed"] = [LADDERS, [DUEL], LADDERS, [FREE_FOR_ALL], LADDERS, [TEAMS]]
    for people in (4, 40, 4000):
        for name, choices in crowds.items():
            tables = [table for seed in seeds for table in seatings(people, choices, seed)]
            wait = np.percentile([wait for _, waits, _ in tables for wait in waits], (50, 95))
            gap = np.percentile([gap for _, _, gap in tables], (50, 95))
            counts = Counter(ladder for ladder, _, _ in tables)
            shares = ", ".join(f"{it} {counts[it] / len(tables):.0%}" for it in sorted(counts))
            print(
                f"  {people:4} online, {name:5}  wait {wait[0]:3.0f} {wait[1]:4.0f}"
                f"  gap {gap[0]:3.0f} {gap[1]:3.0f}  ({shares})",
                flush=True,
            )


def hard_queues(seed: int, size: int = 5000) -> Iterator[tuple[str, list[Ticket], UserPairs]]:
    rng = random.Random(seed)

    def solo(user: int, rating: float, waited: float, ladders: Sequence[str] = LADDERS) -> Ticket:
        return Ticket(user, (user,), dict.fromkeys(ladders, (rating,)), waited)

    def party(user: int, rating: float, waited: float) -> Ticket:
        return Ticket(user, (user, size + user), {TEAMS: (rating, rating)}, waited)

    def anyone(user: int) -> Ticket:
        rating, waited = rng.gauss(NEWCOMER.mu, SPREAD), rng.uniform(0, 70)
        if rng.random() < 0.1:
            return party(user, rating, waited)
        return solo(user, rating, waited, rng.sample(LADDERS, rng.randint(1, 3)))

    users = range(size)
    blocks = {frozenset(rng.sample(users, 2)) for _ in users}
    yield "a mixed queue with blocks", [anyone(user) for user in users], blocks
    yield "all alike", [solo(user, 1500, 90) for user in users], set()
    yield "duels only", [solo(user, rng.gauss(1500, SPREAD), 0, [DUEL]) for user in users], blocks
    yield "parties only", [party(user, rng.gauss(1500, SPREAD), 90) for user in users], blocks
    yield "nobody within reach", [solo(user, user * 1000, 40) for user in users], blocks
    cliques = {
        frozenset(two) for at in users[::100] for two in combinations(users[at : at + 100], 2)
    }
    tickets = [solo(user, user // 100 * 1000, 40) for user in users]
    yield "all within reach blocked", tickets, cliques


def print_speed(seeds: range) -> None:
    print("One pass over 5,000 tickets: milliseconds of processor time, median and worst of 9")
    for name, tickets, never in hard_queues(seeds[0]):
        times = []
        for _ in range(9):
            started = time.process_time()
            tables = pair(tickets, never, never)
            times.append(1000 * (time.process_time() - started))
        median = statistics.median(times)
        print(f"  {name:26} {median:4.0f} {max(times):4.0f}  ({len(tables)} tables)", flush=True)
