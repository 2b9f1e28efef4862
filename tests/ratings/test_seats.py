import math
from random import Random

import pytest
from django.test import Client

from accounts.models import User
from games import outbox, tasks
from games.models import Player, Rating, SeatWorth
from games.ratings import seat_worth, stakes
from games.ratings.advantage import LARGEST, PRIORS, Estimate, prior
from games.ratings.formula import NEWCOMER, Skill, Standing, rate
from games.ratings.rebuild import rebuild
from tests.benchmarks import seats as simulation
from tests.support.cast import member, pass_turns, ranked_game_of, resign
from tests.support.results import result_of, table_rows

MINUS = "\N{MINUS SIGN}"


def finished(*players, winner=0, ladder="duel"):
    return finish(ranked_game_of(*players, ladder=ladder), winner)


def finish(game, winner):
    setup = game.state.setup
    pass_turns(game, setup.players)
    for seat in setup.seats:
        if seat not in setup.side(winner):
            resign(game, seat)
    return game


def column(game, name):
    return list(game.players.order_by("seat").values_list(name, flat=True))


def changes(game):
    return [player.rating_change.change for player in game.players.order_by("seat")]


@pytest.mark.parametrize("skill", [NEWCOMER, Skill(1700, 45)])
@pytest.mark.parametrize(
    ("sides", "offsets"),
    [([0, 1], (156, 0)), ([0, 1, 0, 1], (80, 0)), ([0, 1, 2, 3], (190, 10, 40, 0))],
)
def test_between_equals_no_seat_gains_on_average(skill, sides, offsets):
    odds = [10 ** (points / 400) for points in offsets]
    expected = [0.0] * len(sides)
    for winner, weight in enumerate(odds):
        table = [Standing(skill, it, 1 + (it != winner), offset=offsets[it]) for it in sides]
        for seat, after in enumerate(rate(table)):
            expected[seat] += (after.mu - skill.mu) * weight / math.fsum(odds)
    assert expected == pytest.approx([0] * len(sides), abs=1e-6)


@pytest.mark.parametrize("advantage", [0, 156, -80])
def test_the_estimate_finds_the_advantage_though_the_better_player_always_leads(advantage):
    chance, estimate = Random(advantage), prior("2")
    for _ in range(6000):
        gap = chance.uniform(0, 200)
        leader_won = chance.random() < 1 / (1 + 10 ** (-(gap + advantage) / 400))
        estimate = estimate.refined([1500 + gap, 1500], [leader_won, not leader_won])
    first, second = estimate.offsets
    assert first - second == pytest.approx(advantage, abs=15)


def test_a_few_results_move_the_prior_little_and_no_run_of_them_passes_the_cap():
    estimate = prior("2")
    for _ in range(5):
        estimate = estimate.refined([1500, 1500], [True, False])
    assert 0 < estimate.offsets[0] - PRIORS["2"][0] < 15
    assert Estimate((900.0, 0.0)).offsets == [LARGEST, 0]


def test_a_small_season_is_fair_from_both_seats():
    season = simulation.season("duel", "2", (156, 0), seed=1, people=40, settled_after=400)
    assert abs(season.changes[0]) < 1.5 < season.blind_changes[0]
    assert all(0.45 <= share <= 0.55 for share in season.shares_led)


@pytest.mark.both_databases
@pytest.mark.parametrize(("ladder", "players"), [("duel", 2), ("ffa", 3), ("ffa", 4), ("teams", 4)])
def test_each_mode_is_rated_by_the_stakes_that_were_told(ann, ben, cat, dan, ladder, players):
    people = [ann, ben, cat, dan][:players]
    for winner in (0, 1):
        game = finished(*people, winner=winner, ladder=ladder)
        assert column(game, "rated_offset")[:2] == [PRIORS[game.mode][0], 0]
        assert changes(game)[winner] == column(game, "win_change")[winner]
        if players == 2:
            assert changes(game)[1 - winner] == column(game, "loss_change")[1 - winner]
        if winner == 0:
            first, second, *_ = column(game, "win_change")
            assert first < second


def test_the_stakes_in_words(ann, ben):
    game = ranked_game_of(ann, ben)
    told = [
        stakes.in_words(game.state.setup, it.seat, it.win_change, it.loss_change)
        for it in game.players.order_by("seat")
    ]
    assert told == [
        f"You go first: +25 for a win, {MINUS}34 for a loss",
        f"You go second: +34 for a win, {MINUS}25 for a loss",
    ]


@pytest.mark.both_databases
def test_a_game_keeps_its_offset_and_a_rebuild_is_exact_as_the_estimate_moves(ann, ben, cat):
    earlier = result_of(ann, ben)
    waiting = ranked_game_of(ann, cat)
    SeatWorth.objects.create(mode="2", worth=[140.0, 0.0], games=900)
    finish(waiting, 0)
    later = finished(ben, cat)
    outbox.work_off(tasks.LEARN_SEATS)
    assert changes(earlier) == [30, -30]
    assert [column(it, "rated_offset")[0] for it in (earlier, waiting, later)] == [None, 50, 140]
    before = [*Rating.objects.order_by("user").values()]
    assert rebuild(write=True) == (0, 0, 0)
    assert [*Rating.objects.order_by("user").values()] == before


@pytest.mark.both_databases
def test_finished_ranked_games_refine_their_own_modes_estimate(ann, ben):
    resign(ranked_game_of(ann, ben), 0)
    outbox.work_off(tasks.LEARN_SEATS)
    assert not SeatWorth.objects.exists()
    finished(ann, ben, winner=1)
    for _ in range(2):
        outbox.work_off(tasks.LEARN_SEATS)
    assert seat_worth.current("2").games == 1
    assert column(ranked_game_of(ann, ben), "seat_offset") == [46, 0]
    assert seat_worth.current("3") == prior("3")


@pytest.mark.both_databases
def test_the_first_estimate_reads_earlier_games_but_not_the_demos(ann, ben):
    demos = [member(f"demo-{number}", kind=User.Kind.DEMO) for number in range(2)]
    for pair in [(ann, ben), (ben, ann)] * 5 + [demos]:
        result_of(*pair)
    finished(ann, ben)
    outbox.work_off(tasks.LEARN_SEATS)
    assert seat_worth.current("2").games == 11
    assert seat_worth.current("2").offsets[0] > 70
    assert Player.objects.filter(rated_offset__isnull=False).count() == 2


@pytest.mark.both_databases
def test_a_profile_has_the_record_by_seat(ann, ben, cat, dan):
    result_of(ann, ben)
    result_of(ben, ann)
    result_of(ben, ann, won=(1,))
    result_of(ben, cat, ann, dan, won=(0, 2), ladder="teams")
    assert table_rows(Client().get("/players/Ann/")) == [
        "2 players 2 1 0 67%",
        "2 players, going first 1 0 0 100%",
        "2 players, going second 1 1 0 50%",
        "2v2 1 0 0 100%",
        "2v2, going first 1 0 0 100%",
    ]
