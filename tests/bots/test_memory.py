from collections import Counter

import pytest

from games.bots.memory import Notebook, recall
from games.engine.events import Did, Event
from games.engine.perspective import perspective
from games.engine.state import Setup
from tests.bots.positions import SETUPS, TEAMS, cards, moments, sample_game, view_of


@pytest.mark.parametrize("setup", SETUPS)
def test_remembered_cards_are_really_held(setup):
    remembered = 0
    for state, history in moments(sample_game(setup)):
        held = recall(perspective(state, 0, history)).held
        for known, hand in zip(held[1:], state.hands[1:], strict=True):
            assert Counter(known) <= Counter(hand)
            remembered += len(known)
    assert remembered


def test_a_look_is_remembered_until_the_cards_are_played():
    history = [
        Event(Did.LOOK, 0, 1, None, cards("4C 4D W"), (0,)),
        Event(Did.DRAW_DISCARD, 1, cards=cards("4S")),
        Event(Did.FORTIFY, 1, 1, None, cards("W=9S")),
    ]
    assert recall(view_of("1C", history=history)).held[1] == list(cards("4C 4D 4S"))


def test_an_unseen_take_makes_the_victims_hand_uncertain():
    history = [
        Event(Did.DRAW_DISCARD, 1, cards=cards("4S")),
        Event(Did.TAKE_HAND, 2, 1, None, cards("4S"), (1, 2)),
    ]
    assert recall(view_of("1C", setup=Setup(3), history=history)).held[1:] == [[], []]


def test_a_notebook_kept_through_a_game_agrees_with_a_fresh_reading():
    notebook = Notebook(TEAMS.players)
    for state, history in moments(sample_game(TEAMS)):
        view = perspective(state, 0, history)
        assert notebook.recall(view) == recall(view)
