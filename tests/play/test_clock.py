import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.engine.errors import Refusal
from games.engine.notation import parse_move
from games.play import actions, store
from games.play.clock import IDLE_LIMIT
from tests.support.cast import game_of, make_due, pass_turns, play, ranked_game_of, stacked

pytestmark = pytest.mark.both_databases


def seconds_left(game):
    return pytest.approx(store.read(game.id).due_at - time.time(), abs=4)


def run_out(game):
    make_due(game, -1)
    actions.time_out(game.id)
    game.refresh_from_db()


def test_a_standard_turn_has_thirty_seconds_and_then_the_reserve(ann, ben):
    assert seconds_left(game_of(ann, ben, clock="standard")) == 30 + 90


def test_each_steal_adds_fifteen_seconds(ann, ben):
    game = game_of(ann, ben, clock="standard", deck=stacked("3H 4S 5D 6C 7H X", ""))
    play(game, "draw deck", "drop run 3H 4S 5D 6C 7H", "take nothing", "steal")
    assert seconds_left(game) == 30 + 15 + 15 + 90


def test_reserve_that_was_spent_does_not_come_back(ann, ben):
    game = game_of(ann, ben, clock="standard")
    make_due(game, 50)
    pass_turns(game, 2)
    assert seconds_left(game) == 30 + 50


def test_a_timeout_draws_from_the_deck_and_spares_wilds_and_steal_cards(ann, ben):
    hand = "W W W W W X X X X 2C"
    game = game_of(ann, ben, clock="standard", deck=stacked(hand, "", draws="W"))
    run_out(game)
    assert game.record().moves == ("draw deck", "discard 2C")
    assert set(game.moves.values_list("made_by", flat=True)) == {"clock"}


def test_nobody_times_out_before_the_deadline(ann, ben):
    with pytest.raises(actions.Stale):
        actions.time_out(game_of(ann, ben, clock="standard").id)


def test_three_timeouts_running_count_as_leaving(ann, ben):
    game = game_of(ann, ben, clock="standard")
    for _ in range(2):
        run_out(game)
        pass_turns(game, 1)
    run_out(game)
    assert game.state.winners == (1,)
    assert game.players.get(seat=0).left


def test_a_turn_played_in_time_starts_the_count_again(ann, ben):
    game = game_of(ann, ben, clock="standard")
    for turns_between in (1, 3, 1, 1):
        run_out(game)
        pass_turns(game, turns_between)
    assert game.status == "live"


def test_an_untimed_game_is_closed_after_an_idle_week(ann):
    game = game_of(ann, "easy")
    assert seconds_left(game) == IDLE_LIMIT
    run_out(game)
    assert (game.status, game.due_at) == ("closed", None)
    assert not game.players.filter(playing=True).exists()


def test_a_ranked_reserve_comes_with_the_first_move(ann, ben):
    game = ranked_game_of(ann, ben)
    assert seconds_left(game) == 30
    play(game, "draw deck")
    assert seconds_left(game) == 30 + 90


@pytest.mark.django_db(transaction=True)
def test_a_discard_at_the_deadline_is_the_move_or_the_timeout_never_both(ann, ben):
    def race(together, act):
        together.wait()
        try:
            return bool(act())
        except Refusal:
            return False
        finally:
            connection.close()

    for _ in range(8):
        game = game_of(ann, ben, clock="standard", deck=stacked("W", ""))
        play(game, "draw deck")
        make_due(game, -0.01)
        rivals = [
            lambda id=game.id: actions.play(actions.Actor(id, 0), 1, [parse_move("discard W")]),
            lambda id=game.id: actions.time_out(id),
        ]
        with ThreadPoolExecutor(2) as pool:
            moved, timed_out = pool.map(race, [Barrier(2)] * 2, rivals)
        assert moved != timed_out
        assert game.moves.count() == 2
        assert (game.record().moves[-1] == "discard W") == moved
