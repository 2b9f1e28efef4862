import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.cards import in_order
from games.engine.errors import Refusal, Unreadable
from games.engine.notation import CARDS_BY_NAME, parse_card, parse_move
from games.engine.record_files import json_values
from games.engine.records import FORMAT, parse_record
from games.engine.rules import apply
from games.engine.state import Phase
from tests.engine.positions import RUN, SET, cards, table

quickly = settings(max_examples=150, derandomize=True, deadline=None, database=None)
RECORD = {"format": FORMAT, "players": 2, "seed": "seed", "moves": ["draw deck"]}


def test_every_card_parses_back_in_either_case():
    for name, card in CARDS_BY_NAME.items():
        assert parse_card(name) == parse_card(f" {name.lower()} ") == card


def test_card_order_is_number_then_suit_with_a_wild_after_the_card_it_copies():
    ordered = cards("1S 2C 2D W=2D 2H 10C W X")

    assert in_order(reversed(ordered)) == ordered


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  DRAW   Deck ", "draw deck"),
        ("drop RUN 7c 3h w=5d 6c 4s", "drop run 3H 4S W=5D 6C 7C"),
        ("fortify\t0 set W = 9 c", "fortify 0 set W=9C"),
        ("Leave 2", "leave 2"),
        ("AGREE", "agree"),
    ],
)
def test_case_spaces_and_the_order_of_a_drop_do_not_matter(typed, meant):
    assert str(parse_move(typed)) == meant


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not a move"),
        ("draw", "like 'draw deck'"),
        ("end now", "not a move"),
        ("discard 13H", "not a card"),
        ("discard X!", "played Steal card"),
        ("drop flush 1H", "not a kind of bank"),
        ("look -1", "not a seat"),
        ("drop set" + " 9C" * 200, "too long"),
    ],
)
def test_an_unreadable_move_is_told_what_is_wrong(text, reason):
    with pytest.raises(Unreadable, match=reason):
        parse_move(text)


def assert_fit_to_show(refusal):
    assert str(refusal).isprintable()
    assert str(refusal).endswith(".")
    assert len(str(refusal)) < 200


words = st.sampled_from(
    ["run", "set", "hand", "deck", "0", "1", "2", "7", "3H", "8D", "W", "W=8D", "X", "X!", "{card}"]
)
verbs = st.sampled_from(["draw", "drop", "fortify", "discard", "look", "take", "trade", "leave"])
near_moves = st.builds(lambda verb, rest: " ".join([verb, *rest]), verbs, st.lists(words))
json_junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | near_moves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@quickly
@given(near_moves | st.text())
def test_junk_for_a_move_is_played_or_cleanly_refused_in_every_phase(text):
    for phase in Phase:
        victim = 1 if phase is Phase.TAKE else None
        state = table("8D W X", banks=[RUN, SET], teams=True, phase=phase, victim=victim)
        try:
            assert apply(state, parse_move(text))[0] != state
        except Refusal as refusal:
            assert_fit_to_show(refusal)


def read_or_cleanly_refuse(data):
    try:
        for value in json_values(io.BytesIO(data)):
            assert parse_record(value).replay()[0].phase in Phase
    except Refusal as refusal:
        assert_fit_to_show(refusal)


@quickly
@given(st.sampled_from([*RECORD, "teams", "rules", "deck"]), json_junk)
def test_junk_in_a_records_field_is_read_or_cleanly_refused(key, junk):
    read_or_cleanly_refuse(json.dumps(RECORD | {key: junk}).encode())


@quickly
@given(st.sampled_from(["utf-8", "utf-16"]), st.integers(0, 90), st.integers(0, 200), st.binary())
def test_junk_bytes_in_a_file_are_read_or_cleanly_refused(encoding, at, lost, junk):
    data = json.dumps(RECORD).encode(encoding)

    read_or_cleanly_refuse(data[:at] + junk + data[at + lost :])
