import json
import re
import subprocess
import sys
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from games.engine.records import parse_record
from games.engine.shuffle import fingerprint
from games.models import Game, GameReview
from games.play import actions
from tests.history.recorded import played_out, under_way
from tests.support.cast import client_of, game_of, make_due, play, ranked_game_of, resign, stacked

pytestmark = pytest.mark.both_databases

ADDRESSES = ("replay/", "replay/?view=1&move=2", "record.json", "review/")


def replay(client, game, query=""):
    return client.get(f"/games/{game.id}/replay/{query}")


def log_of(response):
    return [line.text for _, line in response.context["log"]]


def text_in(response, element_id):
    return unescape(re.search(rf'(?s)id="{element_id}"[^>]*>(.*?)</', response.text)[1])


@pytest.mark.parametrize("is_daily", [False, True])
def test_a_sealed_game_gives_nothing_away_to_anybody(client, ann, ben, cat, is_daily):
    game = under_way(ann, ben, daily=timezone.now().date() if is_daily else None)
    if is_daily:
        resign(game, 0)
    cat.is_staff = cat.is_superuser = True
    cat.save()
    for visitor in (client, client_of(ann), client_of(cat)):
        for address in ADDRESSES:
            response = visitor.get(f"/games/{game.id}/{address}")
            assert response.status_code == 403
            assert ("midnight" if is_daily else "still going on") in response.text
            assert game.state.seed not in response.text
            assert "<use" not in response.text
            assert "no-store" in response["Cache-Control"]
    assert not GameReview.objects.exists()


def test_a_daily_deal_opens_once_its_day_is_over(client, ann, ben):
    game = under_way(ann, ben, daily=timezone.now().date() - timedelta(days=1))
    resign(game, 0)
    assert game.state.seed in replay(client, game).text


def test_a_lesson_has_no_replay(client, ann, ben):
    resign(game := game_of(ann, ben), 0)
    Game.objects.update(kind_key="lesson", lesson="any")
    for address in ADDRESSES:
        response = client.get(f"/games/{game.id}/{address}")
        assert (response.status_code, "Lessons have no replay" in response.text) == (404, True)


def test_an_unknown_game_is_not_found(client, db):
    assert client.get("/games/000000000000/replay/").status_code == 404


def test_a_closed_game_replays_as_far_as_it_went(client, ann, ben):
    game = under_way(ann, ben)
    make_due(game)
    actions.time_out(game.id)
    assert "Ann&#x27;s turn." in replay(client, game, "?move=1").context["regions"]["prompt"]
    assert "Game closed" in replay(client, game, "?move=2").context["regions"]["prompt"]


def test_an_aborted_game_shows_its_deal(client, ann, ben):
    game = ranked_game_of(ann, ben)
    resign(game, 0)
    response = replay(client, game)
    assert "Game aborted" in response.context["regions"]["prompt"]
    assert "/review/" not in response.text


def test_the_clock_is_named_once_for_a_turn_that_it_played(client, ann, ben):
    game = game_of(ann, ben, clock="fast")
    make_due(game)
    actions.time_out(game.id)
    resign(game, 1)
    assert log_of(replay(client, game)).count("Ann ran out of time.") == 1


def test_one_players_view_holds_back_what_they_did_not_see(client, ann, ben):
    game = under_way(ann, ben)
    resign(game, 1)
    assert log_of(replay(client, game))[0] == "Ann drew the 2 of hearts from the deck."
    assert log_of(replay(client, game, "?view=1"))[0] == "Ann drew the 2 of hearts from the deck."
    bens = replay(client, game, "?view=2")
    assert log_of(bens)[0] == "Ann drew a card from the deck."
    assert not any("#c2H" in piece for piece in bens.context["reel"]["pieces"])


def test_one_players_view_shows_the_hand_that_they_stole_from(client, ann, ben):
    game = game_of(ann, ben, deck=stacked("3H 4S 5D 6C 7H", ""))
    play(game, "draw deck", "drop run 3H 4S 5D 6C 7H")
    resign(game, 1)
    thief, victim = (client.get(f"/games/{game.id}/replay/?view={seat}") for seat in (1, 2))
    assert ("Their hand" in thief.text, "Their hand" in victim.text) == (True, False)


def test_a_player_sits_at_the_bottom_of_their_own_game(client, ann, ben):
    game = played_out(ann, ben)
    assert replay(client_of(ben), game).context["near"].name == "Ben"
    assert replay(client, game).context["near"].name == "Ann"


def test_a_link_opens_at_its_move_and_a_bad_one_somewhere_sensible(client, ann, ben):
    game = under_way(ann, ben)
    resign(game, 1)
    wanted = {"2": 2, "+2+": 2, "99": 3, "-4": 0, "x": 0, "%00": 0, "²": 0, "9" * 5000: 0}
    for asked, shown in wanted.items():
        assert replay(client, game, f"?move={asked}&view={asked}").context["move"] == shown


def test_a_replay_takes_a_constant_number_of_queries(client, ann, ben, django_assert_num_queries):
    game = played_out(ann, ben)
    with django_assert_num_queries(4):
        replay(client, game)


def test_the_download_replays_to_the_games_end(client, ann, ben, cat, dan):
    game = played_out(ann, ben, cat, dan, teams=True)
    response = client.get(f"/games/{game.id}/record.json")
    data = json.loads(response.content)
    assert response["Content-Disposition"].startswith("attachment")
    assert data["names"] == ["Ann", "Ben", "Cat", "Dan"]
    assert parse_record(data).replay()[0] == game.state


def test_a_deleted_players_name_is_in_neither_replay_nor_record(client, ann, ben):
    game = played_out(ann, ben)
    ann.kind = "deleted"
    ann.save()
    for address in ("replay/", "record.json"):
        text = client.get(f"/games/{game.id}/{address}").text
        assert "Deleted player" in text
        assert not re.search(r"\bAnn\b", text)


def test_the_script_on_the_page_proves_the_hash_shown_in_play_and_the_deal(client, ann, ben):
    game = game_of(ann, ben)
    hand, in_play = game.state.hands[0], client_of(ann).get(game.get_absolute_url()).text
    resign(game, 0)
    page = replay(client, game)
    command = [sys.executable, "-c", text_in(page, "check"), text_in(page, "seed")]
    digest, deck = subprocess.check_output(command, text=True).splitlines()
    assert digest == text_in(page, "fingerprint") == fingerprint(game.state.seed)
    assert digest in in_play
    assert deck == text_in(page, "shuffled")
    assert sorted(deck.split()[:10]) == sorted(map(str, hand))
