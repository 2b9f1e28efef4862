import pytest

from games.bots.arena import ENTRANTS, interval, paired_games, score
from games.engine.state import Setup
from tests.bots.positions import DUEL


def match(setup, challenger, field, deals):
    return score(paired_games(setup, ENTRANTS[challenger], ENTRANTS[field], deals, "test"))


@pytest.mark.parametrize("setup", [DUEL, Setup(3)])
def test_swapping_seats_cancels_the_luck_between_equals(setup):
    result = match(setup, "medium", "medium", deals=2)
    assert (result.games, result.wins) == (2 * setup.players, 2)


@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_every_level_beats_random_play(level):
    assert match(DUEL, level, "random", deals=4).wins >= 7


def test_the_interval_matches_wilsons_for_single_games():
    assert interval([1] * 600 + [0] * 400) == pytest.approx((0.569, 0.630), abs=0.001)


def test_a_clean_sweep_of_few_deals_leaves_doubt():
    assert interval([1.0] * 10) == pytest.approx((0.722, 1), abs=0.001)
