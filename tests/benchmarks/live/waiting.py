"""Very many slow games that wait for a move, as copies of one."""

import random
import time
from copy import copy

from django.db import transaction

from games.models import Clock, Game, InboxItem, Player, WaitingTurn
from games.models.choices import new_id
from games.owner import counting
from games.play import slow_turns
from games.play.clock import DAY
from tests.benchmarks.live import deals

BATCH, GAMES_A_PAIR = 1000, 10


def deal_slow_games(how_many):
    """Their deadlines are spread from one day to four."""
    original = Game.objects.get(pk=deals.Deal(deals.new_people(2), clock=Clock.ONE_DAY).id)
    seats, news = list(original.players.order_by("seat")), InboxItem.objects.get(news="your-turn")
    for done in range(1, how_many, BATCH):
        with transaction.atomic():
            people = list(deals.new_people(2 * BATCH // GAMES_A_PAIR))
            games = Game.objects.bulk_create(
                _like(original, id=new_id(), due_at=time.time() + random.uniform(1, 4) * DAY)
                for _ in range(min(BATCH, how_many - done))
            )
            movers = Player.objects.bulk_create(
                _like(seat, id=None, game=game, user=people[(2 * at + seat.seat) % len(people)])
                for at, game in enumerate(games)
                for seat in seats
            )[::2]
            WaitingTurn.objects.bulk_create(
                WaitingTurn(player=it, warn_at=it.game.due_at - slow_turns.LOW_TIME)
                for it in movers
            )
            InboxItem.objects.bulk_create(
                _like(news, id=None, user=it.user, subject=slow_turns.subject_of(it.game_id))
                for it in movers
            )
    counting.count_all(batch=10_000)  # a real site has counted each as it was dealt


def _like(row, **changes):
    row = copy(row)
    for name, value in changes.items():
        setattr(row, name, value)
    return row
