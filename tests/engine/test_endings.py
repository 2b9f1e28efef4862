import pytest

from games.engine.shuffle import shuffled
from games.engine.state import STEAL_FROM_HAND, Ending, Phase
from tests.engine.positions import RUN, SET, SUIT, TEN, cards, play, refusal, table

ALL_THREE = RUN | SET | SUIT
ONE_SHORT = RUN | SUIT | {"set": "9C 9D 9H 9S"}


def test_the_third_bank_wins_at_once_before_its_reward():
    state = play(table(SET["set"], banks=[RUN | SUIT]), f"drop set {SET['set']}")

    assert (state.phase, state.winners, state.ending) == (Phase.OVER, (0,), Ending.BANKS)


def test_mending_the_last_bank_wins_even_before_the_draw():
    state = table("W", banks=[ONE_SHORT], phase=Phase.DRAW)

    assert play(state, "fortify 0 set W=9C").winners == (0,)


def test_a_broken_bank_does_not_count():
    state = table(SET["set"], banks=[SUIT | {"run": "3C 4C 6C 7C 8C"}])

    assert play(state, f"drop set {SET['set']}").phase is Phase.LOOK


def test_in_2v2_a_partner_with_three_banks_plays_on_and_can_be_stolen_from():
    state = play(table("9C", "X", banks=[ONE_SHORT], teams=True), "fortify 0 set 9C", "end")

    assert play(state, "draw deck", "steal", "look 0", "take run 5D").banks[0].completed == 2


def test_in_2v2_all_six_banks_win_for_both_partners():
    state = table("9C", banks=[ALL_THREE, {}, ONE_SHORT], teams=True)

    assert play(state, "fortify 2 set 9C").winners == (0, 2)


def test_the_game_is_drawn_when_all_agree_at_any_moment():
    state = play(table("X"), "steal", "look 1", "agree")

    assert (state.phase, state.winners, state.ending) == (Phase.OVER, (), Ending.AGREED)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_game_is_drawn_after_sixty_turns_a_player_and_before_any_shuffle(players):
    state = play(table(players=players, turns=60 * players - 2, deck="1C"), "end", "draw deck")
    state = play(state, "discard 1C")

    assert (state.winners, state.ending) == ((), Ending.TURN_LIMIT)
    assert (state.deck, state.discard) == ((), cards("10C 1C"))


def test_the_turn_limit_counts_the_players_at_the_start():
    assert play(table(players=3, turns=119), "leave 2", "end").phase is Phase.DRAW


@pytest.mark.parametrize("move", ["draw deck", "end", "leave 0", "agree"])
def test_no_move_follows_the_end(move):
    assert refusal(play(table(), "agree"), move) == "The game is over."


@pytest.mark.parametrize(("teams", "winners"), [(False, (0,)), (True, (0, 2))])
def test_when_one_side_remains_it_wins_and_no_card_moves(teams, winners):
    before = table(banks=[{}, RUN], teams=teams)
    after = play(before, "leave 1")

    assert (after.winners, after.ending) == (winners, Ending.LEFT)
    assert (after.hands, after.banks, after.deck) == (before.hands, before.banks, before.deck)


def test_a_leavers_cards_are_shuffled_with_the_deck_and_wilds_reset():
    state = table(TEN, "7H X", banks=[{}, {"set": "9C W=9D"}], deck="1S", players=3)
    state = play(state, "leave 1")

    assert state.deck == shuffled(cards("1S 7H 9C W X"), "seed", 1)
    assert (state.hands[1], state.banks[1].cards) == ((), ())
    assert (state.seat, state.phase) == (0, Phase.PLAY)


def test_a_leavers_seat_is_skipped_and_leaves_only_once():
    state = play(table(players=3), "leave 1")

    assert play(state, "end").seat == 2
    assert "has left" in refusal(state, "leave 1")
    assert play(state, "leave 0").winners == (2,)


def test_a_leavers_own_turn_ends_and_counts_as_played():
    state = play(table("X", players=3), "steal", "look 2", "leave 0")

    assert (state.seat, state.phase, state.turns, state.victim) == (1, Phase.DRAW, 1, None)


def test_a_leavers_turn_can_be_the_last_before_the_limit():
    assert play(table(players=3, turns=179), "leave 0").ending is Ending.TURN_LIMIT


def test_a_thief_whose_victim_leaves_chooses_again_with_the_same_reach():
    state = table("X", TEN, "W", banks=[{}, {}, RUN], players=3, rules=(STEAL_FROM_HAND,))
    state = play(state, "steal", "look 1", "leave 1")

    assert "has left" in refusal(state, "look 1")
    assert play(state, "look 2", "take hand W").hands[0] == cards("W")


def test_a_steal_goes_on_when_a_bystander_leaves():
    state = play(table("X", players=3), "steal", "look 1", "leave 2")

    assert (state.phase, state.victim) == (Phase.TAKE, 1)
