import numpy as np
import pytest

from games.bots.finish import winning_move
from games.bots.learned import sketch
from games.bots.learned.features import describe
from games.bots.learned.network import load
from games.bots.learned.search import Search
from games.bots.modes import MODES
from games.bots.training.fitting import Fitter, fresh_network
from games.bots.training.recipes import Recipe
from games.bots.training.schedule import train
from games.engine import moves
from games.engine.notation import parse_move
from games.engine.perspective import perspective
from games.engine.rules import apply
from games.engine.state import Phase
from tests.bots.positions import RUN, SET, SETUPS, SUIT, TEAMS, banks, moments, sample_game, view_of

FORESEEABLE = moves.DrawDiscard | moves.Fortify | moves.Take | moves.Trade


@pytest.mark.parametrize("setup", SETUPS)
def test_the_search_foresees_the_seats_that_the_engine_produces(setup):
    record, checked = sample_game(setup), 0
    for (state, history), text in zip(moments(record), record.moves, strict=True):
        if isinstance(move := parse_move(text), FORESEEABLE):
            after, events = apply(state, move)
            (foreseen,) = Search(perspective(state, state.seat, history)).line(move).outcomes
            actual = Search(perspective(after, state.seat, history + events)).now
            assert foreseen[sketch.TABLE_SIZE :] == actual[sketch.TABLE_SIZE :]
            checked += 1
    assert checked


@pytest.mark.parametrize("setup", SETUPS)
def test_the_features_claim_a_win_only_when_there_is_one(setup):
    states = [state for state, _ in moments(sample_game(setup)) if state.phase is Phase.PLAY]
    views = [perspective(state, state.seat) for state in states]
    won = describe([Search(view).now for view in views], setup.teams).won
    assert all(winning_move(view) for view, claimed in zip(views, won, strict=True) if claimed)
    assert won.any()


@pytest.mark.parametrize(
    ("partners", "is_won"),
    [
        (banks(RUN, SET, SUIT), True),
        (banks(RUN, SET), False),
        (banks(RUN, "9C 9D 9H 9S", SUIT), False),
    ],
)
def test_a_win_in_teams_needs_the_partners_banks_too(partners, is_won):
    mine = banks("4C 5D 6H 7S 8C", "10C 10D 10H 10S 10S")
    view = view_of("2H 5H 7H 11H 12H", mine, banks(), partners, setup=TEAMS)
    assert bool(winning_move(view)) == is_won
    assert describe([Search(view).now], teams=True).won.tolist() == [is_won]


def test_fitting_learns_what_no_straight_line_can():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2000, 2)).astype(np.float32)
    alike = inputs[:, 0] * inputs[:, 1] > 0
    fitter = Fitter(fresh_network(2, (32, 16), rng), rng)
    fitter.fit(inputs, np.stack([alike, ~alike], 1).astype(np.float32), 150_000, rate=0.01)
    assert ((fitter.average.chances(inputs)[:, 0] > 0.5) == alike).mean() > 0.95


def test_training_repeats_from_its_seed(tmp_path):
    recipes = [Recipe("duel", 2, hidden=(8, 4)), Recipe("three", 1, referee_games=1)]
    for folder in ("first", "second"):
        played = []
        train(tmp_path / folder, recipes, seed=3, played=played.append)
        assert sum(played) == 3
    for name in ("player-duel", "referee-three"):
        first, second = (load(tmp_path / run / f"{name}.npz") for run in ("first", "second"))
        assert all(map(np.array_equal, first, second))
    assert len(first.last_bias) == MODES["three"].players
