"""A whole matchmaking pass over a long queue, database work included, on a throwaway SQLite."""

import argparse
import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta

import django

LADDERS = ["duel", "ffa", "teams"]


def main(argv):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tickets", type=int, default=5000)
    count = parser.parse_args(argv).tickets
    if count < 10:
        parser.error("--tickets must be at least 10")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ["FIFTHTHIRDS_DATA_DIR"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "fifththirds_site.settings"
        django.setup()
        from games.operations import schema

        schema.bring_up_to_date()
        loop = hand_over_announcements()
        print("Milliseconds, median of 9: processor, elapsed")
        time_passes("Empty queue")
        fill_queue(count)
        time_passes(f"{count:,} tickets")
        loop.close()


def hand_over_announcements():
    """As in a server, where the pass only passes its nudges to the event loop."""
    from games import broadcast

    async def route():
        broadcast.route_through(lambda message: None)

    loop = asyncio.new_event_loop()
    loop.run_until_complete(route())
    return loop


def fill_queue(count):
    """Everybody is rated on every ladder, and there is a block for each ticket."""
    from django.utils import timezone

    from accounts.models import User
    from games.models import Block, Presence, Rating, Server, Ticket

    rng, now = random.Random(1), timezone.now()
    users = User.objects.bulk_create(User(username=f"Player{n}") for n in range(count))
    server = Server.objects.create(seen_at=time.time() + 3600)
    Presence.objects.bulk_create(Presence(server=server, user=user) for user in users)
    Block.objects.bulk_create(
        Block(blocker=user, blocked=users[n - 1]) for n, user in enumerate(users)
    )
    Rating.objects.bulk_create(
        Rating(user=user, ladder=ladder, mu=mu, sigma=60, shown=round(mu))
        for user in users
        for ladder in LADDERS
        for mu in [rng.gauss(1500, 100)]
    )
    Ticket.objects.bulk_create(
        Ticket(
            user=user,
            ladders=rng.choice([LADDERS, [rng.choice(LADDERS)]]),
            joined_at=now - timedelta(seconds=rng.uniform(0, 60)),
        )
        for user in users
    )


def time_passes(title):
    from games.lobby.ranked.matchmaker import run_pass
    from games.models import Match

    processor, elapsed = [], []
    for _ in range(9):
        Match.objects.all().delete()
        began = time.process_time(), time.perf_counter()
        run_pass()
        processor.append(1000 * (time.process_time() - began[0]))
        elapsed.append(1000 * (time.perf_counter() - began[1]))
    medians = f"{statistics.median(processor):6.1f} {statistics.median(elapsed):6.1f}"
    print(f"  {title:16} {medians}  ({Match.objects.count()} matches)")


if __name__ == "__main__":
    main(sys.argv[1:])
