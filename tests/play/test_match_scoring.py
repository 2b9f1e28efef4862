import pytest

from games.bots import arena
from games.bots.modes import MODES
from games.bots.selfplay import Game
from games.engine.moves import Leave
from games.engine.rules import apply
from games.play import actions, store
from games.play.live_game import Step
from games.play.series.scoring import Win, leaders, place_at, win_in
from tests.support.cast import game_of, make_due, pass_turns, resign


def bots_game(mode, seed):
    """The position before each move, the moves, and the last position."""
    game, before, steps = Game(MODES[mode], seed), [], []
    while not game.over:
        [move] = arena.ENTRANTS["medium"]([game.view()])
        before.append(game.state)
        steps.append(Step(str(move), apply(game.state, move)[1], "person"))
        game.play(move)
    return before, steps, game.state


def stored_win(game):
    ended = store.read(game.id)
    return win_in(0, ended.state, store.read_steps(ended))


@pytest.mark.parametrize(
    ("wins", "ahead"),
    [
        ([Win(0, 20), Win(0, 20)], [0]),
        ([Win(0, 9), Win(1, 8)], [1]),
        ([Win(0, 9), Win(1, 9)], [0, 1]),
        ([Win(None, 0), Win(1, 30)], [1]),
        ([Win(None, 0), Win(None, 0)], [0, 1]),
        ([Win(0, 9), Win(1, 4), Win(0, 9)], [0]),
        ([Win(0, 5), Win(1, 7), Win(0, 9), Win(1, 6)], [1]),
        ([Win(0, 7), Win(1, 9), Win(2, 7)], [0, 2]),
    ],
)
def test_wins_come_first_and_then_the_fewest_turns(wins, ahead):
    assert leaders(range(len(wins)), wins) == ahead


@pytest.mark.parametrize("players", [2, 3, 4])
def test_over_a_match_everybody_has_each_seat_once(players):
    for seat in range(players):
        assert {place_at(seat, number, players) for number in range(players)} == {*range(players)}


@pytest.mark.parametrize("seed", "abcd")
def test_a_win_counts_the_winners_own_turns_whichever_seat_they_had(seed):
    before, steps, end = bots_game("duel", seed)
    [winner] = end.winners
    own_turns = len({it.turns for it in before if it.seat == winner})
    assert win_in(0, end, steps) == Win(winner, own_turns)
    assert win_in(1, end, steps) == Win(1 - winner, own_turns)


@pytest.mark.parametrize(("mode", "seed"), [("duel", "a"), ("duel", "b"), ("2v2", "a")])
def test_resigning_at_any_moment_never_lengthens_the_win(mode, seed):
    before, steps, end = bots_game(mode, seed)
    played_out, loser = win_in(0, end, steps), (end.winners[0] + 1) % 2
    for count, state in enumerate(before):
        resigned, events = apply(state, Leave(loser))
        win = win_in(0, resigned, [*steps[:count], Step("leave", events, "person")])
        assert win.side == played_out.side
        assert 1 <= win.turns <= played_out.turns


@pytest.mark.parametrize(("loser", "turns"), [(0, 3), (1, 4)])
def test_a_resignation_counts_as_a_win_on_the_turn_after_the_losers_last(ann, ben, loser, turns):
    game = game_of(ann, ben)
    pass_turns(game, 6)
    resign(game, loser)
    assert stored_win(game) == Win(1 - loser, turns)


def test_turns_that_pass_while_the_loser_lets_the_clock_run_are_not_counted(ann, ben):
    game = game_of(ann, ben, clock="fast")
    pass_turns(game, 4)
    while store.read(game.id).in_play:
        pass_turns(game, 1)
        make_due(game)
        actions.time_out(game.id)
    assert store.read(game.id).state.turns > 6
    assert stored_win(game) == Win(0, 3)
