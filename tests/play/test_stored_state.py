"""During an upgrade, processes of two releases write the same games."""

import json

import pytest

from games import outbox, tasks
from games.engine.errors import Refusal
from games.engine.snapshot import STATE_KEYS, dump_event, dump_state, load_event
from games.models import Game, OutboxItem, Tally
from games.operations import older_processes
from games.play import store
from tests.support.cast import client_of, game_of, pass_turns, play, ranked_game_of, resign

pytestmark = pytest.mark.both_databases


def rewrite(game, column, change):
    data = json.loads(getattr(game, column))
    change(data)
    Game.objects.filter(pk=game.pk).update(**{column: json.dumps(data)})


def test_what_a_newer_release_stored_outlives_our_moves(ann, ben):
    game = game_of(ann, ben, clock="standard")
    rewrite(game, "snapshot", lambda data: data.update(omen=[1, 2]))
    rewrite(
        game, "sitting", lambda it: (it.update(match="m"), it["seats"][0].update(away={"d": 3}))
    )

    pass_turns(game, 2)
    resign(game, 1)

    sitting = json.loads(game.sitting)
    assert json.loads(game.snapshot)["omen"] == [1, 2]
    assert (sitting["match"], sitting["seats"][0]["away"]) == ("m", {"d": 3})
    assert sitting["seats"][0]["has_moved"]
    assert "away" not in sitting["seats"][1]


def test_a_key_that_an_older_release_did_not_store_has_its_default(ann, ben):
    game = game_of(ann, ben, clock="standard")
    rewrite(game, "sitting", lambda data: data["seats"][0].pop("timeouts"))
    assert store.read(game.id).mover[:3] == ("", 90, 0)


def test_the_first_releases_lists_are_written_and_read(ann):
    game = game_of(ann, "easy", clock="standard")
    play(game, "draw deck")
    assert json.loads(game.sitting)["sitters"][0] == ["", 90, 0, True, False, 0]

    def as_it_writes(data):
        del data["seats"]
        data["sitters"][0][2] = 2

    rewrite(game, "sitting", as_it_writes)
    assert store.read(game.id).mover.timeouts == 2


def test_the_known_keys_are_those_that_a_snapshot_has(ann, ben):
    assert set(dump_state(game_of(ann, ben).state)) == STATE_KEYS


def test_an_event_may_have_grown(ann, ben):
    game = game_of(ann, ben)
    play(game, "draw deck")
    (event,) = store.read_steps(store.read(game.id))[0].events
    assert load_event([*dump_event(event), "more"]) == event


@pytest.mark.parametrize("novelty", ["kind", "house rule"])
def test_a_game_that_only_a_newer_release_understands_is_left_to_it(ann, ben, cat, novelty):
    game = game_of(ann, ben)
    if novelty == "kind":
        Game.objects.update(kind_key="from-the-future")
    else:
        rewrite(game, "snapshot", lambda data: data.update(rules=["from-the-future"]))
    with pytest.raises(Refusal, match="being upgraded"):
        play(game, "draw deck")
    statuses = [client_of(who).get(game.get_absolute_url()).status_code for who in (ann, cat)]
    assert statuses == [200, 403]
    assert ann.seats.in_progress().count() == 1
    Game.objects.update(status="finished")
    assert client_of(ann).get(f"/games/{game.id}/replay/").status_code in (403, 404)


def test_games_that_the_first_release_deals_and_ends_are_completed(ann, ben, cat):
    ended, going_on = game_of(ann, ben), ranked_game_of(ann, cat)
    resign(ended, 0)
    Game.objects.update(kind_key="", ending_posted=False)
    OutboxItem.objects.all().delete()
    assert store.read(going_on.id).kind.rated

    for _ in range(2):
        older_processes.complete_their_games()
        outbox.work_off(tasks.COUNT_GAME)

    keys = dict(Game.objects.values_list("pk", "kind_key"))
    assert keys == {ended.pk: "casual", going_on.pk: "ranked"}
    assert Tally.objects.get(question="ending").games == 1
