"""Bots, hints and reviews under each house rule."""

import pytest

from games.bots.advice import hint
from games.bots.levels import LEVELS, choose
from games.bots.reasons import reason_for
from games.bots.review import review
from games.bots.selfplay import play_game
from games.engine import moves
from games.engine.house_rules import HAND_SIZES, NO_FIRST_ROUND_TAKE, NO_HAND_STEALS, RULES
from games.engine.legality import refusal
from games.engine.naming import PLAIN
from games.engine.perspective import perspective
from games.engine.records import parse_record
from games.engine.state import Ending, Phase, Setup
from tests.bots.positions import moments, view_of

TABLES = [Setup(2, house_rules=(name,)) for name in RULES if name not in HAND_SIZES] + [
    Setup(2, house_rules=("hand-of-8",)),
    Setup(3, house_rules=("hand-of-12", NO_FIRST_ROUND_TAKE)),
]


@pytest.mark.parametrize("setup", TABLES, ids=lambda it: "+".join(it.house_rules))
def test_a_game_is_played_hinted_replayed_and_reviewed(setup):
    record = play_game(setup, "house", ["medium", "easy", "expert"][: setup.players])
    state, _ = parse_record(record.as_json()).replay()
    assert (state.setup, state.ending) == (setup, Ending.BANKS)
    for before, history in list(moments(record))[:8]:
        view = perspective(before, before.seat, history)
        assert refusal(view, hint(view, PLAIN).move) is None
    chances = review(record, lambda share: None).chances
    assert len(chances) == len(record.moves) + 1
    assert chances[-1][state.winners[0]] == 1


@pytest.mark.parametrize("rule", [NO_FIRST_ROUND_TAKE, NO_HAND_STEALS])
def test_a_steal_card_is_kept_while_it_would_take_nothing(rule):
    view = view_of(
        "1C 1D 2H 2S 4C 4D 8H 8S 11C 12D X", setup=Setup(2, house_rules=(rule,)), turns=0
    )
    for level in ("easy", "medium"):
        assert choose(level, view) != moves.Steal()
    assert "leaves nothing to take" in reason_for(view, moves.Steal()).template


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_nothing_where_nothing_may_be_taken(level):
    setup = Setup(2, house_rules=(NO_HAND_STEALS,))
    view = view_of("1C 1D", setup=setup, phase=Phase.TAKE, victim=1, shown=view_of("W X 5C").hand)
    assert choose(level, view) == moves.TakeNothing()
    assert "no card here that you may take" in hint(view, PLAIN).reason
