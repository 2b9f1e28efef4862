from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import User
from games import kinds, outbox, tasks
from games.engine.errors import Refusal
from games.lobby import availability
from games.lobby.ranked import queue
from games.lobby.series import progress
from games.lobby.tables import rematches, seating
from games.members import closing
from games.members.export import export
from games.members.guest_handover import hand_over
from games.models import Block, Game, Mode, Notice, OutboxItem, Rating, Series
from games.operations import housekeeping
from games.play import actions
from games.play.series.scoreboard import INTERVAL
from tests.lobby.crowd import table_of, together
from tests.support.cast import eventually, make_due, member, resign
from tests.support.series import lose, match_of, results, sit_out_the_interval

pytestmark = pytest.mark.both_databases


def seated(game):
    return [player.name for player in game.players.order_by("seat")]


def guest():
    return member("Guest-WXYZ", kind=User.Kind.GUEST)


def test_the_next_game_waits_out_the_interval_and_keeps_the_terms(ann, ben):
    series = match_of(ann, ben, rules=("steal-from-hand",), clock="fast", watchable=False, host=ann)
    first = lose(series, ann)
    waiting = OutboxItem.objects.get(task=tasks.CONTINUE_SERIES.name)
    assert waiting.due_at == pytest.approx(first.finished_at.timestamp() + INTERVAL, abs=0.5)
    outbox.work_off(tasks.CONTINUE_SERIES)
    assert series.latest_game == first

    sit_out_the_interval()
    second = series.latest_game
    assert seated(second) == ["Ben", "Ann"]
    assert (second.clock, second.watchable, second.host) == ("fast", False, ann)
    assert second.state.setup == first.state.setup
    assert second.state.seed != first.state.seed


@pytest.mark.parametrize(
    ("second_loser", "rounds", "expected"),
    [(1, 5, "win loss"), (0, 3, "win loss"), (0, 1, "loss win"), (0, 2, "draw draw")],
)
def test_a_match_goes_by_wins_and_then_by_turns(ann, ben, second_loser, rounds, expected):
    series = match_of(ann, ben)
    lose(series, ben, after_rounds=2)
    sit_out_the_interval()
    assert results(series) == ["", ""]
    lose(series, [ann, ben][second_loser], after_rounds=rounds)
    sit_out_the_interval()
    assert results(series) == expected.split()
    assert (Series.objects.get().status, Game.objects.count()) == ("finished", 2)
    assert not Rating.objects.exists()


def test_three_players_lead_a_game_each(ann, ben, cat):
    series, leaders = match_of(ann, ben, cat), []
    for losers in ((ann, ben), (ann, cat), (ann, ben)):
        leaders.append(seated(lose(series, *losers))[0])
        sit_out_the_interval()
    assert leaders == ["Ann", "Ben", "Cat"]
    assert results(series) == ["loss", "loss", "win"]


def test_teams_stay_together_and_lead_a_game_each(ann, ben, cat, dan):
    series = match_of(ann, ben, cat, dan, teams=True)
    lose(series, ann, cat)
    sit_out_the_interval()
    assert seated(lose(series, ann, cat)) == ["Ben", "Cat", "Dan", "Ann"]
    assert results(series) == ["loss", "win", "loss", "win"]


def test_the_next_game_starts_once_when_everybody_is_ready(ann, ben):
    series = match_of(ann, ben)
    first = lose(series, ann)
    for _ in range(2):
        progress.get_ready(series.id, ann.pk, first.id)
    assert series.latest_game == first
    progress.get_ready(series.id, ben.pk, first.id)
    assert series.latest_game != first
    sit_out_the_interval()
    assert Game.objects.count() == 2


def test_an_old_tab_or_an_old_task_does_not_cut_a_later_interval_short(ann, ben, cat):
    series = match_of(ann, ben, cat)
    first = lose(series, ann, ben)
    sit_out_the_interval()
    lose(series, ann, ben)
    progress.after_interval(first.id)
    for user in (ann, ben, cat):
        progress.get_ready(series.id, user.pk, first.id)
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_presses_and_two_processes_together_deal_one_game(ann, ben):
    series = match_of(ann, ben)
    first = lose(series, ann)
    presses = [partial(progress.get_ready, series.id, it.pk, first.id) for it in (ann, ben)]
    assert together(*presses, *[partial(progress.after_interval, first.id)] * 2) == [None] * 4
    assert Game.objects.count() == 2


def test_a_game_of_a_match_cannot_be_agreed_drawn(ann):
    with pytest.raises(Refusal, match="played to the end"):
        actions.offer_draw(actions.Actor(match_of(ann, "easy").latest_game.id, 0))


@pytest.mark.parametrize("kind", [kinds.CASUAL, kinds.RANKED])
def test_a_kind_that_is_not_scored_cannot_be_a_match(ann, ben, kind):
    with pytest.raises(ValueError, match="SCORE_SERIES"):
        match_of(ann, ben, kind=kind)


@pytest.mark.parametrize("is_in_a_game", [False, True])
@pytest.mark.parametrize("how", ["leaves", "is banned", "deletes the account"])
def test_whoever_goes_loses_the_match_even_from_ahead(ann, ben, how, is_in_a_game):
    series = match_of(ann, ben)
    lose(series, ben)
    if is_in_a_game:
        sit_out_the_interval()
    if how == "leaves":
        progress.leave(series.id, ann.pk)
    else:
        (closing.ban if how == "is banned" else closing.delete_account)(ann)
    sit_out_the_interval()
    assert results(series) == ["loss", "win"]
    assert [*Game.objects.values_list("status", flat=True)] == ["finished"] * (1 + is_in_a_game)


def test_leaving_after_the_last_game_changes_nothing(ann, ben):
    series = match_of(ann, ben)
    lose(series, ben)
    sit_out_the_interval()
    resign(series.latest_game, 0)  # and the outbox has not come round to it
    progress.leave(series.id, ann.pk)
    assert results(series) == ["win", "loss"]


def test_the_others_play_on_with_a_stand_in(ann, ben, cat):
    series = match_of(ann, ben, cat)
    lose(series, ben, cat)
    progress.leave(series.id, ann.pk)
    sit_out_the_interval()
    assert seated(series.latest_game) == ["Ben", "Cat", "Medium bot"]
    assert not availability.in_progress(ann).exists()


def test_whoever_blocks_an_opponent_leaves_at_the_next_deal(ann, ben):
    series = match_of(ann, ben)
    lose(series, ben)
    Block.objects.create(blocker=ann, blocked=ben)
    sit_out_the_interval()
    assert results(series) == ["loss", "win"]
    assert Notice.objects.get(user=ann).text == progress.LEFT_BY_BLOCKING


def test_a_game_closed_for_idleness_closes_its_match(ann):
    series = match_of(ann, "easy")
    make_due(series.latest_game)
    actions.time_out(series.latest_game.id)
    outbox.work_off(tasks.SCORE_SERIES)
    assert (Series.objects.get().status, results(series)) == ("closed", ["", ""])
    assert not availability.in_progress(ann).exists()


def test_a_timed_match_keeps_its_players_busy_between_games(ann, ben):
    series = match_of(ann, ben, clock="standard")
    lose(series, ann)
    with pytest.raises(Refusal, match="timed match"):
        queue.join(ann, ["duel"])
    sit_out_the_interval()
    lose(series, ann)
    assert not availability.busy_among([ann.pk, ben.pk])


def test_a_match_holds_one_place_among_the_games_in_progress(ann, ben, monkeypatch):
    monkeypatch.setattr(availability, "MOST_LIVE_GAMES", 2)
    series = match_of(ann, ben)
    seating.play_bots(ann, Mode.TWO, "easy")
    lose(series, ann)
    with pytest.raises(Refusal, match="games in progress"):
        seating.play_bots(ann, Mode.TWO, "easy")
    sit_out_the_interval()
    assert availability.in_progress(ann).count() == 2


def test_a_tables_match_is_followed_by_another_and_only_once_it_is_over(ann, ben):
    table = table_of(ann, ben, is_match=True)
    seating.start(table.id, ann)
    series = Series.objects.get()
    first = lose(series, ann)
    with pytest.raises(Refusal, match="match is still going on"):
        rematches.ask(first.id, ann)
    sit_out_the_interval()
    last = lose(series, ann)
    rematches.ask(first.id, ann)
    again = rematches.ask(last.id, ben).game
    assert again.in_series.series != series


def test_a_guest_who_logs_in_between_games_takes_the_match_along(ann, ben):
    visitor = guest()
    series = match_of(visitor, ben)
    lose(series, ben)
    hand_over(visitor, ann)
    sit_out_the_interval()
    assert seated(lose(series, ben)) == ["Ben", "Ann"]
    assert ann.series_places.get().result == "win"
    assert ann.seats.count() == 2


def test_a_guest_who_logs_in_as_their_own_opponent_gives_the_match_up(ann):
    visitor = guest()
    series = match_of(visitor, ann)
    hand_over(visitor, ann)
    assert results(series) == ["loss", "win"]


def test_an_old_guests_match_with_a_bot_is_cleared_and_one_with_a_member_is_kept(ann):
    visitor = guest()
    kept = match_of(visitor, ann)
    for series in (kept, match_of(visitor, "easy")):
        progress.leave(series.id, visitor.pk)
    long_ago = timezone.now() - timedelta(days=4000)
    User.objects.update(date_joined=long_ago)
    Game.objects.update(created_at=long_ago)
    assert housekeeping.old_guests() == 1
    assert Series.objects.get() == kept
    assert results(kept) == ["loss", "win"]


def test_an_export_holds_the_match(ann, ben):
    series = match_of(ann, ben)
    first = lose(series, ben, after_rounds=1)
    progress.leave(series.id, ben.pk)
    [match] = export(ann)["matches"]
    assert (match["id"], match["result"]) == (series.id, "win")
    assert match["games"] == [{"game_id": first.id, "winner": 0, "turns": 2}]


def test_a_match_goes_on_after_the_site_was_down_for_its_interval(ann, ben, own_server):
    series = match_of(ann, ben)
    resign(series.latest_game, 0)
    Game.objects.update(finished_at=timezone.now() - timedelta(hours=1))
    own_server()
    eventually(lambda: series.games.count() == 2)
    assert seated(series.latest_game) == ["Ben", "Ann"]
