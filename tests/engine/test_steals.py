import pytest

from games.engine.events import Did
from games.engine.perspective import perspective
from games.engine.state import STEAL_FROM_HAND, Phase
from tests.engine.positions import RUN, SET, TEN, cards, events_of, play, refusal, table

DROP = "drop set 2C 2C 2D 2H 2S"
ARMED = "2C 2C 2D 2H 2S X"  # can steal either way
either_way = pytest.mark.parametrize("opening", ["steal", DROP])


def test_the_choice_of_opponent_is_final_before_anything_is_shown():
    choosing = play(table("X", "7H", players=3), "steal")
    looking = play(choosing, "look 1")

    assert perspective(choosing, 0).shown == ()
    assert perspective(looking, 0).shown == cards("7H")
    assert "take a card" in refusal(looking, "look 2")


def test_the_look_is_the_thiefs_alone_and_closes_with_the_take():
    looking = play(table("X", "7H", teams=True), "steal", "look 1")

    assert [perspective(looking, viewer).shown for viewer in (1, 2, 3, None)] == [()] * 4
    assert perspective(play(looking, "take nothing"), 0).shown == ()


def test_only_an_opponent_can_be_looked_at():
    state = play(table("X", teams=True), "steal")

    assert "only from an opponent" in refusal(state, "look 0")
    assert "only from an opponent" in refusal(state, "look 2")
    assert "no seat 4" in refusal(state, "look 4")


@either_way
@pytest.mark.parametrize("bank", [RUN, {"run": "3H"}], ids=["complete", "broken"])
def test_any_bank_can_be_stolen_from_and_keeps_the_hand_safe(opening, bank):
    state = play(table(ARMED, "W", banks=[{}, bank]), opening, "look 1")

    assert cards("3H")[0] in play(state, "take run 3H").hands[0]
    assert "their hand is safe" in refusal(state, "take hand W")


@either_way
def test_an_opponent_without_a_bank_loses_a_card_from_the_hand(opening):
    state = play(table(ARMED, "7H W", banks=[{}, {}, RUN], players=3), opening, "look 1")

    assert play(state, "take hand W").hands[1] == cards("7H")
    assert "do not hold" in refusal(state, "take hand 8H")
    assert "no Run" in refusal(state, "take run 3H")


def test_the_house_rule_lets_a_steal_card_but_never_a_drop_reach_the_hand():
    state = table(ARMED, "W", banks=[{}, RUN], rules=(STEAL_FROM_HAND,))
    after_a_steal_card = play(state, "steal", "look 1", "take nothing")

    assert play(state, "steal", "look 1", "take hand W").hands[1] == ()
    assert play(state, "steal", "look 1", "take run 3H").banks[1].run.broken
    assert "hand is safe" in refusal(play(after_a_steal_card, DROP, "look 1"), "take hand W")


def test_taking_nothing_is_allowed():
    state = play(table("X", banks=[{}, RUN]), "steal", "look 1", "take nothing")

    assert (state.phase, state.banks[1].run.complete) == (Phase.PLAY, True)


def test_a_stolen_wild_is_named_by_its_declaration_and_becomes_plain():
    state = play(table("X", banks=[{}, {"run": "3H 4S W=5D 6C 7C"}]), "steal", "look 1")

    assert play(state, "take run W=5D").hands[0] == cards("W")
    assert "does not hold" in refusal(state, "take run 5D")
    assert "declared as" in refusal(state, "take run W")


def test_extra_cards_protect_a_bank_by_keeping_it_complete():
    fortified = {"set": SET["set"] + " 9S"}
    state = play(table("X X", banks=[{}, fortified]), "steal", "look 1", "take set 9C")

    assert state.banks[1].set.complete
    assert play(state, "steal", "look 1", "take set 9C").banks[1].set.broken


def test_a_card_from_a_bank_is_public_and_one_from_a_hand_is_known_to_two():
    state = play(table("X", "7H", banks=[{}, {}, RUN], players=3), "steal")
    [from_hand] = events_of(play(state, "look 1"), "take hand 7H")
    from_bank, broke = events_of(play(state, "look 2"), "take run 3H")

    assert [seat for seat in (0, 1, 2, None) if from_hand.seen_by(seat).cards] == [0, 1]
    assert from_bank.seen_by(None).cards == cards("3H")
    assert broke.did is Did.BREAK


def test_a_steal_needs_a_steal_card():
    assert refusal(table("W"), "steal") == "You do not hold a Steal card."


def test_a_played_steal_card_cannot_be_picked_up_even_when_uncovered_again():
    played = play(table("X"), "steal", "look 1", "take nothing", "end")
    uncovered = play(played, "draw deck", "discard 12S", "draw discard", "end")

    assert played.discard == uncovered.discard == cards("10C X!")
    assert "cannot be picked up" in refusal(played, "draw discard")
    assert "cannot be picked up" in refusal(uncovered, "draw discard")


def test_a_steal_card_discarded_unplayed_can_be_picked_up():
    assert play(table(f"{TEN} X", ""), "discard X", "draw discard").hands[1] == cards("X")


def test_a_swap_shows_the_partners_hand_and_trades_one_card_for_one():
    before = table("X 7H", TEN, "9C W", teams=True)
    during = play(before, "swap")
    after = play(during, "trade 7H W")

    assert [perspective(it, 0).shown for it in (before, during, after)] == [(), cards("9C W"), ()]
    assert (after.hands[0], after.hands[2]) == (cards("W"), cards("7H 9C"))
    assert (after.phase, after.discard) == (Phase.PLAY, cards("10C X!"))


def test_the_card_taken_in_a_swap_must_be_one_that_the_partner_already_held():
    state = play(table("X 7H 9C", TEN, "9C", teams=True), "swap")

    assert "partner does not hold" in refusal(state, "trade 7H 7H")
    assert play(state, "trade 9C 9C").hands == state.hands


def test_a_swap_needs_a_partner_and_a_card_on_each_side():
    assert "only for partners" in refusal(table("X 7H", players=4), "swap")
    assert "card to give" in refusal(table("X", teams=True), "swap")
    assert "no card to trade" in refusal(table("X 7H", TEN, "", teams=True), "swap")
    assert play(table("X X", teams=True), "swap").phase is Phase.TRADE


def test_opponents_learn_only_that_a_swap_took_place():
    state = table("X 7H", TEN, "9C", teams=True)
    events = events_of(state, "swap") + events_of(play(state, "swap"), "trade 7H 9C")

    for viewer in (1, 3, None):
        seen = [(event.did, event.cards) for event in perspective(state, viewer, events).history]
        assert seen == [(Did.PLAY_SWAP, ()), (Did.TRADE, ())]
