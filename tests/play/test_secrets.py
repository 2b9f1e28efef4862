"""Two games that differ only in cards that a viewer cannot know must look the same to them."""

import re

import pytest
from django.test import Client

from games.engine.shuffle import fingerprint
from games.models import Game
from tests.support.cast import client_of, game_of, play, stacked

RUN = "drop run 3H 4S 5D 6C 7H"
ANNS = "3H 4S 5D 6C 7H X 1C 1D 2C 2D"
CATS = "9C 9C 9D 9D 10C 10C 10D 10D 11C 11C"
NEVER_THE_SAME = re.compile(r'name="csrfmiddlewaretoken" value="\w+"|[0-9a-f]{64}')


def page(game, user):
    response = (client_of(user) if user else Client()).get(game.get_absolute_url())
    assert response.status_code == 200
    assert game.state.seed not in response.text
    return NEVER_THE_SAME.sub("", response.text).replace(game.id, "")


def test_no_page_depends_on_another_hand_or_the_deck(ann, ben):
    first = game_of(ann, ben, deck=stacked("W W 1C", ANNS, up="12S", draws="8C 9C"))
    second = game_of(ann, ben, deck=stacked("12H 12H 1C", ANNS, up="12S", draws="W X"))
    for game in (first, second):
        play(game, "draw deck", "discard 1C")
    assert page(first, ben) == page(second, ben)
    assert page(first, None) == page(second, None)
    assert page(first, ann) != page(second, ann)


def test_no_frame_depends_on_another_hand_or_the_deck(server, join, ann, ben):
    seen = []
    for anns, draws in (("W W 1C", "8C 9C"), ("12H 12H 1C", "W X")):
        game = game_of(ann, ben, deck=stacked(anns, ANNS, up="12S", draws=draws))
        play(game, "draw deck", "discard 1C")
        socket = join(server, game, ben)
        assert game.state.seed not in socket.frames[0]
        seen.append(socket.frames[0])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("address", ["replay/", "record.json", "review/"])
def test_a_live_games_replay_and_download_give_nothing_away(ann, ben, address):
    game = game_of(ann, ben)
    play(game, "draw deck")
    response = client_of(ben).get(game.get_absolute_url() + address, follow=True)
    assert game.state.seed not in response.text
    assert response.status_code == 403
    assert "data-card=" not in response.text


def test_the_seeds_hash_is_shown_from_the_start(ann, ben):
    game = game_of(ann, ben)
    assert fingerprint(game.state.seed) in client_of(ann).get(game.get_absolute_url()).text


def test_after_a_look_nothing_follows_the_cards_that_were_seen(ann, ben):
    pages = []
    for bens_draw in ("W", "8S"):
        game = game_of(ann, ben, deck=stacked(ANNS, CATS, up="12S", draws=f"12C {bens_draw}"))
        play(game, "draw deck", RUN, "take hand 9C", "end", "draw deck")
        pages.append(page(game, ann))
    assert pages[0] == pages[1]
    assert "You looked at Ben&#x27;s hand: 9 of clubs" in pages[0]


def test_only_thief_and_victim_learn_which_card_left_a_hand(ann, ben, cat):
    first, second = (
        game_of(ann, ben, cat, deck=stacked(ANNS, "W 12H", CATS, up="12S")) for _ in range(2)
    )
    play(first, "draw deck", RUN, "look 1", "take hand W")
    play(second, "draw deck", RUN, "look 1", "take hand 12H")
    assert "You stole a wild from Ben&#x27;s hand." in page(first, ann)
    assert "Ann stole a wild from your hand." in page(first, ben)
    assert "Ann stole a card from Ben&#x27;s hand." in page(first, cat)
    assert page(first, cat) == page(second, cat)
    assert page(first, None) == page(second, None)


def test_only_the_partners_learn_what_a_swap_traded(ann, ben, cat, dan):
    deck = stacked(ANNS, "", CATS, "")
    first, second = (game_of(ann, ben, cat, dan, teams=True, deck=deck) for _ in range(2))
    play(first, "draw deck", "swap", "trade 1C 9C")
    play(second, "draw deck", "swap", "trade 2D 11C")
    assert "Ann gave you the Ace of clubs and took the 9 of clubs." in page(first, cat)
    for onlooker in (ben, dan, None):
        assert page(first, onlooker) == page(second, onlooker)


def test_a_host_can_close_a_game_to_spectators(ann, ben, cat):
    game = game_of(ann, ben, host=ann)
    switch = game.get_absolute_url() + "spectators/"
    assert client_of(ben).post(switch).status_code == 403
    assert client_of(ann).post(switch).status_code == 204
    assert not Game.objects.get().watchable
    assert client_of(cat).get(game.get_absolute_url()).status_code == 403
    assert client_of(ben).get(game.get_absolute_url()).status_code == 200
