"""What a server does with nobody on it must not grow with the slow games that wait."""

import asyncio

import pytest
from django.db import connection

from games import ticker
from games.database import in_database
from games.models import AwaitedSeat, Game, InboxItem
from games.operations import housekeeping
from games.owner import counting, maintenance, metrics
from games.play import alarm, due
from tests.benchmarks.live.waiting import deal_slow_games

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite_only]


async def steps_of(job):
    """Of SQLite's virtual machine, which unlike seconds are the same on every run."""

    def count_with(handler):
        connection.ensure_connection()
        connection.connection.set_progress_handler(handler, 1)

    steps = []
    await job()  # the first round may have something to do
    await in_database(count_with, lambda: steps.append(1))
    try:
        await job()
    finally:
        await in_database(count_with, None)
    return len(steps)


async def idle_round():
    jobs = ticker.Ticker(ticker.Periods(due_games=0, housekeeping=0)).jobs()
    # That one would hold the site's place for good, and reads no table.
    jobs = {job.__name__: job for _, job in jobs if job is not ticker._keep_the_place}
    others = (*housekeeping.CHORES, metrics._live_games, maintenance.under_way)
    jobs |= {it.__name__: lambda it=it: in_database(it) for it in others}
    return {name: await steps_of(job) for name, job in jobs.items()}


def test_no_job_of_the_ticker_reads_every_waiting_slow_game(monkeypatch):
    # The jobs set these, and later tests must not meet a ticker whose loop has closed.
    for module, name in ((alarm, "_loop"), (due, "looked_at")):
        monkeypatch.setattr(module, name, getattr(module, name))
    monkeypatch.setattr(counting, "SEATS_WATCHED", 10)
    deal_slow_games(500)
    beside_many = asyncio.run(idle_round())
    assert AwaitedSeat.objects.count() == 1000
    Game.objects.exclude(pk__in=Game.objects.values("pk")[:20]).delete()
    InboxItem.objects.exclude(pk__in=InboxItem.objects.values("pk")[:20]).delete()
    counting.count_all()
    beside_few = asyncio.run(idle_round())
    assert AwaitedSeat.objects.count() == 40
    assert beside_few["_count_older_endings"] > 0
    grown = {
        it: (few, beside_many[it]) for it, few in beside_few.items() if beside_many[it] > few + 100
    }
    assert grown == {}
