"""One rule says how many games need a player now, whichever way the next one comes."""

from functools import partial

import pytest

from games.engine.errors import Refusal
from games.lobby import availability
from games.lobby.ranked import parties, queue
from games.lobby.tables import rematches, seating
from games.members import guest_handover
from games.models import Game, Mode, Table
from games.notify import notices
from games.solo.daily import deal
from tests.lobby.crowd import (
    accept_all,
    enqueue,
    finished_duel,
    in_the_queue,
    matched,
    table_of,
    together,
)
from tests.support.cast import client_of, game_of, member, resign
from tests.support.sockets import text_of


def words(user, address):
    return text_of(client_of(user).get(address).text)


def start_a_table(*people):
    return seating.start(table_of(*people).id, people[0])


@pytest.mark.parametrize("moving_on", ["table", "queue"])
def test_moving_on_withdraws_a_rematch_offer(ann, ben, cat, moving_on):
    last = finished_duel(ann, ben)
    rematches.ask(last.id, ann)
    if moving_on == "table":
        start_a_table(cat, ann)
    else:
        enqueue(ann)
    assert "Join the rematch" not in words(ben, last.get_absolute_url())

    assert rematches.ask(last.id, ben).game is None  # his old button makes an offer of his own
    assert ann.seats.needed_now().count() == (moving_on == "table")
    assert ("Ann" in in_the_queue()) == (moving_on == "queue")


def test_a_ranked_deal_withdraws_an_offer_made_from_the_queue(ann, ben, cat):
    last = finished_duel(ann, ben)
    enqueue(ann)
    rematches.ask(last.id, ann)
    accept_all(matched(cat))
    assert not Table.objects.exists()


def test_a_running_clock_bars_every_way_into_another(ann, ben, cat):
    last = finished_duel(ann, cat)
    start_a_table(ann, ben)
    with_bots = seating.open_table(ann, mode="2", clock="fast")
    seating.add_bot(with_bots.id, ann, "easy")
    for attempt in (
        availability.room_for_a_game(ann, needed_now=True).__enter__,
        partial(queue.join, ann, ["duel"]),
        partial(rematches.ask, last.id, ann),
        partial(seating.start, with_bots.id, ann),
        partial(start_a_table, ann, cat),
        partial(start_a_table, cat, ann),
    ):
        with pytest.raises(Refusal, match="game whose clock is running"):
            attempt()
    assert ann.seats.needed_now().count() == 1


def test_an_untimed_game_needs_nobody_now(ann, ben):
    enqueue(ann)
    table = seating.open_table(ben, mode="2", clock="untimed")
    seating.sit(table.id, ann)
    seating.start(table.id, ben)
    assert in_the_queue() == {"Ann": False}


def test_an_offer_can_be_declined_and_its_maker_is_told(ann, ben):
    last = finished_duel(ann, ben)
    table = rematches.ask(last.id, ann)
    assert 'name="decline"' in client_of(ben).get(last.get_absolute_url()).text
    page = client_of(ben).post(f"/games/{last.id}/rematch/", {"decline": ""}, follow=True)
    assert 'name="decline"' not in page.text
    assert "Ben is not playing again." in words(ann, table.get_absolute_url())


def test_a_stranger_who_sits_at_a_rematch_does_not_start_it(ann, ben, cat):
    last = game_of(ann, ben, clock="standard", listed=True)
    resign(last, 0)
    table = rematches.ask(last.id, ann)
    rematches.decline(last.id, ben)
    seating.sit(table.id, cat)
    assert not Game.objects.filter(status="live").exists()
    assert seating.start(table.id, ann).status == "live"


def test_a_seat_taken_earlier_does_not_pass_the_limit(ann, ben, monkeypatch):
    monkeypatch.setattr(availability, "MOST_LIVE_GAMES", 1)
    table = table_of(ann, ben)
    seating.play_bots(ben, Mode.TWO, "easy")
    with pytest.raises(Refusal, match="Ben has 1 games in progress"):
        seating.start(table.id, ann)


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_cannot_pass_a_limit_together(ann, ben, monkeypatch):
    monkeypatch.setattr(availability, "MOST_LIVE_GAMES", 3)
    together(
        *[partial(seating.play_bots, ann, Mode.TWO, "easy")] * 7, partial(deal.attempt_today, ann)
    )
    together(*[partial(seating.open_table, ben, mode="2")] * 12)
    assert (Game.objects.count(), Table.objects.count()) == (3, seating.MOST_OPEN_TABLES)


@pytest.fixture
def guest(db):
    return member("Guest-AAAA", kind="guest")


def test_a_guest_who_logs_in_brings_no_second_running_clock(guest, ann, ben, cat):
    own, brought = start_a_table(ann, ben), start_a_table(guest, cat)
    guest_handover.hand_over(guest, ann)
    assert [seat.game for seat in ann.seats.needed_now()] == [own]
    assert brought.players.get(user=cat).result == "win"
    assert [notice.text for notice in notices.unread(ann)] == [guest_handover.NOT_ALL_MOVED]


def test_a_running_clock_that_a_guest_brings_ends_the_search_and_blocks_come_too(
    guest, ann, ben, cat
):
    enqueue(ann)
    start_a_table(guest, ben)
    guest.blocks.create(blocked=cat)
    guest_handover.hand_over(guest, ann)
    assert (ann.seats.needed_now().count(), in_the_queue()) == (1, {})
    assert ann.blocks.get().blocked == cat


def test_a_guest_brings_only_as_many_games_and_tables_as_fit(guest, ann, monkeypatch):
    for user in (guest, ann) * 2:
        seating.open_table(user, mode="2")
        seating.play_bots(user, Mode.TWO, "easy")
    monkeypatch.setattr(availability, "MOST_LIVE_GAMES", 3)
    monkeypatch.setattr(seating, "MOST_OPEN_TABLES", 3)
    guest_handover.hand_over(guest, ann)
    assert (ann.seats.in_progress().count(), ann.hosted_tables.count()) == (3, 3)


def test_an_old_page_cannot_end_a_newer_party(ann, ben):
    old = parties.invite(ann)
    parties.join(parties.invite(ben).pk, ann)
    client_of(ann).post("/queue/", {"disband": old.pk})
    assert parties.of(ann).leader == ben
    client_of(ann).post("/queue/", {"disband": parties.of(ann).pk})
    assert parties.of(ann) is None
