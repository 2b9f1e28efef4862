"""Matches for tests."""

from games import outbox, tasks
from games.engine.state import Setup
from games.lobby.series.progress import start_series
from games.models import Clock, OutboxItem
from games.play.start import Entrant
from tests.support.cast import pass_turns, resign


def match_of(*players, teams=False, rules=(), clock=Clock.UNTIMED, **fields):
    """Users and bot levels, in their seats for the first game."""
    seated = [Entrant(bot=it) if isinstance(it, str) else Entrant(it) for it in players]
    setup = Setup(len(players), teams, rules)
    return start_series(setup, seated, clock, bot_pause=0, **fields).in_series.series


def lose(series, *losers, after_rounds=0):
    """They resign the latest game, which is then scored."""
    game = series.latest_game
    pass_turns(game, after_rounds * game.players.count())
    for loser in losers:
        resign(game, game.players.get(user=loser).seat)
    outbox.work_off(tasks.SCORE_SERIES)
    return game


def sit_out_the_interval():
    OutboxItem.objects.filter(task=tasks.CONTINUE_SERIES.name).update(due_at=0)
    outbox.work_off(tasks.CONTINUE_SERIES)


def results(series):
    return [place.result for place in series.players.all()]
