import pytest

from games.bots.advice import hint
from games.bots.reasons import reason_for
from games.engine.legality import refusal
from games.engine.moves import DrawDeck, End
from games.engine.naming import PLAIN, Naming
from games.engine.options import legal_moves
from games.engine.perspective import perspective
from games.engine.state import Phase
from tests.bots.positions import DUEL, RUN, SUIT, TEAMS, banks, moments, sample_game, view_of

COLOURS = Naming(suits=("green", "yellow", "red", "blue"), face="{suit} {number}")


def test_a_hint_names_cards_as_the_players_deck_does():
    view = view_of("7C 7D 7S 1S 2C", banks(run=RUN, suit=SUIT), phase=Phase.DRAW, discard="7H")
    assert hint(view, COLOURS).reason == (
        "Pick up the red 7: you will hold 4 cards of that number, towards a Set."
    )


def test_a_hint_points_out_a_win():
    view = view_of("7C 7D 7H 7S W", banks(run=RUN, suit=SUIT))
    assert hint(view, PLAIN).reason.startswith("You hold all you need to win this turn.")


@pytest.mark.parametrize("setup", [DUEL, TEAMS])
def test_hints_are_legal_and_short(setup):
    for state, history in list(moments(sample_game(setup)))[::2]:
        view = perspective(state, state.seat, history)
        move, reason = hint(view, PLAIN)
        assert refusal(view, move) is None
        assert reason.count(".") in (1, 2)


def test_any_legal_move_can_be_put_into_words():
    for state, _ in list(moments(sample_game(TEAMS)))[::3]:
        view = perspective(state, state.seat)
        for move in legal_moves(view)[::2]:
            assert "[" not in reason_for(view, move).worded(COLOURS)


def test_holding_a_bank_back_is_explained():
    view = view_of("7C 7D 7H 7S W", banks(run=RUN))
    assert "would need a wild" in reason_for(view, End()).template


def test_passing_over_a_card_that_mends_is_explained():
    view = view_of("7C 7D", banks(suit="1H 4H 8H 10H"), phase=Phase.DRAW, discard="11H")
    assert "would help to mend your Suit, but" in reason_for(view, DrawDeck()).template
