"""Moves that queue for SQLite go into one commit, and still stand or fall one by one."""

import asyncio
import threading
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction

from games import broadcast, database
from games.engine.errors import Refusal
from games.engine.moves import DrawDeck, End
from games.models import Move
from games.play import actions, store
from tests.support.cast import game_of

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def games(transactional_db, ann, ben):
    return [game_of(ann, ben) for _ in range(3)]


@pytest.fixture
def announced(monkeypatch):
    monkeypatch.setattr(broadcast, "_server", None)  # so that it is put back
    return []


def all_at_once(writes, announced):
    async def run():
        broadcast.route_through(lambda message: announced.append(message["group"]))
        queued = threading.Event()
        database.in_database(queued.wait)
        answers = [database.in_shared_commit(write) for write in writes]
        queued.set()
        try:
            return await asyncio.gather(*answers, return_exceptions=True)
        finally:
            await database.in_database(lambda: connection.close())

    return asyncio.run(run())


def move_in(game, move=None):
    return partial(actions.play, actions.Actor(game.id, 0), 0, [move or DrawDeck()])


def versions(games):
    return [store.read(game.id).version for game in games]


def test_waiting_writes_are_committed_together_up_to_a_limit(transactional_db, announced):
    happened = []

    @transaction.atomic
    def write():
        happened.append("w")
        transaction.on_commit(lambda: happened.append("c"))

    most = database.LARGEST_GROUP
    all_at_once([write] * (most + 2), announced)
    assert "".join(happened) == "w" * most + "c" * most + "wwcc"


def test_a_refused_move_spoils_no_other(games, announced):
    first, second, third = games
    writes = [move_in(first), move_in(second, End()), move_in(third), move_in(first)]
    answers = all_at_once(writes, announced)
    assert [isinstance(answer, Refusal) for answer in answers] == [False, True, False, True]
    assert versions(games) == [1, 0, 1]
    assert announced == [f"game.{first.id}", f"game.{third.id}"]


@pytest.mark.parametrize(
    ("raised", "told"), [(ZeroDivisionError, ZeroDivisionError), (StopIteration, RuntimeError)]
)
def test_a_write_that_breaks_half_way_is_undone_alone(games, announced, raised, told):
    @transaction.atomic
    def faulty():
        move_in(games[1])()
        raise raised

    answers = all_at_once([move_in(games[0]), faulty, move_in(games[2])], announced)
    assert isinstance(answers[1], told)
    assert versions(games) == [1, 0, 1]
    assert len(announced) == 2


@pytest.mark.parametrize("objection", ["at the statement", "at the commit"])
def test_when_the_database_objects_to_one_the_rest_are_kept_once(games, announced, objection):
    if objection == "at the statement":
        Move.objects.create(game=games[1], number=0, events="[]", made_at=0)
        faulty = move_in(games[1])
    else:  # a foreign key is checked last
        faulty = partial(Move.objects.create, game_id="absent", number=0, events="[]", made_at=0)
    answers = all_at_once([move_in(games[0]), faulty, move_in(games[2])], announced)
    assert [type(answer) for answer in answers] == [actions.Update, IntegrityError, actions.Update]
    assert versions(games) == [1, 0, 1]
    assert announced == [f"game.{games[0].id}", f"game.{games[2].id}"]


def test_a_locked_database_is_waited_for_once(games, announced, monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
    with transaction.atomic():  # holds the lock, as another program might
        answers = all_at_once([move_in(game) for game in games], announced)
    assert "locked" in str(answers[0])
    assert answers == [answers[0]] * 3
    assert versions(games) == [0, 0, 0]
