import pytest

from games.engine.errors import Refusal
from games.lobby.ranked import matches, queue
from games.lobby.ranked.matchmaker import run_pass
from games.lobby.tables import rematches, seating
from games.models import Block, Game, Match, Rating, Strike, Ticket
from games.play import actions
from tests.lobby.crowd import (
    accept_all,
    enqueue,
    finished_duel,
    in_the_queue,
    matched,
    party_of,
    run_out,
    table_of,
)
from tests.support.cast import make_due, member, pass_turns, resign

pytestmark = pytest.mark.both_databases


def strikes():
    return list(Strike.objects.values_list("user__username", "reason"))


@pytest.mark.parametrize(
    ("ladder", "players", "mode"), [("duel", 2, "2"), ("ffa", 4, "4"), ("teams", 4, "2v2")]
)
def test_the_last_acceptance_deals_a_standard_game(ann, ben, cat, dan, ladder, players, mode):
    first, *others = [ann, ben, cat, dan][:players]
    match = matched(first, *others, ladders=[ladder])
    for user in others:
        matches.accept(user, match.pk)
    assert not Game.objects.exists()
    matches.accept(first, match.pk)
    matches.accept(first, match.pk)
    game = Game.objects.get()
    assert (game.ladder, game.mode, game.clock, game.listed) == (ladder, mode, "standard", True)
    assert not game.state.setup.house_rules
    assert in_the_queue() == {}


def test_three_play_a_free_for_all_after_a_wait(ann, ben, cat):
    enqueue(ann, ben, cat, ladders=["ffa"])
    run_pass()
    assert not Match.objects.exists()
    assert accept_all(matched(ann, ladders=["ffa"], waited=30)).mode == "3"


def test_solo_players_are_dealt_the_most_even_teams(ann, ben, cat, dan):
    for user, shown in ((ann, 1700), (ben, 1600), (cat, 1500), (dan, 1400)):
        Rating.objects.create(user=user, ladder="teams", mu=shown, sigma=50, shown=shown)
    game = accept_all(matched(ann, ben, cat, dan, ladders=["teams"], waited=60))
    side = {player.name: player.seat % 2 for player in game.players.all()}
    assert side["Ann"] == side["Dan"] != side["Ben"] == side["Cat"]


def test_after_a_decline_the_other_goes_ahead_of_longer_waits(ann, ben, cat, dan):
    matches.decline(ann, matched(ann, ben).pk)
    assert in_the_queue() == {"Ben": True}
    assert strikes() == [("Ann", "dodged")]
    enqueue(cat, waited=50)
    enqueue(dan, waited=40)
    run_pass()
    assert set(Match.objects.get().user_ids) == {ben.pk, cat.pk}


def test_whoever_lets_a_match_run_out_leaves_the_queue(ann, ben):
    match = matched(ann, ben)
    matches.accept(ben, match.pk)
    run_out(match)
    with pytest.raises(Refusal, match="no longer on offer"):
        matches.accept(ann, match.pk)
    run_pass()
    assert in_the_queue() == {"Ben": True}
    assert strikes() == [("Ann", "dodged")]
    assert not Game.objects.exists()


def test_nobody_is_blamed_for_a_match_that_ran_out_during_downtime(ann, ben):
    run_out(matched(ann, ben), seconds_ago=90)
    run_pass()
    assert in_the_queue() == {"Ann": True, "Ben": True}
    assert strikes() == []


@pytest.mark.parametrize("answer", [matches.accept, matches.decline])
def test_an_answer_counts_only_for_ones_own_current_match(ann, ben, cat, answer):
    old = matched(ann, ben)
    matches.decline(ann, old.pk)
    new = matched(cat)
    for user, match in ((ben, old), (ann, new)):
        with pytest.raises(Refusal, match="no longer on offer"):
            answer(user, match.pk)
    assert list(new.tickets.values_list("accepted", flat=True)) == [False, False]


def test_leaving_just_as_a_match_is_found_is_no_dodge(ann, ben):
    matched(ann, ben)
    queue.leave(ann)
    assert (in_the_queue(), strikes()) == ({"Ben": True}, [])


def test_leaving_once_the_match_has_shown_is_a_dodge(ann, ben):
    run_out(matched(ann, ben), seconds_ago=-5)
    queue.leave(ann)
    assert (in_the_queue(), strikes()) == ({"Ben": True}, [("Ann", "dodged")])


def test_a_block_made_after_the_proposal_stops_the_deal(ann, ben):
    match = matched(ann, ben)
    Block.objects.create(blocker=ann, blocked=ben)
    matches.accept(ann, match.pk)
    matches.accept(ben, match.pk)
    assert not Game.objects.exists()
    assert in_the_queue() == {"Ann": True, "Ben": True}


@pytest.mark.parametrize("absent_seat", [0, 1])
def test_a_no_show_aborts_the_game_unrated_and_the_other_goes_first(ann, ben, absent_seat):
    game = accept_all(matched(ann, ben))
    names = [player.name for player in game.players.order_by("seat")]
    pass_turns(game, absent_seat)
    run_pass()
    make_due(game)
    actions.time_out(game.id)
    run_pass()
    assert Game.objects.get().status == Game.Status.ABORTED
    assert not Rating.objects.exists()
    assert in_the_queue() == {names[1 - absent_seat]: True}
    assert strikes() == [(names[absent_seat], "no-show")]
    assert matched(member("Cat")).ladder == "duel"


def test_an_abort_returns_a_party_whole(ann, ben, cat, dan):
    party_of(ann, ben)
    game = accept_all(matched(ann, cat, dan, ladders=["teams"]))
    resign(game, game.players.get(user=cat).seat)
    run_pass()
    assert in_the_queue() == {"Ann": True, "Ben": True, "Dan": True}


def test_queueing_again_straight_after_an_abort_keeps_the_front(ann, ben):
    game = accept_all(matched(ann, ben))
    resign(game, game.players.get(user=ann).seat)
    queue.join(ben, ["duel"])
    assert in_the_queue() == {"Ben": True}


def test_the_tickets_go_once_everybody_has_moved(ann, ben):
    game = accept_all(matched(ann, ben))
    pass_turns(game, 2)
    run_pass()
    assert not Ticket.objects.exists()
    assert not Match.objects.exists()


def test_a_player_queued_on_two_devices_who_takes_a_rematch_gets_one_game(ann, ben, cat, dan):
    last = finished_duel(ann, ben)
    enqueue(ann, ann, waited=99)
    run_pass()
    assert not Match.objects.exists()
    match = matched(cat)
    matches.accept(cat, match.pk)
    enqueue(dan, ladders=["ffa"])

    rematches.ask(last.id, ben)
    rematch = rematches.ask(last.id, ann).game

    with pytest.raises(Refusal, match="no longer on offer"):
        matches.accept(ann, match.pk)
    assert list(Game.objects.filter(status="live")) == [rematch]
    assert rematch.ladder == ""
    assert in_the_queue() == {"Cat": True, "Dan": False}
    assert strikes() == []


def test_a_table_cannot_start_while_a_ranked_game_has_one_of_its_players(ann, ben, cat):
    table = table_of(cat, ann)
    accept_all(matched(ann, ben))
    with pytest.raises(Refusal, match="Ann is in another game whose clock is running"):
        seating.start(table.id, cat)


def test_a_table_of_bots_costs_no_place(ann):
    enqueue(ann)
    table = table_of(ann)
    seating.add_bot(table.id, ann, "easy")
    seating.start(table.id, ann)
    assert in_the_queue() == {"Ann": False}
