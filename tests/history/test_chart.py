from itertools import pairwise

import pytest

from games.history.reviews.chart import LETTER_ROOM, spread


@pytest.mark.parametrize("wanted", [[0] * 6, [100] * 6, [40, 41, 42], [1, 2, 50, 97, 98, 99]])
def test_letters_have_room_inside_the_chart(wanted):
    places = spread(wanted)
    assert all(right - left >= LETTER_ROOM for left, right in pairwise(places))
    assert 0 <= places[0] < places[-1] <= 100


def test_letters_with_room_stay_at_their_moves():
    assert spread([10, 50, 80]) == [10, 50, 80]
