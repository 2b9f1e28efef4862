"""The pauses that are stored for bots. `scripts/bench table` times whole rounds."""

import pytest

from games.bots.levels import choose
from games.engine.errors import Refusal
from games.engine.perspective import perspective
from games.play import actions, store
from games.play.draft import Draft
from tests.support.cast import game_of, pass_turns, play


def rounds_watched(game):
    """The bots' pauses between each two of the person's turns, on a clock that stands still."""
    live, rounds = store.read(game.id), [[]]
    while live.in_play:
        draft = Draft(live, now=0)
        draft.play([choose("medium", perspective(live.state, live.state.seat))], "bot")
        live = draft.result()
        if live.in_play and live.mover.bot:
            rounds[-1].append(live.due_at)
        elif rounds[-1]:
            rounds.append([])
    return rounds[:-1]


@pytest.mark.parametrize("seed", "abc")
def test_three_bots_pause_for_under_four_seconds_a_round_and_never_for_nothing(ann, seed):
    rounds = rounds_watched(game_of(ann, *["medium"] * 3, teams=True, seed=seed, bot_pause=1))
    assert len(rounds) > 3
    for pauses in rounds:
        assert 1.5 < sum(pauses) < 4
        assert min(pauses) > 0.1


def test_skipping_lasts_until_the_persons_turn(ann):
    game = game_of(ann, "easy", "easy", bot_pause=100)
    pass_turns(game, 1)
    waiting = store.read(game.id)
    skipped = actions.skip_ahead(actions.Actor(game.id, 0)).live
    assert skipped.due_at < waiting.due_at - 30
    actions.check_current(skipped, waiting.version)  # a bot that was thinking need not start again
    play(game, "draw deck")
    assert store.read(game.id).due_at < waiting.due_at - 30
    play(game, f"discard {game.state.hands[1][0]}")
    pass_turns(game, 1)
    actions.skip_ahead(actions.Actor(game.id, 0))  # a late tap
    pass_turns(game, 1)
    assert store.read(game.id).due_at >= waiting.due_at


def test_nobody_skips_for_somebody_else(ann, ben):
    game = game_of(ann, "easy", ben, bot_pause=1)
    pass_turns(game, 1)
    with pytest.raises(Refusal, match="alone with bots"):
        actions.skip_ahead(actions.Actor(game.id, 0))
