"""Counting a finished game into the running totals.

The outbox does it after the game's last move, so that no move waits on these shared rows.
"""

from django.db import connection

from games import outbox, tasks
from games.engine import outcomes
from games.engine.notation import parse_move
from games.models import Game, Mode
from games.play import store
from games.play.screen.scene import people_of

# The ORM's upsert can only replace a value, and this must add to one.
_ADD_ONE = (
    "INSERT INTO games_tally (with_bots, mode, house_rules, question, answer, games)"
    " VALUES (%s, %s, %s, %s, %s, 1) ON CONFLICT (with_bots, mode, house_rules, question, answer)"
    " DO UPDATE SET games = games_tally.games + 1"
)


def count_more(batch: int = outbox.BATCH) -> bool:
    """Count those that the ticker has not reached yet. True if there may be more."""
    return outbox.work_off(tasks.COUNT_GAME, batch)


def count_game(game_id: str) -> None:
    try:
        game = store.read(game_id)
    except Game.DoesNotExist:  # it went with its guest
        return
    if game.status != Game.Status.FINISHED or not game.sitting.moves:
        return
    state, (last_move,) = game.state, store.read_steps(game, game.sitting.moves - 1)
    with_bots = not all(person.is_human for person in people_of(game_id))
    table = with_bots, Mode.of(state.setup).value, " ".join(state.setup.house_rules)
    with connection.cursor() as cursor:
        for question, answer in outcomes.answers(state, parse_move(last_move.notation)):
            cursor.execute(_ADD_ONE, [*table, question, answer])
