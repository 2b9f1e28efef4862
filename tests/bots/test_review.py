import json
from collections import Counter
from dataclasses import astuple, replace

import pytest

from games.bots.advice import hint
from games.bots.arena import random_move
from games.bots.review import MISTAKES_A_SEAT, Review, review
from games.bots.selfplay import Game, play_out
from games.engine.cards import FULL_DECK
from games.engine.naming import PLAIN
from games.engine.notation import parse_card, parse_move
from games.engine.records import Record
from games.engine.rules import apply
from games.engine.state import Setup
from tests.bots.positions import DUEL, SETUPS, TEAMS, sample_game


def reviewed(record):
    return review(record, lambda share: None)


def stacked(top, *moves):
    """A duel whose deck begins with these cards."""
    first = [parse_card(name) for name in top.split()]
    rest = (Counter(FULL_DECK) - Counter(first)).elements()
    return Record(DUEL, "stacked", moves, (*first, *rest))


def cut_short(setup, *ending):
    record = sample_game(setup)
    return replace(record, moves=record.moves[:20] + ending)


@pytest.mark.parametrize("setup", SETUPS)
def test_a_review_covers_the_game_and_survives_json(setup):
    record, shares = sample_game(setup), []
    result = review(record, shares.append)
    assert Review.from_json(json.loads(json.dumps(result.as_json()))) == result
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert len(result.chances) == len(record.moves) + 1
    assert all(sum(row) == pytest.approx(1, abs=0.001) for row in result.chances)
    assert result.sides[result.chances[-1].index(1)] == record.replay()[0].winners
    for account, outcome in zip(result.accounts, result.chances[-1], strict=True):
        assert sum(astuple(account)) == pytest.approx(outcome, abs=0.001)
    assert sum(account.play for account in result.accounts) == pytest.approx(0, abs=0.001)


@pytest.mark.parametrize("setup", [DUEL, TEAMS])
def test_wild_play_gets_legal_better_moves_costliest_first(setup):
    game = Game(setup, "wild play")
    for _ in range(90):
        game.play(random_move(game.view()))
    states = [state for state, _ in game.record.steps()]
    for seat, mistakes in enumerate(reviewed(game.record).mistakes):
        assert 0 < len(mistakes) <= MISTAKES_A_SEAT
        assert list(mistakes) == sorted(mistakes, key=lambda mistake: -mistake.cost)
        for mistake in mistakes:
            assert states[mistake.index].seat == seat
            assert game.record.moves[mistake.index] == mistake.played != mistake.better
            apply(states[mistake.index], parse_move(mistake.better))


def test_a_discarded_wild_is_a_mistake_whatever_the_unseen_cards():
    mine, moves = "1C 2D 3H 4S 5C 8D 11H 11S 12C W", ("draw deck", "discard W", "agree")
    first, second = (
        reviewed(stacked(f"{mine} {theirs} 6S 1S", *moves)).mistakes[0]
        for theirs in ("W W W W 9C 9D 9H 3S 5S 6H", "1H 2H 3C 5D 6C 7S 9S 10D 12H 12S")
    )
    assert first == second
    assert first[0].played == "discard W"
    assert first[0].reason.worded(PLAIN).startswith("Discarding a wild")


def test_the_experts_own_moves_are_not_faulted():
    assert reviewed(sample_game(DUEL)).mistakes[0] == ()


def test_a_leavers_chance_goes_to_the_others():
    result = reviewed(cut_short(Setup(4), "leave 1", "leave 3", "leave 0"))
    assert [row.count(0) for row in result.chances[-4:]] == [0, 1, 2, 3]
    assert result.accounts[1].interruptions == -result.chances[-4][1]


def test_a_draw_ends_in_equal_shares():
    assert reviewed(cut_short(TEAMS, "agree")).chances[-1] == (0.5, 0.5)


def test_a_game_given_up_at_the_deal_has_a_review():
    result = reviewed(Record(DUEL, "short", ("leave 0",)))
    assert result.chances[-1] == (0, 1)
    assert result.mistakes == ((), ())


def test_following_every_hint_is_never_a_mistake():
    players = [lambda view: hint(view, PLAIN).move, random_move]
    followers, others = reviewed(play_out(DUEL, "hinted", players).record).mistakes
    assert others
    assert not followers
