from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.lobby.pairing import Pairing, Ticket, pair

EVERY = "duel ffa teams"


def solo(user, rating=1500, ladders="duel", waited=0, priority=False):
    return Ticket(user, (user,), dict.fromkeys(ladders.split(), (rating,)), waited, priority)


def party(first, second, ratings=(1500, 1500), waited=0):
    return Ticket(first, (first, second), {"teams": ratings}, waited)


def apart(*pairs):
    return {frozenset(two) for two in pairs}


def tables(*tickets, never=frozenset(), no_duel=frozenset()):
    """Each table's ladder and its tickets."""
    return [(it.ladder, set(it.tickets)) for it in pair(tickets, never, no_duel)]


def teams_of(*tickets):
    [pairing] = pair(tickets)
    return {frozenset(side) for side in pairing.sides}


def test_two_close_players_duel_at_once():
    assert pair([solo(1), solo(2, 1540)]) == [Pairing("duel", (1, 2), ((1,), (2,)))]


def test_players_meet_only_on_a_ladder_that_both_cover():
    assert tables(solo(1, waited=99), solo(2, ladders="ffa", waited=99)) == []


@pytest.mark.parametrize(("gap", "waited"), [(100, 10), (300, 50), (2000, 60)])
def test_the_gap_widens_with_the_longer_wait_and_is_gone_after_a_minute(gap, waited):
    assert tables(solo(1, waited=waited - 1), solo(2, 1500 + gap)) == []
    assert tables(solo(1, waited=waited), solo(2, 1500 + gap)) == [("duel", {1, 2})]


def test_the_front_of_the_queue_gets_its_closest_opponent():
    queue = solo(1, 1530), solo(2, 1531), solo(3, 1500, waited=9), solo(4, 1460)

    assert tables(*queue) == [("duel", {3, 1})]


def test_among_equal_opponents_the_longest_wait_is_chosen():
    queue = solo(1, waited=9), solo(2, 1490, waited=1), solo(3, 1490, waited=5), solo(4, 1490)

    assert tables(*queue)[0] == ("duel", {1, 3})


def test_a_returned_ticket_goes_before_longer_waits():
    queue = solo(1, waited=50), solo(2, waited=40), solo(3, priority=True)

    assert tables(*queue) == [("duel", {3, 1})]


def test_a_free_for_all_is_four_or_three_after_a_wait():
    crowd = [solo(user, ladders="ffa") for user in range(4)]

    assert pair(crowd) == [Pairing("ffa", (0, 1, 2, 3), ((0,), (1,), (2,), (3,)))]
    assert tables(replace(crowd[0], waited=29), *crowd[1:3]) == []
    assert tables(replace(crowd[0], waited=30), *crowd[1:3]) == [("ffa", {0, 1, 2})]
    assert tables(replace(crowd[0], waited=999), crowd[1]) == []


def test_solos_are_split_into_the_most_even_teams():
    ratings = {1: 1700, 2: 1650, 3: 1300, 4: 1450}
    queue = [solo(user, rating, "teams", waited=60) for user, rating in ratings.items()]

    assert teams_of(*queue) == apart((1, 3), (2, 4))


@pytest.mark.parametrize("waited", [0, 9], ids=["solos in front", "party in front"])
def test_a_party_stays_together_against_solos(waited):
    solos = solo(3, 1480, "teams", waited=5), solo(4, 1520, "teams", waited=5)

    assert teams_of(party(1, 2, (1530, 1530), waited), *solos) == apart((1, 2), (3, 4))


def test_parties_meet_by_their_mean_ratings():
    assert teams_of(party(1, 2, (1200, 1800)), party(3, 4)) == apart((1, 2), (3, 4))


def test_a_party_is_not_passed_over_for_solos_who_came_later():
    queue = solo(1, ladders="teams", waited=9), party(2, 3, waited=8)

    assert tables(*queue, *[solo(user, ladders="teams") for user in (4, 5, 6)]) == [
        ("teams", {1, 2, 4})
    ]


def test_a_user_with_two_tickets_gets_one_game_and_never_against_themselves():
    twice = solo(1), replace(solo(1), id=9)

    assert tables(*twice) == []
    assert tables(*twice, solo(2), solo(3)) == [("duel", {1, 2})]


@pytest.mark.parametrize(("ladder", "size"), [("duel", 2), ("ffa", 4), ("teams", 4)])
def test_a_blocked_player_is_stepped_over(ladder, size):
    queue = [solo(user, ladders=ladder) for user in range(size + 1)]

    assert tables(*queue, never=apart((size - 2, size - 1))) == [
        (ladder, set(range(size + 1)) - {size - 1})
    ]


def test_a_block_covers_both_members_of_a_party():
    assert tables(party(1, 2), party(3, 4), never=apart((2, 4))) == []


def test_someone_blocked_by_many_still_finds_the_one_who_is_not():
    never = apart(*[(0, user) for user in range(1, 500)])

    assert tables(*map(solo, range(501)), never=never)[0] == ("duel", {0, 500})


def test_a_crowd_who_all_block_each_other_does_not_hold_up_the_rest():
    never = apart(*combinations(range(150), 2))
    queue = *map(solo, range(150)), solo(200, 1900), solo(201, 1900)

    assert tables(*queue, never=never) == [("duel", {200, 201})]


def test_the_daily_limit_stops_duels_only():
    crowd = [solo(user, ladders="ffa") for user in range(4)]

    assert tables(solo(1), solo(2), no_duel=apart((1, 2))) == []
    assert tables(*crowd, no_duel=apart((1, 2))) == [("ffa", {0, 1, 2, 3})]


def test_tickets_for_every_ladder_fill_both_kinds_of_large_table():
    queue = [solo(user, ladders=EVERY, waited=20) for user in (0, 1, 2, 3, 5, 6, 7, 8)]

    assert [ladder for ladder, _ in tables(*queue)] == ["ffa", "teams"]


def test_tickets_for_several_ladders_wait_a_little_before_settling_for_a_duel():
    def two(**ticket):
        return [solo(user, ladders=EVERY, **ticket) for user in (1, 2)]

    needing_them = solo(3, ladders="teams")

    assert tables(*two(waited=9)) == []
    assert tables(*two(waited=10)) == tables(*two(priority=True)) == [("duel", {1, 2})]
    assert tables(*two(waited=29), needing_them) == []
    assert tables(*two(waited=30), needing_them) == [("duel", {1, 2})]


users, ratings = st.integers(0, 15), st.floats(1300, 1700)
waits = st.sampled_from([0, 15, 35, 70])
solos = st.builds(
    solo, users, ratings, st.sampled_from(["duel", "ffa", "teams", EVERY]), waits, st.booleans()
)
parties = st.builds(lambda user, waited: party(user, user + 1, waited=waited), users, waits)
user_pairs = st.sets(st.frozensets(users, min_size=2, max_size=2), max_size=10)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(solos | parties, min_size=8, max_size=16), user_pairs, user_pairs)
def test_every_table_is_a_lawful_one_whatever_the_order_of_the_tickets(queue, never, no_duel):
    queue = [replace(ticket, id=at) for at, ticket in enumerate(queue)]
    shapes = {"duel": [[1, 1]], "ffa": [[1] * 3, [1] * 4], "teams": [[2, 2]]}

    pairings = pair(queue, never, no_duel)

    assert pairings == pair(queue[::-1], never, no_duel)
    seated = [user for it in pairings for side in it.sides for user in side]
    assert len(seated) == len(set(seated))
    for it in pairings:
        tickets = [queue[at] for at in it.tickets]
        players = sorted(user for side in it.sides for user in side)
        barred = never | no_duel if it.ladder == "duel" else never
        assert [len(side) for side in it.sides] in shapes[it.ladder]
        assert players == sorted(user for ticket in tickets for user in ticket.players)
        assert all(it.ladder in ticket.ratings for ticket in tickets)
        assert all(ticket.players in it.sides for ticket in tickets if len(ticket.players) == 2)
        # Friends who queue together have chosen each other.
        strangers = apart(*combinations(players, 2)) - apart(*(t.players for t in tickets))
        assert not strangers & barred
