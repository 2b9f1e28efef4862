import time

import pytest
from django.db.models import F

from games.models import Game, Move, Pulse, Strike
from games.play import due
from tests.support.cast import game_of, make_due, play, ranked_game_of, stacked
from tests.support.servers import REAL_SETTINGS

pytestmark = pytest.mark.both_databases


def _let_time_pass(seconds):
    """Moving everything stored into the past is the same as waiting."""
    Game.objects.update(due_at=F("due_at") - seconds)
    Pulse.objects.update_or_create(pk=1, defaults={"at": time.time() - seconds})


def test_a_long_outage_in_the_middle_of_a_steal_costs_nobody_anything(own_server, join, ann, ben):
    server = own_server(**REAL_SETTINGS)
    game = ranked_game_of(ann, ben, deck=stacked("X", ""))
    play(game, "draw deck", "steal")
    make_due(game, 20)
    before = join(server, game, ann)
    assert "Ben" in before.text("seat-1")

    server.kill()
    _let_time_pass(90)
    make_due(game, 20 - 90)
    server.start()

    after = join(server, game, ann).reach(before.version + 1)
    assert (after.hand, after.regions["seat-1"]) == (before.hand, before.regions["seat-1"])
    assert after.seconds_left == pytest.approx(20 + due.TIME_TO_RECONNECT, abs=4)
    assert not game.moves.filter(made_by=Move.By.CLOCK).exists()
    assert not Strike.objects.exists()
    after.play("take nothing")


def test_downtime_is_credited_once_and_bots_get_none(ann, ben):
    people, bots = game_of(ann, ben, clock="fast"), game_of("easy", ann)
    _let_time_pass(90)

    for _ in range(2):
        assert [game_id for game_id, _ in due.upcoming(time.time())] == [bots.id]
    credited = Game.objects.get(pk=people.pk).due_at
    assert credited == pytest.approx(people.due_at + due.TIME_TO_RECONNECT, abs=1)
