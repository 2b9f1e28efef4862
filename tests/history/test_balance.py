from collections import Counter

import pytest
from django.utils import timezone

from games.history.stats import balance, tallies
from games.lessons.course import COURSE
from games.models import Game
from games.play import actions
from tests.history.recorded import bots_record, played_out
from tests.support.cast import client_of, game_of, member, play, ranked_game_of, resign

pytestmark = pytest.mark.both_databases


def counted(with_bots=False):
    while tallies.count_more(batch=2):
        pass
    return {it.mode: it for it in balance.balances(with_bots) if it.games}


def games_in(rows):
    return {row.label: row.games for row in rows if row.games}


def test_a_game_is_counted_by_winner_length_and_last_bank(ann, ben):
    state = played_out(ann, ben).state
    duels = counted()["2"]
    last_bank = next(word for word in bots_record().moves[-1].split() if word in "run set suit")
    assert games_in(duels.seats) == {f"Seat {state.winners[0] + 1}": 1}
    assert games_in(duels.last_banks) == {last_bank.capitalize(): 1}
    assert duels.length.median == len({state.turns for state, _ in bots_record().steps()})


def test_draws_and_resignations_are_counted_but_give_no_length(ann, ben, cat, dan):
    drawn, teams = game_of(ann, ben), game_of(ann, ben, cat, dan, teams=True)
    for seat in (0, 1):
        actions.offer_draw(actions.Actor(drawn.id, seat))
        resign(teams, 2 * seat)
    modes = counted()
    assert games_in(modes["2"].endings) == {"Drawn by agreement": 1}
    assert (modes["2"].seats, modes["2v2"].length) == ([], None)
    assert games_in(modes["2v2"].seats) == {"Seats 2 and 4": 1}


def test_games_with_a_bot_or_a_demo_account_are_kept_apart(ann, ben):
    for opponent in (
        ben,
        member("Guest-AAAA", kind="guest"),
        "easy",
        member("Demo-1", kind="demo"),
    ):
        resign(game_of(ann, opponent), 0)
    assert (counted()["2"].games, counted(with_bots=True)["2"].games) == (2, 2)


def test_lessons_daily_deals_and_aborted_games_are_left_out(ann, ben):
    client_of(ann).post(f"/learn/{COURSE[0].key}/")
    play(Game.objects.get(), *(beat.notation for beat in COURSE[0].beats))
    assert Game.objects.get().status == "finished"
    resign(game_of(ann, ben, daily=timezone.now().date()), 0)
    resign(ranked_game_of(ann, ben), 0)
    assert counted() == {}


def test_each_game_is_counted_once_in_whatever_order_they_end(ann, ben):
    games = [game_of(ann, ben) for _ in range(5)]
    assert counted() == {}
    for ended, game in enumerate(reversed(games), 1):
        resign(game, 0)
        assert counted()["2"].games == counted()["2"].games == ended


def test_games_are_counted_by_their_house_rules(ann, ben):
    for rules in ((), (), ("steal-from-hand",)):
        resign(game_of(ann, ben, rules=rules), 0)
    assert counted()["2"].games == 3
    for rules, games in (((), 2), (["steal-from-hand"], 1)):
        assert balance.balances(False, rules)[0].games == games


def test_intervals_are_wilsons_and_a_mean_needs_enough_games():
    assert balance.proportion("", 50, 100)[2:] == (50.0, 40.4, 59.6)
    assert balance.proportion("", 0, 10)[2:] == (0.0, 0.0, 27.8)
    length = balance.length_of(Counter({"10": 50, "9": 1, "30": 49}))
    assert (length.shortest, length.median, length.longest) == (9, 10, 30)
    assert (length.mean, length.margin) == pytest.approx((19.79, 1.97), abs=0.01)
    assert balance.length_of(Counter({"10": 2})).margin is None


def test_the_page_counts_new_games_and_is_then_cached(client, ann, ben, django_assert_num_queries):
    resign(game_of(ann, ben), 0)
    page = client.get("/stats/").text
    assert (page.count("1 game<"), page.count("No games yet")) == (1, 7)
    with django_assert_num_queries(0):
        client.get("/stats/")
