"""Whole tournaments, and everything that can go wrong in one."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games import kinds
from games.engine.errors import Refusal
from games.engine.moves import Agree
from games.events.tournaments import calls, director, entries, hosting, results, rounds
from games.lobby.ranked import duel_limit
from games.members import closing, guest_handover
from games.models import Block, Clock, Game, Move, Rating, Series, Strike, Tournament
from games.operations import housekeeping
from games.owner import maintenance
from games.play import actions
from games.switches import GamesStopped
from tests.support.cast import client_of, game_of, member, pass_turns, resign
from tests.support.tournaments import (
    answer_to,
    called,
    deal,
    entry_of,
    let_calls_run_out,
    pairing_of,
    people,
    play_out,
    play_round,
    play_to_the_end,
    standings,
    start,
    started,
    tick,
    tournament_of,
    users_in,
    while_the_site_runs,
    work_off,
)

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def news_of(user):
    return [it.news for it in user.inbox.all()]


def guest(name="Guest-WXYZ"):
    return member(name, kind=User.Kind.GUEST)


def draw(game):
    """As at the turn limit, since no draw can be agreed."""
    actions._commit(game.id, lambda draft: draft._make(Agree(), Move.By.CLOCK))
    work_off()


def test_five_players_over_four_rounds_meet_nobody_twice_and_have_no_second_bye():
    night = play_to_the_end(started(*people(5), rounds_asked=4))
    meetings = Counter(frozenset(it.entry_ids) for it in night.pairings.all())
    assert (len(meetings), set(meetings.values())) == (12, {1})
    assert standings(night)[0] == (1, "Player0", 4)
    assert sum(points for _, _, points in standings(night)) == 12
    assert night.entries.get(place=1) == entry_of(night, night.host)
    assert news_of(night.host) == ["tournament-over"]


def test_a_round_robin_of_matches(ann, ben, cat):
    night = play_to_the_end(started(ann, ben, cat, system="round-robin", is_match=True))
    assert standings(night) == [(1, "Ann", 2), (2, "Ben", 1), (3, "Cat", 0)]
    assert (Series.objects.count(), Game.objects.count()) == (3, 6)
    assert Counter(it.players.get(seat=0).user for it in Game.objects.all())[cat] == 2


def test_a_knockout_gives_byes_in_its_first_round_and_a_shared_third_place():
    night = play_to_the_end(started(*people(6), system="knockout"))
    assert [place for place, _, _ in standings(night)] == [1, 2, 3, 3, 5, 5]
    assert standings(night)[0][1] == "Player0"
    assert [it.round for it in night.pairings.filter(how="bye")] == [1, 1]


@pytest.mark.parametrize("is_drawn_again", [False, True])
def test_a_drawn_knockout_has_a_deciding_game_and_then_the_lot(ann, ben, is_drawn_again):
    night = started(ann, ben, system="knockout", is_match=True)
    (pairing,) = called(night)
    first, second = users_in(pairing)
    deal(pairing)
    for loser in (second, first):  # each wins one at once, so the match is level
        game = calls.table_of(pairing)
        resign(game, game.players.get(user=loser).seat)
        work_off()
        for user in (ann, ben):
            entries.progress.get_ready(pairing.series_id, user.pk, game.id)
    assert called(tick(night)) == [pairing]
    decider = deal(called(night)[0])
    assert (decider.kind, decider.players.get(seat=0).user) == (kinds.TOURNAMENT_GAME, second)
    draw(decider) if is_drawn_again else resign(decider, 1)
    winner = night.players.get(entry__seed=0).user if is_drawn_again else second
    assert standings(tick(night))[0][:2] == (1, winner.name)
    assert night.pairings.get().how == ("lot" if is_drawn_again else "played")


def test_a_draw_in_a_swiss_is_half_a_point_each(ann, ben):
    night = started(ann, ben)
    draw(deal(*called(night)))
    assert [(place, points) for place, _, points in standings(tick(night))] == [(1, 0.5)] * 2


def test_two_processes_that_pair_a_round_together_store_it_once():
    night = tournament_of(*people(6))
    hosting.start(night.id, night.host)
    killed, one, other = (rounds.next_question(night.id) for _ in range(3))
    assert killed and not night.pairings.exists()  # noqa: PT018
    assert [rounds.store(night.id, it, answer_to(it)) for it in (one, other)] == [True, False]
    assert night.pairings.count() == 3
    pairing = called(night)[0]
    assert deal(pairing) == deal(pairing) == Game.objects.get()


def test_a_round_is_paired_again_if_somebody_left_meanwhile(ann, ben, cat, dan):
    night = tournament_of(ann, ben, cat, dan)
    hosting.start(night.id, ann)
    question = rounds.next_question(night.id)
    entries.leave(night.id, dan)
    assert not rounds.store(night.id, question, answer_to(question))
    assert dan not in users_in(*called(tick(night)))


def test_a_no_show_loses_and_is_not_paired_until_they_are_back(ann, ben, cat, dan):
    night = started(ann, ben, cat, dan)
    assert news_of(dan) == ["called"]
    missed = pairing_of(night, dan)
    (present,) = set(users_in(missed)) - {dan}
    calls.answer(night.id, present, missed.pk)
    (other,) = set(called(night)) - {missed}
    play_out(other, users_in(other)[0])
    let_calls_run_out(night)
    tick(night)
    assert (night.round, pairing_of(night, dan).round, news_of(dan)) == (2, 1, ["missed-call"])
    assert dict(it[1:] for it in standings(night))[present.name] >= 1
    with pytest.raises(Refusal, match="round is over"):
        calls.answer(night.id, dan, missed.pk)
    entries.join(night.id, dan)
    assert pairing_of(play_round(night), dan).round == 3


def test_a_latecomer_plays_from_the_next_round_of_a_swiss_only(ann, ben, cat, dan):
    for system in ("round-robin", "knockout"):
        with pytest.raises(Refusal, match="too late"):
            entries.join(started(ann, ben, cat, system=system).id, dan)
    night, late = started(ann, ben, cat, dan, rounds_asked=4), member("Eve")
    assert night.rounds == 3
    entries.join(night.id, late)
    assert pairing_of(play_round(night), late).second_id
    assert (night.rounds, pairing_of(night, late).round) == (4, 2)


@pytest.mark.parametrize("system", Tournament.System.values)
def test_when_everybody_withdraws_it_ends(system):
    users = people(5)
    night = started(*users, system=system, is_match=True)
    deal(called(night)[0])
    for user in users:
        entries.leave(night.id, user)
    assert (tick(night).status, night.round) == ("finished", 1)
    assert not Game.objects.filter(status="live").exists()
    assert (
        sum(points for _, _, points in standings(night))
        == night.pairings.filter(result__in=["first", "second"]).count()
    )


@pytest.mark.parametrize("system", Tournament.System.values)
@pytest.mark.parametrize("close", [closing.ban, closing.delete_account])
def test_somebody_banned_or_deleted_mid_round_is_never_called_again(system, close):
    gone, *others = people(4)
    night = started(gone, *others, system=system, name="Player0's night")
    deal(pairing_of(night, gone))
    close(gone)
    play_to_the_end(tick(night))
    assert Game.objects.filter(players__user=gone).count() == 1
    table = {name: points for _, name, points in standings(night)}
    is_deleted = close is closing.delete_account
    assert table["Deleted player" if is_deleted else "Player0"] == 0
    assert sum(table.values()) == night.pairings.count()
    assert str(night) == ("Tournament" if is_deleted else "Player0's night")


def test_when_nobody_answers_it_waits_a_while_and_then_ends(ann, ben, cat, dan):
    night = started(ann, ben, cat, dan)
    let_calls_run_out(night)
    assert tick(night).waits_until > timezone.now()
    entries.join(night.id, ann)
    assert tick(night).round == 1
    entries.join(night.id, ben)
    assert (tick(night).round, night.waits_until) == (2, None)
    let_calls_run_out(night)
    tick(night)
    Tournament.objects.update(waits_until=timezone.now())
    assert tick(night).status == "finished"


def test_downtime_is_given_back_to_those_who_are_called(later, ann, ben):
    night = started(ann, ben)
    later(minutes=10)
    left = called(tick(night))[0].called_until - timezone.now()
    assert abs(left - results.TIME_TO_ANSWER) < director.WATCHED_EVERY
    for _ in range(19):
        later(seconds=10)
        director.move_on(night.id)
    assert night.pairings.get().result == "neither"


def test_nobody_loses_a_call_while_the_owner_has_stopped_games(later, ann, ben):
    night = started(ann, ben)
    calls.answer(night.id, ann, called(night)[0].pk)
    maintenance.stop_games()
    (pairing,) = called(while_the_site_runs(later, night, hours=2))
    with pytest.raises(GamesStopped):
        calls.answer(night.id, ben, pairing.pk)
    assert "You lose nothing" in client_of(ben).get(night.get_absolute_url()).text
    assert (news_of(ben), "calling you" in client_of(ben).get("/queue/banner/").text) == ([], False)
    maintenance.allow_games()
    tick(night)
    assert news_of(ann) == news_of(ben) == ["called"]
    while_the_site_runs(later, night, minutes=14)
    assert calls.answer(night.id, ben, pairing.pk) is None
    assert calls.answer(night.id, ann, pairing.pk) == Game.objects.get()


def test_at_a_set_time_it_starts_with_those_who_checked_in(later, ann, ben, cat):
    night = tournament_of(ann, ben, cat, starts_at=timezone.now() + timedelta(days=1))
    later(hours=23, minutes=1)
    assert tick(night).is_open
    assert news_of(cat) == ["check-in"]
    entries.join(night.id, ann)
    later(hours=1)
    assert tick(night).is_open
    entries.join(night.id, ben)
    assert set(users_in(*called(tick(night)))) == {ann, ben}
    assert entry_of(night, cat).status == "away"


def test_one_that_too_few_come_to_is_cancelled_and_cleared_away(later, ann):
    night = tournament_of(ann, starts_at=timezone.now())
    with pytest.raises(Refusal, match="at least two players"):
        hosting.start(night.id, ann)
    tick(night)
    later(minutes=16)
    assert (tick(night).status, news_of(ann)) == ("cancelled", ["tournament-cancelled"])
    assert housekeeping.unplayed_tournaments() == 0
    later(days=8)
    assert housekeeping.unplayed_tournaments() == 1


def test_the_bot_plays_whoever_would_have_the_bye_and_takes_no_place(ann, ben, cat):
    night = started(ann, ben, cat, with_bot=True)
    pairing = night.pairings.get(second=None)
    (person,) = users_in(pairing)
    play_out(pairing, person)
    assert [it.name for it in pairing.game.players.order_by("seat")] == [person.name, "Medium bot"]
    assert (pairing.result, len(standings(night))) == ("second", 3)


def test_pairs_choose_each_other_or_are_drawn_and_the_bot_partners_the_last():
    one, two, three, four, five = people(5)
    night = tournament_of(one, three, four, five, mode="2v2", with_bot=True)
    wanted = entry_of(night, one).pk
    entries.join(night.id, three, wanted)
    with pytest.raises(Refusal, match="no longer looking"):
        entries.join(night.id, two, wanted)
    entries.split_up(night.id, three)
    entries.join(night.id, two, wanted)
    play_to_the_end(start(night))
    assert standings(night)[0][1] == "Player0 and Player1"
    assert sum("Medium bot" in name for _, name, _ in standings(night)) == 1
    for game in Game.objects.filter(players__user=one):
        assert game.players.get(user=two).seat == game.players.get(user=one).seat + 2


def test_a_blocked_player_cannot_join_the_host_or_a_partner(ann, ben, cat):
    night = tournament_of(ann, ben, mode="2v2")
    Block.objects.create(blocker=ben, blocked=cat)
    with pytest.raises(Refusal, match="cannot team up"):
        entries.join(night.id, cat, entry_of(night, ben).pk)
    Block.objects.create(blocker=ann, blocked=cat)
    with pytest.raises(Refusal, match="cannot join"):
        entries.join(night.id, cat)


@pytest.mark.parametrize("is_called_first", [False, True])
def test_two_with_a_block_are_never_seated_and_the_blocker_forfeits(ann, ben, is_called_first):
    night = tournament_of(ann, ben, system="knockout")
    if is_called_first:
        start(night)
    Block.objects.create(blocker=ben, blocked=ann)
    deal(*called(night)) if is_called_first else start(night)
    assert standings(tick(night))[0] == (1, "Ann", 1)
    assert not Game.objects.exists()


def test_nobody_is_dealt_in_while_another_clock_needs_them(ann, ben, cat):
    night = started(ann, ben)
    (pairing,) = called(night)
    calls.answer(night.id, ann, pairing.pk)
    other = game_of(ann, cat, clock=Clock.FAST)
    assert calls.answer(night.id, ben, pairing.pk) is None
    with pytest.raises(Refusal, match="clock is running"):
        calls.answer(night.id, ann, pairing.pk)
    resign(other, 0)
    assert calls.answer(night.id, ann, pairing.pk)


def test_a_rated_tournament_keeps_the_ladders_guards(ann, ben, cat, monkeypatch):
    night = started(ann, ben, rated=True)
    pass_turns(game := deal(*called(night)), 2)
    hosting.remove(night.id, ann, entry_of(night, ben).pk)
    resign(game, game.players.get(user=ann).seat)  # it was left to be played out
    assert Rating.objects.get(user=ben, ladder="duel").wins == 1

    night = started(ann, ben, rated=True)
    resign(game := deal(*called(night)), 0)
    assert (game.status, standings(tick(night))[1][1]) == (
        "aborted",
        Strike.objects.get().user.name,
    )

    monkeypatch.setattr(duel_limit, "DUELS_A_DAY", 1)
    assert not deal(*called(started(ann, ben, rated=True))).kind.rated
    Strike.objects.bulk_create([Strike(user=cat, reason="left") for _ in range(2)])
    for user, why in ((guest(), "needs an account"), (cat, "paused")):
        with pytest.raises(Refusal, match=why):
            entries.join(tournament_of(ann, rated=True).id, user)


def test_a_guest_who_logs_in_keeps_their_place_unless_the_member_has_one(ann, ben):
    visitor = guest()
    night = started(ann, visitor, is_match=True)
    deal(*called(night))
    guest_handover.hand_over(visitor, ben)
    assert Series.objects.get().players.filter(user=ben).exists()
    assert {name for _, name, _ in standings(night)} == {"Ann", "Ben"}
    both = started(ann, twin := guest("Guest-TWIN"))
    guest_handover.hand_over(twin, ann)
    assert standings(tick(both))[0] == (1, "Ann", 1)


def test_the_standings_outlive_a_guest_who_is_cleared_away(later, ann):
    night = started(ann, visitor := guest())
    entries.leave(night.id, visitor)
    tick(night)
    later(days=400)
    assert housekeeping.old_guests() == 1
    assert standings(night) == [(1, "Ann", 1), (2, "Deleted player", 0)]
