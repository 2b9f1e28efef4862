from games.bots.finish import winning_cards, winning_move
from games.engine.state import Phase
from tests.bots.positions import RUN, SET, SUIT, banks, cards, view_of


def wins(hand, table):
    return winning_cards(cards(hand), [table], 0, [0]) is not None


def test_one_card_cannot_fill_two_banks():
    table = banks(run="1C 2D 3H 4S", set=SET, suit="1D 3D 6D 8D")
    assert not wins("5D", table)
    assert wins("5D W", table)


def test_a_card_goes_to_the_bank_that_no_other_card_can_fill():
    assert wins("5D 5S", banks(run="1C 2D 3H 4S", set=SET, suit="1D 3D 6D 8D"))


def test_a_run_is_extended_outwards_one_card_at_a_time():
    view = view_of("3C 4C 5C", banks("6H 7H", SET, SUIT))
    assert str(winning_move(view)) == "fortify 0 run 5C"


def test_a_win_that_needs_a_drop_waits_for_the_draw():
    view = view_of("7C 7D 7H 7S W", banks(run=RUN, suit=SUIT), phase=Phase.DRAW)
    assert winning_move(view) is None
    assert winning_move(view._replace(phase=Phase.PLAY)) is not None


def test_a_team_cannot_win_while_the_partner_has_a_bank_to_drop():
    table = [banks(run=RUN, suit=SUIT), banks(), banks(run=RUN, suit=SUIT), banks()]
    assert winning_cards(cards("W W W W W W W W 7C 7D"), table, 0, [0, 2]) is None
