import pytest

from games.engine.banks import Kind
from games.engine.state import Phase
from tests.engine.positions import RUN, SET, SUIT, TEN, cards, play, refusal, table


def holding(laid):
    return " ".join(str(card.picked_up()) for card in cards(laid))


@pytest.mark.parametrize(
    ("kind", "laid"),
    [
        pytest.param("run", "3H 4S 5D 6C 7C", id="a Run is five in a row in any suits"),
        pytest.param("run", "8C 9C 10C 11C 12C", id="a Run may share a suit"),
        pytest.param("suit", "8C 9C 10C 11C 12C", id="a Suit may be in a row"),
        pytest.param("set", "9C 9C 9D 9H 9S", id="a Set is five of one number"),
        pytest.param("suit", "1H 1H 6H 6H 12H", id="a Suit may hold twins"),
        pytest.param("run", "1C 2C 3H 4S 5D 6C 7C", id="more than five may go down"),
        pytest.param("set", "W=2C W=2C W=2C W=2C W=2C", id="any number of wilds"),
        pytest.param("set", "9C 9C W=9C 9D 9H", id="a wild may be a third twin"),
    ],
)
def test_a_drop_lays_a_complete_bank_and_earns_a_steal(kind, laid):
    state = play(table(holding(laid)), f"drop {kind} {laid}")
    bank = state.banks[0].of(Kind(kind))

    assert (bank.cards, bank.complete) == (cards(laid), True)
    assert (state.hands[0], state.phase) == ((), Phase.LOOK)


@pytest.mark.parametrize(
    ("kind", "laid", "reason"),
    [
        ("run", "3H 4S 5D 6C", "needs five cards"),
        ("run", "10C 11C 12C 1C 2C", "five in a row"),
        ("run", "1C 2C 3C 4C 5C 7C", "missing a 6"),
        ("run", "3H 4S 5D 5H 6C 7C", "never holds a number twice"),
        ("set", "9C 9C 9D 9H 8S", "one number"),
        ("set", "9C 9C 9D 9H W=8S", "one number"),
        ("suit", "1H 2H 6H 8H W=9S", "one suit"),
        ("set", "9C 9C 9D 9H W", "must be declared"),
        ("set", "9C 9C 9D 9H X", "never part of a bank"),
    ],
)
def test_cards_that_make_no_bank_cannot_be_dropped(kind, laid, reason):
    assert reason in refusal(table(holding(laid)), f"drop {kind} {laid}")


def test_a_drop_uses_each_card_of_the_hand_once():
    assert "more often" in refusal(table("9C 9D 9H 9S"), "drop set 9C 9C 9D 9H 9S")
    assert "more often" in refusal(table("9C 9D 9H W"), "drop set 9C 9D 9H W=9S W=9C")


@pytest.mark.parametrize("laid", ["9C 9C 9D 9H 9S", "9C"])
def test_a_bank_is_never_replaced_whether_complete_or_broken(laid):
    state = table("2C 2C 2D 2H 2S", banks=[{"set": laid}])

    assert "already have a Set" in refusal(state, "drop set 2C 2C 2D 2H 2S")


def test_a_bank_that_loses_its_last_card_can_be_dropped_again_with_its_reward():
    state = table("X", "2C 2C 2D 2H 2S", banks=[{}, {"set": "9C"}])
    state = play(state, "steal", "look 1", "take set 9C", "end", "draw deck")

    assert play(state, "drop set 2C 2C 2D 2H 2S").phase is Phase.LOOK


@pytest.mark.parametrize(
    ("run", "complete"),
    [
        ("3C 4C 6C 7C", False),
        ("2C 3C 4C 6C 7C 8C 9C", False),
        ("3C 4C 5C 6C 7C", True),
        ("3C 4C 6C 7C 8C 9C 10C", True),
    ],
)
def test_a_run_is_complete_while_it_holds_five_in_a_row(run, complete):
    assert table(banks=[{"run": run}]).banks[0].run.complete is complete


@pytest.mark.parametrize(
    ("run", "taken"),
    [("3C 4C 6C 7C", [2, 5, 8]), ("1C 2C", [3]), ("12C", [11]), ("2C 6C", [1, 3, 4, 5, 7])],
)
def test_a_run_takes_what_it_lacks_from_one_below_to_one_above(run, taken):
    for number in range(1, 13):
        state, move = table(f"{number}H", banks=[{"run": run}]), f"fortify 0 run {number}H"
        if number in taken:
            assert play(state, move).hands[0] == ()
        else:
            assert "That Run takes only" in refusal(state, move)


def test_a_set_takes_its_number_and_a_suit_its_suit():
    state = table("9D 2H", banks=[SET | SUIT])

    assert play(state, "fortify 0 set 9D", "fortify 0 suit 2H").hands[0] == ()
    assert refusal(state, "fortify 0 set 2H") == "That Set takes only a 9."
    assert refusal(state, "fortify 0 suit 9D") == "That Suit takes only hearts."


@pytest.mark.parametrize("phase", [Phase.DRAW, Phase.PLAY])
def test_fortifying_is_allowed_even_before_the_draw_and_gives_no_reward(phase):
    state = play(table("5H", banks=[{"run": "3C 4C 6C 7C"}], phase=phase), "fortify 0 run 5H")

    assert state.banks[0].run.complete
    assert state.phase is phase


@pytest.mark.parametrize("opening", [["steal"], ["steal", "look 1"], ["swap"]])
def test_there_is_no_fortifying_in_the_middle_of_a_steal_or_swap(opening):
    state = play(table("X 8D", banks=[RUN], teams=True), *opening)

    assert "Finish your" in refusal(state, "fortify 0 run 8D")


def test_only_a_bank_on_the_table_can_be_fortified():
    assert "dropped first" in refusal(table("8D"), "fortify 0 run 8D")


def test_only_in_2v2_can_another_players_bank_be_fortified_and_only_the_partners():
    teams, alone = table("8D", banks=[RUN] * 4, teams=True), table("8D", banks=[RUN] * 4, players=4)

    assert len(play(teams, "fortify 2 run 8D").banks[2].run.cards) == 6
    assert "your own or your partner's" in refusal(teams, "fortify 1 run 8D")
    assert "only your own" in refusal(alone, "fortify 2 run 8D")


def test_a_wild_on_the_table_cannot_be_exchanged_for_the_real_card():
    state = table("5D", TEN, banks=[{"run": "3H 4S W=5D 6C 7C"}])

    assert "takes only a 2 or an 8" in refusal(state, "fortify 0 run 5D")
