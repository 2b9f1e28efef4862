"""Finished games without the play, and reading the pages that list them."""

import re

from django.db import transaction
from django.utils import timezone

from games.models import Game, Player
from games.ratings import ledger
from tests.support.sockets import text_of


@transaction.atomic
def result_of(*players, won=(0,), ladder="duel", teams=False, at=None, **fields):
    """Users and bot levels in seat order, and the seats that won. With none, it is a draw."""
    at = at or timezone.now()
    mode = "2v2" if teams or ladder == "teams" else str(len(players))
    shared = {"mode": mode, "ladder": ladder, "finished_at": at}
    game = Game.objects.create(status="finished", bot_pause=0, **shared, **fields)
    seats = Player.objects.bulk_create(
        Player(
            game=game,
            seat=seat,
            playing=False,
            result="win" if seat in won else "loss" if won else "draw",
            place=2 if won and seat not in won else 1,
            **{"bot" if isinstance(who, str) else "user": who},
            **shared,
        )
        for seat, who in enumerate(players)
    )
    if ladder:
        ledger.rate_game(seats)
    return game


def table_rows(response):
    body = response.text.partition("<tbody>")[2]
    return [text_of(row) for row in re.findall(r"<tr.*?</tr>", body, re.DOTALL)]


def replay_links(response):
    return re.findall(r'href="/games/(\w+)/replay/"', response.text)
