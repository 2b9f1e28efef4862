"""Playing the runs that are waiting, a batch at a time and each in its turn.

Any server may take the next batch, and plays it in another process at the lowest priority. It keeps
renewing its claim, so if it dies the claim soon lapses, and only that batch is played again.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from django.conf import settings

from games.bots import experiments
from games.database import in_database
from games.engine.house_rules import are_known
from games.lab import runs
from games.models import LabRun
from games.play.thinking import WorkerProcess

log = logging.getLogger(__name__)
RENEW_EVERY = 3.0
BUSY = 0.5  # of a core


class Load:
    """A low priority is no help where cores are shared or rationed, so the lab also gives way."""

    def __init__(self, used: Callable[[], float] = time.process_time) -> None:
        self._used = used
        self._before = used(), time.monotonic()

    def is_high(self) -> bool:
        """Whether this process has been busy since it was last asked."""
        (used, then), self._before = self._before, (self._used(), time.monotonic())
        return self._before[0] - used > BUSY * (self._before[1] - then)


_player = WorkerProcess(niceness=getattr(settings, "LAB_NICENESS", 19))
_load = Load()


async def play_waiting_runs() -> None:
    while not _load.is_high():
        if not (run := await in_database(claim_next)):
            _player.dismiss()
            return
        await _play_batch(run)


async def _play_batch(run: LabRun) -> None:
    games = runs.batch_size(run)
    batch = _player.think(experiments.play_batch, run.setup, run.level, run.played, games)
    work = asyncio.ensure_future(batch)
    try:
        while not (await asyncio.wait([work], timeout=RENEW_EVERY))[0]:
            await in_database(_set_claim, run, time.time())
    finally:
        work.cancel()
    if error := work.exception():
        log.error("The lab failed at game %d of %s: %r", run.played, run, error)
        await in_database(_set_claim, run, None)
    else:
        await in_database(runs.add_batch, run, games, work.result())


def claim_next() -> LabRun | None:
    free = runs.waiting().filter(runs.unclaimed())
    for run in free.order_by("served_at"):
        if not are_known(run.setup.house_rules):  # a newer process will play it
            continue
        untaken = free.filter(pk=run.pk, played=run.played, tries=run.tries, wanted=run.wanted)
        run.tries += 1
        if untaken.update(tries=run.tries, claimed_at=time.time()):
            return run
    return None


def _set_claim(run: LabRun, at: float | None) -> None:
    """Unless the claim lapsed, and another process has taken over."""
    LabRun.objects.filter(pk=run.pk, played=run.played, tries=run.tries).update(claimed_at=at)
