from collections import Counter

import pytest

from games.engine.cards import FACES, FULL_DECK, STEAL, WILD
from games.engine.options import plain_move
from games.engine.perspective import perspective
from games.engine.shuffle import shuffled
from games.engine.state import Phase, Setup, deal
from tests.engine.positions import RUN, TEN, cards, play, refusal, table


def test_the_deck_is_two_of_each_face_eight_wilds_and_four_steal_cards():
    assert len(FACES) == 48
    assert Counter(FULL_DECK) == dict.fromkeys(FACES, 2) | {WILD: 8, STEAL: 4}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_is_dealt_ten_cards_in_a_block_and_the_next_is_turned_up(players):
    state = deal(Setup(players), "seed", FULL_DECK)
    dealt = 10 * players

    assert state.hands == tuple(FULL_DECK[at : at + 10] for at in range(0, dealt, 10))
    assert state.discard == (FULL_DECK[dealt],)
    assert state.deck == FULL_DECK[dealt + 1 :]
    assert (state.seat, state.phase) == (0, Phase.DRAW)


def test_a_draw_takes_the_top_of_the_deck_or_of_the_discard_pile():
    state = table("1C", deck="5D 6D", discard="7H 8H", phase=Phase.DRAW)

    assert play(state, "draw deck").hands[0] == cards("1C 5D")
    assert play(state, "draw discard").hands[0] == cards("1C 8H")


@pytest.mark.parametrize("move", ["drop run 3H 4S 5D 6C 7C", "steal", "end", "discard X"])
def test_the_draw_comes_first(move):
    assert refusal(table("3H 4S 5D 6C 7C X", phase=Phase.DRAW), move) == "Draw a card first."


def test_there_is_one_draw_a_turn():
    assert "only once" in refusal(play(table(phase=Phase.DRAW), "draw deck"), "draw discard")


def test_more_than_ten_cards_call_for_a_discard_which_ends_the_turn():
    state = table(f"{TEN} 7H")
    after = play(state, "discard 7H")

    assert "must discard" in refusal(state, "end")
    assert (after.seat, after.phase, after.discard) == (1, Phase.DRAW, cards("10C 7H"))


def test_there_is_no_voluntary_discard():
    assert "only with more than ten" in refusal(table(TEN), "discard 1C")
    assert play(table(TEN), "end").seat == 1


def test_only_a_card_in_the_hand_can_be_discarded():
    assert refusal(table(f"{TEN} W"), "discard 7H") == "You do not hold the 7 of hearts."
    assert "do not hold" in refusal(table(f"{TEN} W"), "discard W=7H")


def test_the_card_just_taken_may_be_discarded():
    state = play(table(discard="7H", phase=Phase.DRAW), "draw discard", "discard 7H")

    assert (state.hands[0], state.discard) == (cards(TEN), cards("7H"))


def test_a_card_just_drawn_or_stolen_can_be_used_at_once():
    state = table("9C 9D 9H 9S 1C 2C 3C 4C", deck="9C", banks=[{}, RUN], phase=Phase.DRAW)
    state = play(state, "draw deck", "drop set 9C 9C 9D 9H 9S", "look 1", "take run 5D")

    assert play(state, "drop run 1C 2C 3C 4C 5D").banks[0].completed == 2


def test_an_empty_deck_is_refilled_from_all_but_the_top_discard_as_a_turn_begins():
    state = play(table(deck="", discard="5D X! 2C W 7H"), "end")

    assert state.discard == cards("7H")
    assert state.deck == shuffled(cards("2C 5D W X"), "seed", 1)


def test_the_deck_is_not_refilled_in_the_middle_of_a_turn():
    state = play(table(deck="5D", discard="2C 7H", phase=Phase.DRAW), "draw deck")

    assert (state.deck, state.discard) == ((), cards("2C 7H"))


def test_a_played_steal_card_on_top_stays_played_through_a_shuffle():
    assert play(table(deck="", discard="2C X!"), "end").discard == cards("X!")


def test_a_lone_discard_is_not_shuffled_and_must_be_drawn():
    state = play(table(deck="", discard="7H"), "end")

    assert (state.shuffles, state.phase) == (0, Phase.DRAW)
    assert refusal(state, "draw deck") == "The deck is empty."


@pytest.mark.parametrize("discard", ["", "X!"])
def test_with_nothing_to_draw_the_turn_begins_without_a_draw(discard):
    state = play(table(deck="", discard=discard), "end")

    assert (state.seat, state.phase) == (1, Phase.PLAY)


def test_the_plain_discard_spares_wilds_and_steal_cards():
    view = perspective(table("W W W W W W X X X X 7H"), 0)

    assert str(plain_move(view)) == "discard 7H"
