import os
import subprocess
import sys
from random import Random

import pytest

from games.bots.levels import LEVELS, choose
from games.bots.selfplay import Game, play_game
from games.engine import moves
from games.engine.banks import Kind
from games.engine.cards import WILD, in_order
from games.engine.legality import refusal
from games.engine.perspective import perspective
from games.engine.state import Ending, Phase, Setup
from tests.bots.positions import (
    DUEL,
    RUN,
    SET,
    SETUPS,
    SUIT,
    TEAMS,
    banks,
    cards,
    moments,
    sample_game,
    view_of,
)

every_level = pytest.mark.parametrize("level", LEVELS)
good_levels = pytest.mark.parametrize("level", ["medium", "expert"])


def redealt(state, rng):
    """The same game with the cards that the seat to act cannot see dealt afresh."""
    shown = state.setup.partner(state.seat) if state.phase is Phase.TRADE else state.victim
    hidden = [seat for seat in state.setup.seats if seat not in (state.seat, shown)]
    pool = [*state.deck, *(card for seat in hidden for card in state.hands[seat])]
    rng.shuffle(pool)
    hands = tuple(
        in_order(pool.pop() for _ in hand) if seat in hidden else hand
        for seat, hand in enumerate(state.hands)
    )
    return state._replace(hands=hands, deck=tuple(pool), seed="another")


@every_level
@pytest.mark.parametrize("setup", SETUPS)
def test_each_level_finishes_a_game_in_each_mode(level, setup):
    state, _ = play_game(setup, "whole game", [level] * setup.players).replay()
    assert state.ending is Ending.BANKS


@every_level
@pytest.mark.parametrize("setup", [DUEL, TEAMS])
def test_redealing_unseen_cards_does_not_change_the_move(level, setup):
    rng = Random(1)
    for state, history in list(moments(sample_game(setup)))[::4]:
        other = redealt(state, rng)
        assert (other.hands, other.deck) != (state.hands, state.deck)
        first, second = (perspective(each, state.seat, history) for each in (state, other))
        assert choose(level, first) == choose(level, second)


@every_level
def test_moves_are_legal_without_a_history(level):
    for state, _ in list(moments(sample_game(TEAMS)))[::3]:
        view = perspective(state, state.seat)
        assert refusal(view, choose(level, view)) is None


@every_level
def test_play_goes_on_after_somebody_leaves(level):
    game = Game(Setup(4), "leavers")
    while not game.over:
        if len(game.moves) in (9, 20):
            game.play(moves.Leave(len(game.state.left)))
        game.play(choose(level, game.view()))
    assert game.state.left == (0, 1)
    assert game.state.ending is Ending.BANKS


def test_another_process_plays_the_same_game():
    script = (
        "import sys; from games.bots.selfplay import play_game;"
        "from games.engine.state import Setup;"
        "assert 'numpy' not in sys.modules;"
        "print(play_game(Setup(3), 'sample', ['expert', 'medium', 'easy']).moves)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(sample_game(Setup(3)).moves)


@every_level
def test_a_win_in_hand_is_taken(level):
    view = view_of("7C 7D 7H W W 2S", banks(run=RUN, suit=SUIT))
    move = choose(level, view)
    assert move.kind is Kind.SET
    assert [card.number for card in move.cards] == [7] * 5


@every_level
def test_a_partners_last_broken_bank_is_mended_for_the_win(level):
    mine = banks("6C 7C 8H 9H 10S", "11C 11D 11H 11S 11S", "1H 2H 4H 5H 12H")
    view = view_of("2S 9C", mine, banks(), banks(RUN, "9C 9D 9S 9S", SUIT), setup=TEAMS)
    assert str(choose(level, view)) == "fortify 2 set 9C"


@good_levels
def test_a_discarded_wild_is_picked_up(level):
    view = view_of("1C 2D 4H 4S 6C 7D 9H 10S 12C 12D", phase=Phase.DRAW, discard="W")
    assert choose(level, view) == moves.DrawDiscard()


@good_levels
def test_a_steal_takes_the_wild(level):
    theirs = banks(run="3C 4D W=5S 6H 7S")
    view = view_of(
        "1C 2S 9H 11S 12C",
        banks(suit=SUIT),
        theirs,
        phase=Phase.TAKE,
        victim=1,
        shown=cards("1H 2H 8C 10C 10S"),
    )
    assert choose(level, view).card.picked_up() == WILD


@good_levels
def test_cards_for_the_set_are_not_spent_on_fortifying(level):
    view = view_of("7D 7D 7H 7S 1S 2C 4H 9C 10S 11H 12C", banks(run=RUN, suit=SUIT))
    assert choose(level, view).card.number != 7


def test_medium_mends_its_partners_set():
    view = view_of("9C 1H 2H 6S 11C", banks(suit=SUIT), banks(), banks(set=SET[3:]), setup=TEAMS)
    assert str(choose("medium", view)) == "fortify 2 set 9C"


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match="Unknown level 'hard'"):
        choose("hard", view_of("1C"))


def test_a_bot_does_not_move_out_of_turn():
    with pytest.raises(ValueError, match="seat to act"):
        choose("medium", view_of("1C", seat=1))


@pytest.mark.parametrize("deal", [25, 27, 32, 36, 47, 58, 59])
def test_easy_teams_finish_deals_on_which_rash_mending_never_ends(deal):
    state, _ = play_game(TEAMS, f"arena-{deal}", ["easy"] * 4).replay()
    assert state.ending is Ending.BANKS
