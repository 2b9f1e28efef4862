"""What each house rule changes, and where it stops."""

import pytest

from games.engine.errors import Unreadable
from games.engine.house_rules import (
    HAND_SIZES,
    NO_FIRST_ROUND_TAKE,
    NO_HAND_STEALS,
    SAFE_UNTIL_FIRST_TURN,
    STEAL_FROM_HAND,
)
from games.engine.options import legal_moves
from games.engine.perspective import perspective
from games.engine.records import parse_rules
from games.engine.state import Phase, Setup, deal
from tests.engine.positions import RUN, play, refusal, table


def sources(state):
    found = legal_moves(perspective(state, state.seat))
    return {str(move).split()[1] for move in found} - {"nothing"}


@pytest.mark.parametrize(
    ("rule", "turns", "victim", "is_open"),
    [
        (NO_FIRST_ROUND_TAKE, 0, 1, False),
        (NO_FIRST_ROUND_TAKE, 2, 0, False),
        (NO_FIRST_ROUND_TAKE, 3, 1, True),
        (SAFE_UNTIL_FIRST_TURN, 0, 1, False),
        (SAFE_UNTIL_FIRST_TURN, 1, 2, False),
        (SAFE_UNTIL_FIRST_TURN, 1, 0, True),
        (SAFE_UNTIL_FIRST_TURN, 3, 2, True),
    ],
)
def test_a_rule_about_the_opening_ends_with_it(rule, turns, victim, is_open):
    terms = {"players": 3, "rules": (rule,), "turns": turns, "seat": turns % 3, "victim": victim}
    for banks, source in (([], "hand"), ([RUN] * 3, "run")):
        assert sources(table(banks=banks, phase=Phase.TAKE, **terms)) == (
            {source} if is_open else set()
        )


def test_the_first_round_is_no_longer_for_a_seat_that_left():
    state = play(table("X", players=3, rules=(NO_FIRST_ROUND_TAKE,)), "leave 1", "end")
    state = play(state, "draw deck", "discard 1C", "draw deck", "steal", "look 2")
    assert sources(state) == {"hand"}


def test_with_no_stealing_from_hands_a_steal_still_looks_and_still_reaches_banks():
    state = play(table("X", rules=(NO_HAND_STEALS,), turns=8), "steal", "look 1")
    assert perspective(state, 0).shown == state.hands[1]
    assert refusal(state, "take hand 1C") == "By house rule, nothing may be taken from a hand."
    banked = table("X", banks=[{}, RUN], rules=(NO_HAND_STEALS,))
    assert sources(play(banked, "steal", "look 1")) == {"run"}


@pytest.mark.parametrize(("rule", "size"), HAND_SIZES.items())
def test_a_hands_size_is_both_the_deal_and_the_limit(rule, size):
    state = deal(Setup(4, house_rules=(rule,)), "sizes")
    assert [*map(len, state.hands), len(state.deck)] == [*[size] * 4, 107 - 4 * size]
    drawn = play(state, "draw deck")
    assert "you must discard" in refusal(drawn, "end")
    assert play(drawn, f"discard {drawn.hands[0][0]}").seat == 1
    full = state._replace(phase=Phase.PLAY)
    assert "End your turn instead" in refusal(full, f"discard {full.hands[0][0]}")
    assert play(full, "end").seat == 1


@pytest.mark.parametrize("rules", [("hand-of-8", "hand-of-9"), (NO_HAND_STEALS, STEAL_FROM_HAND)])
def test_rules_that_contradict_each_other_are_refused(rules):
    with pytest.raises(Unreadable, match="disagree on"):
        parse_rules(rules)
