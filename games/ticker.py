"""Everything that happens because time passes. Every server process runs one of these."""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError

from games import outbox, switches
from games.database import in_database
from games.events.seasons import closing as seasons
from games.events.tournaments import director
from games.history.reviews import queue as review_queue
from games.lab import queue as lab_queue
from games.lobby.friends import challenges, invites
from games.lobby.ranked import matchmaker
from games.lobby.slow import matchmaker as slow_matchmaker
from games.operations import housekeeping, locks, older_processes, scheduled_backups
from games.operations.clock_watch import ClockWatch
from games.owner import counting, maintenance, metrics, notice
from games.play import alarm, due, minding, open_pages, slow_turns
from games.sockets import presence
from games.sockets.local_groups import local_groups
from games.sockets.site_consumer import SiteConsumer
from games.solo.daily import par

log = logging.getLogger(__name__)
RETRY_AFTER = 2.0
ASK_DATABASE_AGAIN = 0.5
BETWEEN_COUNTS = 0.02  # so that counting an upgraded site's past leaves most time to moves

Job = Callable[[], Awaitable[None]]


class Periods(NamedTuple):
    """Seconds between the rounds of each job. The setting TICKER_PERIODS may name other values."""

    due_games: float = 1.0
    heartbeats: float = 0.05
    catching_up: float = 2.0
    revoked_sockets: float = 4.0
    presence: float = 1.0
    matchmaking: float = 1.0
    reviews: float = 1.0
    outbox: float = 1.0
    older_processes: float = 10.0
    housekeeping: float = 600.0
    seasons: float = 60.0
    lab: float = 1.0
    slow_games: float = 30.0
    challenges: float = 1.0
    invitations: float = 10.0
    takeovers: float = 0.5
    tournaments: float = 1.0
    switches: float = 2.0
    figures: float = 10.0
    backups: float = 10.0
    metrics: float = 10.0


def start_with_server() -> None:
    """Daphne has no lifespan event, and clocks must run with nobody connected."""
    if reactor := sys.modules.get("twisted.internet.reactor"):
        # Through callLater, so that the asyncio loop is running too.
        reactor.callWhenRunning(reactor.callLater, 0, ticker.start)


class Ticker:
    def __init__(self, periods: Periods) -> None:
        self.periods = periods
        self.register = presence.PresenceRows(presence.THIS_SERVER)
        self._clock = ClockWatch()
        self._busy: set[str] = set()
        self._last_seat_seen = 0
        self._started = False

    def start(self) -> None:
        if self._started:
            return
        self._started = True
        _claim_a_place()  # `serve` has one already, but a bare `daphne` has not
        local_groups.start()
        for rest, job in self.jobs():
            local_groups.spawn(_repeat(job, rest))

    def jobs(self) -> tuple[tuple[float, Job], ...]:
        """Each with its rest between rounds."""
        every = self.periods
        return (
            (0, self._move_due_games_on),
            (every.takeovers, _take_over_games),
            (every.heartbeats, open_pages.send_heartbeats),
            (every.catching_up, open_pages.catch_up),
            (every.revoked_sockets, open_pages.close_revoked_sockets),
            (every.presence, self._share_presence),
            (every.matchmaking, _match_the_queue),
            (every.slow_games, _look_after_slow_games),
            (every.challenges, _end_stale_challenges),
            (every.invitations, _end_stale_invitations),
            (every.tournaments, director.keep_time),
            (every.tournaments, director.pair_rounds),
            (every.reviews, review_queue.work_on_next),
            (every.reviews, par.work_out_next),
            (every.lab, lab_queue.play_waiting_runs),
            (every.outbox, outbox.work_off_in_database),
            (every.outbox, outbox.work_off_outside),
            (every.older_processes, _complete_older_processes_games),
            (every.seasons, _close_seasons),
            (every.switches, _follow_switches),
            (every.figures, _count_figures),
            (every.figures, self._count_older_endings),
            (every.backups, scheduled_backups.make_if_due),
            (every.metrics, metrics.share_reading),
            (0, self._keep_house),
            (every.due_games, self._watch_the_clock),
            (ASK_DATABASE_AGAIN, _keep_the_place),
        )

    async def _move_due_games_on(self) -> None:
        next_look = time.time() + self.periods.due_games
        for game_id, due_at in await in_database(due.upcoming, next_look):
            if due_at > time.time():
                next_look = due_at
                break
            if game_id not in self._busy:
                self._busy.add(game_id)
                local_groups.spawn(self._move_on(game_id))
        await alarm.sleep_until(min(next_look, time.time() + self.periods.due_games))

    async def _move_on(self, game_id: str) -> None:
        try:
            await due.move_on(game_id)
        except (OperationalError, InterfaceError):
            await asyncio.sleep(ASK_DATABASE_AGAIN)  # the next look logs the outage
        except Exception:
            log.exception("Game %s could not be moved on", game_id)
            await asyncio.sleep(RETRY_AFTER)
        finally:
            self._busy.discard(game_id)

    async def _share_presence(self) -> None:
        places = {(it.session.user_id, it.game_id) for it in SiteConsumer.open if it.session}
        await in_database(self.register.update, places)

    async def _watch_the_clock(self) -> None:
        await in_database(self._clock.look)

    async def _count_older_endings(self) -> None:
        self._last_seat_seen = await in_database(counting.count_endings_after, self._last_seat_seen)

    async def _keep_house(self) -> None:
        await asyncio.sleep(self.periods.housekeeping)
        await _count_figures()  # while there is still something to count
        for chore in housekeeping.CHORES:
            cleared = 0
            while some := await in_database(chore):
                cleared += some
            if cleared:
                log.info("Cleared away %d %s", cleared, chore.__name__.replace("_", " "))


async def _repeat(job: Job, rest: float) -> None:
    name, is_waiting = job.__name__.lstrip("_"), False
    while True:
        try:
            await job()
            is_waiting = False
        except switches.GamesStopped:
            await asyncio.sleep(RETRY_AFTER)
        except (OperationalError, InterfaceError) as error:
            if not is_waiting:
                cause = str(error).partition("\n")[0]
                log.warning("The ticker's %s is waiting for the database: %s", name, cause)
            is_waiting = True
            await asyncio.sleep(ASK_DATABASE_AGAIN)
        except Exception:
            log.exception("The ticker's %s failed", name)
            await asyncio.sleep(RETRY_AFTER)
        await asyncio.sleep(rest)


def _claim_a_place() -> None:
    try:
        locks.place.claim()
    except locks.Taken as refusal:
        log.critical("%s", refusal)
        os._exit(1)


async def _keep_the_place() -> None:
    await asyncio.to_thread(_claim_a_place)


async def _take_over_games() -> None:
    while await in_database(minding.take_over):
        pass


async def _match_the_queue() -> None:
    if switches.shown.games_stopped:
        await in_database(maintenance.empty_queue)
        return
    steps = matchmaker.steps_of_a_pass()
    while await in_database(next, steps, False):
        pass


async def _follow_switches() -> None:
    await in_database(switches.refresh)
    await notice.tell_open_pages()


async def _count_figures() -> None:
    while await in_database(counting.count_some):  # noqa: ASYNC110 - a rest, and not a wait
        await asyncio.sleep(BETWEEN_COUNTS)


async def _look_after_slow_games() -> None:
    for step in (slow_turns.warn_of_low_time, slow_matchmaker.run_round):
        while await in_database(step):
            pass


async def _end_stale_challenges() -> None:
    await in_database(challenges.end_stale)


async def _end_stale_invitations() -> None:
    await in_database(invites.end_stale)


async def _close_seasons() -> None:
    await in_database(seasons.close_those_over)


async def _complete_older_processes_games() -> None:
    while await in_database(older_processes.complete_their_games):
        pass


ticker = Ticker(Periods(**getattr(settings, "TICKER_PERIODS", {})))
