import random
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.ratings.formula import NEWCOMER, Skill, Standing, rate

quickly = settings(max_examples=100, derandomize=True, deadline=None, database=None)
skills = st.builds(Skill, st.floats(500, 2500), st.floats(30, NEWCOMER.sigma))
EVEN, WEAK, STRONG = Skill(1500, 60), Skill(1100, 60), Skill(1900, 60)


def changes(*standings):
    return [new.mu - old.skill.mu for old, new in zip(standings, rate(standings), strict=True)]


def alone(*results):
    """Standings from a skill and a place for each seat."""
    return [Standing(skill, seat, place) for seat, (skill, place) in enumerate(results)]


def two_v_two(skills=(EVEN,) * 4):
    """Seats 0 and 2 win."""
    return [Standing(skill, seat % 2, 1 + seat % 2) for seat, skill in enumerate(skills)]


def test_a_newcomer_is_a_provisional_1500():
    assert (NEWCOMER.shown, NEWCOMER.provisional) == (1500, True)


def test_a_duel_between_newcomers_moves_both_by_the_same_amount():
    assert [skill.shown for skill in rate(alone((NEWCOMER, 1), (NEWCOMER, 2)))] == [1530, 1470]


def test_an_upset_moves_ratings_more_than_the_expected_result():
    upset, _ = changes(*alone((WEAK, 1), (STRONG, 2)))
    expected, _ = changes(*alone((STRONG, 1), (WEAK, 2)))

    assert upset > 5 * expected > 0


def test_a_draw_pulls_ratings_together_and_leaves_equals_alone():
    weak, strong = changes(*alone((WEAK, 1), (STRONG, 1)))

    assert weak == pytest.approx(-strong)
    assert weak > 0
    assert changes(*alone(*[(EVEN, 1)] * 4)) == [0] * 4
    assert changes(*[replace(it, place=1) for it in two_v_two()]) == [0] * 4


@quickly
@given(st.lists(st.tuples(skills, st.booleans()), min_size=2, max_size=4), st.booleans())
def test_a_win_never_lowers_a_rating_and_a_loss_or_a_leave_never_raises_it(players, teams):
    sides = 2 if teams and len(players) == 4 else 4
    standings = [
        Standing(skill, seat % sides, 2 if seat % sides else 1, left=left and seat > 0)
        for seat, (skill, left) in enumerate(players)
    ]

    for old, new in zip(standings, rate(standings), strict=True):
        if old.place == 1 and not old.left:
            assert new.shown >= old.skill.shown
        else:
            assert new.shown <= old.skill.shown


def test_a_weak_loser_gains_nothing_from_tying_with_strong_ones():
    assert changes(*alone((EVEN, 1), (WEAK, 2), (STRONG, 2), (STRONG, 2)))[1] < 0


@pytest.mark.parametrize("winner", range(4))
def test_three_equal_losers_get_the_same_change_wherever_the_winner_sits(winner):
    after = rate(alone(*[(NEWCOMER, 1 if seat == winner else 2) for seat in range(4)]))

    assert after.pop(winner).shown == 1545
    assert after == [rate(alone((NEWCOMER, 1), *[(NEWCOMER, 2)] * 3))[1]] * 3
    assert after[0].shown == 1485


def test_the_order_of_the_standings_never_matters():
    standings = alone((EVEN, 1), (WEAK, 2), (STRONG, 2), (NEWCOMER, 2))
    expected = dict(zip(standings, rate(standings), strict=True))

    for order in permutations(standings):
        assert rate(order) == [expected[standing] for standing in order]


@pytest.mark.parametrize("places", [(1, 2, 2), (1, 1, 1)], ids=["won", "drawn"])
def test_leaving_a_free_for_all_costs_more_than_staying(places):
    others = alone(*[(STRONG, place) for place in places])
    stayed = changes(*others, Standing(WEAK, 3, max(places)))[3]
    left = changes(*others, Standing(WEAK, 3, max(places) + 1, left=True))[3]

    assert left < min(stayed, 0)


def test_outlasting_leavers_does_not_turn_a_loss_into_a_gain():
    leavers = [Standing(STRONG, side, 3, left=True) for side in (2, 3)]

    assert changes(*alone((EVEN, 1), (WEAK, 2)), *leavers)[1] == 0


@pytest.mark.parametrize("place", [1, 3])
def test_a_stand_ins_win_is_a_loss_for_the_leaver_and_a_win_for_the_partner(place):
    first, *others = two_v_two()
    win, loss, _, _ = changes(first, *others)

    assert changes(replace(first, left=True, place=place), *others) == [loss, loss, win, loss]


def test_partners_who_both_leave_both_lose():
    standings = two_v_two()

    assert changes(*[replace(it, left=it.side == 1) for it in standings]) == changes(*standings)


def test_being_deserted_halves_a_loss_and_leaves_a_win_whole():
    standings = two_v_two()
    win, loss, _, _ = changes(*standings)
    marked = [replace(it, left=seat < 2, deserted=seat >= 2) for seat, it in enumerate(standings)]

    assert changes(*marked) == pytest.approx([loss, loss, win, loss / 2])


def test_the_less_certain_partner_moves_further():
    newcomer, _, veteran, _ = changes(*two_v_two([NEWCOMER, EVEN, EVEN, EVEN]))

    assert newcomer > veteran > 0


@pytest.mark.parametrize("sides", [(0, 1), (0, 1, 2, 3), (0, 1, 0, 1)], ids=str)
def test_a_rating_settles_but_never_freezes(sides):
    rng, table = random.Random(1), [NEWCOMER] * len(sides)

    def standings(winner):
        return [
            Standing(skill, side, 1 if side == winner else 2)
            for skill, side in zip(table, sides, strict=True)
        ]

    for game in range(1, 301):
        table = rate(standings(rng.choice(sides)))
        if game == 3 or game >= 30:
            assert table[0].provisional is (game == 3)

    assert 3 <= changes(*standings(winner=0))[0] <= 10


def test_a_game_needs_two_sides():
    with pytest.raises(ValueError, match="two sides"):
        rate(alone((EVEN, 1)))
