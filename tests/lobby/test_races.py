"""Real threads, each with its own connection, as several server processes would have."""

from functools import partial

import pytest

from games.lobby.ranked import matches, matchmaker, parties, queue
from games.lobby.ranked.matchmaker import run_pass
from games.lobby.tables import rematches, seating
from games.models import ChatLine, Game, Match, Party, Player, Strike, Table, Ticket
from games.social import chat
from tests.lobby.crowd import (
    arrive,
    enqueue,
    finished_duel,
    in_the_queue,
    matched,
    table_of,
    together,
)
from tests.support.cast import member, pass_turns, ranked_game_of, resign

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_gets_the_last_seat_and_the_others_are_told(ann, ben, cat):
    table = table_of(ann)
    refusals = together(
        partial(seating.sit, table.id, ben),
        partial(seating.sit, table.id, cat),
        partial(seating.add_bot, table.id, ann, "easy"),
    )
    assert sorted(refusals, key=bool) == [None, "The table is full.", "The table is full."]
    assert table.seats.count() == 2


def test_two_starts_make_one_deal(ann, ben):
    table = table_of(ann, ben)
    refusals = together(*[partial(seating.start, table.id, ann)] * 2)
    assert set(refusals) == {None, "That game has already started."}
    assert Game.objects.count() == 1


def test_rematches_pressed_together_make_one_deal(ann, ben):
    last = finished_duel(ann, ben)
    refusals = together(*(partial(rematches.ask, last.id, user) for user in (ann, ben, ann, ben)))
    assert refusals == [None] * 4
    assert Game.objects.get(status="live") == Table.objects.get().game


def test_passes_in_several_processes_match_each_ticket_once():
    users = [member(f"Player{number}") for number in range(12)]
    enqueue(*users)
    together(*[run_pass] * 4)
    found = Match.objects.all()
    assert sorted(user for it in found for user in it.user_ids) == [user.pk for user in users]
    for match in found:
        assert set(match.tickets.values_list("user", flat=True)) == set(match.user_ids)


def test_two_devices_joining_together_hold_one_ticket(ann):
    arrive(ann)
    assert together(*[partial(queue.join, ann, ["duel"])] * 2, run_pass) == [None] * 3
    assert Ticket.objects.get().match is None


def test_acceptances_together_make_one_deal(ann, ben):
    match = matched(ann, ben)
    accepts = [partial(matches.accept, user, match.pk) for user in (ann, ben, ann, ben)]
    assert together(*accepts, run_pass) == [None] * 5
    assert Game.objects.count() == 1


@pytest.mark.parametrize("attempt", range(3))
def test_accepting_a_match_and_a_rematch_together_gives_one_game(ann, ben, cat, attempt):
    last = finished_duel(ann, ben)
    rematches.ask(last.id, ben)
    match = matched(ann, cat, waited=99)
    matches.accept(cat, match.pk)
    refusals = together(
        partial(matches.accept, ann, match.pk), partial(rematches.ask, last.id, ann)
    )
    assert refusals.count(None) == 1
    game = Player.objects.get(user=ann, playing=True).game
    assert in_the_queue() == ({} if game.ladder else {"Cat": True})
    assert not Strike.objects.exists()


def test_a_cancel_that_lands_in_the_middle_of_a_pass_stands(ann, ben, monkeypatch):
    enqueue(ann, ben)
    pair = matchmaker.pairing.pair

    def pair_while_ann_cancels(*args, **options):
        together(partial(queue.leave, ann))
        return pair(*args, **options)

    monkeypatch.setattr(matchmaker.pairing, "pair", pair_while_ann_cancels)
    run_pass()
    assert in_the_queue() == {"Ben": False}
    assert not Match.objects.exists()


def test_one_of_two_friends_gets_the_place_in_a_party(ann, ben, cat):
    party = parties.invite(ann)
    refusals = together(*(partial(parties.join, party.pk, user) for user in (ben, cat)))
    assert Party.objects.get().friend == (ben, cat)[refusals.index(None)]
    assert "That party already has its two players." in refusals


@pytest.mark.parametrize("attempt", range(3))
def test_saying_good_game_while_it_is_being_rated_blocks_neither(ann, ben, attempt):
    game = ranked_game_of(ann, ben)
    pass_turns(game, 2)
    goodbyes = (partial(chat.say, game.id, user.pk, "Good game!", False) for user in (ann, ben))
    assert together(partial(resign, game, 0), *goodbyes) == [None] * 3
    assert (game.status, ChatLine.objects.count()) == ("finished", 2)
