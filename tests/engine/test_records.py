import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine.cards import FULL_DECK
from games.engine.errors import RefusedInRecord, Unreadable
from games.engine.record_files import json_values
from games.engine.records import FORMAT, parse_record, position
from games.engine.shuffle import fingerprint, shuffled

RECORD = {"format": FORMAT, "players": 2, "seed": "café", "moves": []}
DECK = [str(card) for card in FULL_DECK]
DOCS = (Path(__file__).parents[2] / "docs/contributors/records.md").read_text(encoding="utf-8")


def documented(language):
    return re.findall(rf"```{language}\n(.*?)```", DOCS, re.DOTALL)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": "fifththirds/2"}, "Unknown format"),
        ({"seed": None}, "no 'seed'"),
        ({"seed": 7}, "'seed' must be text"),
        ({"seed": "\ud800"}, "half of a Unicode character"),
        ({"players": 5}, "2, 3 or 4"),
        ({"players": "2"}, "2, 3 or 4"),
        ({"teams": True}, "needs four players"),
        ({"teams": "no"}, "true or false"),
        ({"rules": ["jokers"]}, "Unknown house rule 'jokers'"),
        ({"moves": "draw deck"}, "'moves' must be a list"),
        ({"deck": []}, "all 108 cards"),
        ({"deck": ["W", *DECK[1:]]}, "too many of W, too few of 1C"),
        ({"deck": [*DECK[:-1], "X!"]}, "not the 108 cards"),
        ({"deck": [*DECK[:-1], "joker"]}, "'joker' is not a card"),
    ],
)
def test_a_malformed_record_is_told_the_cause(change, reason):
    with pytest.raises(Unreadable, match=reason):
        parse_record(RECORD | change)


def test_other_keys_are_ignored():
    assert parse_record(RECORD | {"names": ["Ann", "Bo"]}) == parse_record(RECORD)


def test_a_record_with_every_option_is_written_as_it_was_read():
    data = RECORD | {"players": 4, "teams": True, "rules": ["steal-from-hand"], "deck": DECK}

    assert parse_record(data).as_json() == data


def test_the_first_refused_move_is_named_by_its_index():
    with pytest.raises(RefusedInRecord, match="only once") as refused:
        parse_record(RECORD | {"moves": ["draw deck", "draw deck", "junk"]}).replay()

    assert refused.value.index == 1


def test_later_shuffles_count_from_one_also_after_a_given_deck():
    state, _ = parse_record(RECORD | {"players": 3, "deck": DECK, "moves": ["leave 2"]}).replay()

    assert state.deck == shuffled(FULL_DECK[20:30] + FULL_DECK[31:], "café", 1)


def test_a_name_in_a_windows_encoding_is_read_and_leaves_the_seed_alone():
    data = '{"seed": "café", "name": "'.encode() + 'Zoë"}'.encode("cp1252")

    assert list(json_values(io.BytesIO(data))) == [{"seed": "café", "name": "Zoë"}]


def test_a_seed_in_an_unknown_encoding_is_not_guessed_at():
    with pytest.raises(Unreadable, match="Save the file as UTF-8"):
        list(json_values(io.BytesIO('{"seed": "café"}'.encode("cp1252"))))


def test_the_documented_record_reaches_the_documented_hands():
    record, shown = map(json.loads, documented("json")[:2])
    reached = position(parse_record(record).replay()[0])

    assert shown == reached | {"deck": [*reached["deck"][:3], "..."]}


def test_the_documented_snippet_verifies_a_shuffle_without_this_project(tmp_path):
    [snippet] = documented("python")
    run = [sys.executable, "-I", "-S", "-c", snippet, "café"]

    printed = subprocess.check_output(run, cwd=tmp_path, text=True).splitlines()

    assert printed == [fingerprint("café"), " ".join(map(str, shuffled(FULL_DECK, "café", 0)))]
