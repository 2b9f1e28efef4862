import codecs
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from games.management.commands.replay import Command

ROOT = Path(__file__).parents[2]
CASE = json.loads((ROOT / "tests/engine/conformance.jsonl").read_text().splitlines()[0])
RECORD, POSITION = CASE["record"], CASE["position"]
TEXT = json.dumps(RECORD)
INDENTED = json.dumps(RECORD, indent=2)


def run_on(path):
    """The exit status and the lines printed."""
    out, status = io.StringIO(), 0
    try:
        call_command(Command(), str(path), stdout=out)
    except SystemExit as stopped:
        status = stopped.code
    return status, [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.fixture
def replay(tmp_path):
    def replay(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_on(path)

    return replay


SAVED_AS = {
    "plain": TEXT,
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": INDENTED.encode("utf-16"),
    "big-endian UTF-16": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 without a mark": TEXT.encode("utf-16-le"),
    "indented": f"\n  {INDENTED}\n\n",
    "CRLF": INDENTED.replace("\n", "\r\n") + "\r\n",
    "players with a decimal point": json.dumps(RECORD | {"players": float(RECORD["players"])}),
    "lower case": TEXT.lower().replace(RECORD["seed"].lower(), RECORD["seed"]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_record_reads_the_same_however_it_was_saved(replay, way):
    assert replay(SAVED_AS[way]) == (0, [POSITION])


@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n", "\n\ufeff"])
def test_several_records_get_a_line_each(replay, between):
    assert replay(between.join([TEXT, INDENTED, TEXT])) == (0, [POSITION] * 3)


def test_a_bad_record_gets_its_error_and_the_reading_goes_on(replay):
    refused = json.dumps(RECORD | {"moves": ["draw deck", "end"]})
    malformed = json.dumps(RECORD | {"players": 9})

    assert replay(refused + malformed + TEXT) == (
        1,
        [
            {"error": "You hold more than ten cards, so you must discard one.", "move": 1},
            {"error": "'players' must be the number 2, 3 or 4.", "move": None},
            POSITION,
        ],
    )


def test_text_that_is_not_json_ends_the_reading(replay):
    status, [first, error] = replay(f"{TEXT}\n{{oops\n{TEXT}")

    assert (status, first, error["move"]) == (1, POSITION, None)
    assert "not JSON" in error["error"]
    assert "line 2, column 2, where it says 'oops'" in error["error"]


UNREADABLE = {
    "empty": " \n",
    "JSON object": f"[{TEXT}]",
    "nested too deeply": "[" * 100_000,
    "enormous number": "9" * 10_000,
    "not UTF-8 or UTF-16": TEXT.encode("utf-16")[:-1],
    "not JSON": b"\x89PNG\r\n\x1a\n",
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_holds_no_record_is_told_the_cause(replay, cause):
    status, [error] = replay(UNREADABLE[cause])

    assert (status, error["move"]) == (1, None)
    assert cause in error["error"]


@pytest.mark.parametrize("size", [1_100_000, 5_000_000])
@pytest.mark.parametrize("filler", ["text", "moves"])
def test_a_record_over_a_megabyte_is_refused(replay, size, filler):
    padding = {"note": "x" * size} if filler == "text" else {"moves": ["end"] * (size // 7)}

    status, [error] = replay(json.dumps(RECORD | padding))

    assert (status, error["move"]) == (1, None)
    assert "larger than 1 MB" in error["error"]


def test_the_limit_is_on_each_record_and_not_on_the_file(replay):
    assert replay(json.dumps(RECORD | {"note": "x" * 900_000}) * 4) == (0, [POSITION] * 4)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_missing_file_or_a_folder_gets_a_clear_error(tmp_path, name):
    status, [error] = run_on(tmp_path / name)

    assert (status, error["move"]) == (1, None)
    assert error["error"].startswith(f"Cannot read '{tmp_path / name}': ")


def test_it_reads_standard_input_and_needs_no_database(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "replay", "-"],
        input=TEXT.encode("utf-16"),
        capture_output=True,
        env=os.environ | {"FIFTHTHIRDS_DATA_DIR": str(tmp_path)},
    )

    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout) == POSITION
    assert not list(tmp_path.glob("*.sqlite*"))
