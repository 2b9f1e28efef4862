"""Cases from an independent implementation of the rules."""

import json
from pathlib import Path

import pytest

from games.engine.errors import Refusal
from games.engine.notation import parse_move
from games.engine.records import parse_record, position
from games.engine.rules import apply

CASES = Path(__file__).with_name("conformance.jsonl").read_text().splitlines()


@pytest.mark.parametrize("line", range(1, len(CASES) + 1))
def test_a_case_reaches_its_position_and_refuses_its_bad_moves(line):
    case = json.loads(CASES[line - 1])
    states = [state for state, _ in parse_record(case["record"]).steps()]

    assert position(states[-1]) == case["position"]
    for played, move in case["refused"]:
        with pytest.raises(Refusal):
            apply(states[played], parse_move(move))
