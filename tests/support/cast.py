"""People and games for tests."""

import time

from django.conf import settings
from django.test import Client

from accounts.models import User
from games.engine.notation import parse_move
from games.engine.state import Setup
from games.lessons.script import stack
from games.models import Clock, Game
from games.play import actions, store
from games.play.start import Entrant, start_game

PASSWORD = "correct horse battery"


def member(name, **fields):
    """Without a password, which is slow to hash, unless one is given."""
    return User.objects.create_user(name, **fields)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def session_of(user):
    return client_of(user).cookies[settings.SESSION_COOKIE_NAME].value


def stacked(*hands, up="", draws=""):
    return stack(hands, up, draws)


def game_of(*players, teams=False, rules=(), clock=Clock.UNTIMED, **fields):
    """Users and bot levels in seat order. Takes `deck`, `seed` and `Game`'s fields too."""
    seated = [Entrant(bot=it) if isinstance(it, str) else Entrant(it) for it in players]
    fields.setdefault("bot_pause", 0)
    return start_game(Setup(len(players), teams, rules), seated, clock, **fields)


def ranked_game_of(*players, ladder="duel", **fields):
    teams = ladder == "teams"
    return game_of(*players, teams=teams, clock=Clock.STANDARD, ladder=ladder, **fields)


def play(game, *moves):
    """Make each move through the writer, for whoever's turn it is."""
    for move in moves:
        now = store.read(game.id)
        actions.play(actions.Actor(game.id, now.state.seat), now.version, [parse_move(move)])
    game.refresh_from_db()


def pass_turns(game, count):
    """Draw from the deck and discard the drawn card."""
    for _ in range(count):
        play(game, "draw deck")
        drawn = store.read_steps(store.read(game.id))[-1].events[0].cards[0]
        play(game, f"discard {drawn}")


def resign(game, seat):
    actions.resign(actions.Actor(game.id, seat))
    game.refresh_from_db()


def make_due(game, seconds=0):
    Game.objects.filter(pk=game.pk).update(due_at=time.time() + seconds)


def eventually(condition, within=15):
    deadline = time.monotonic() + within
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result
