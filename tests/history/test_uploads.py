import json
import secrets

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.bots.selfplay import play_out
from games.engine.options import plain_move
from games.engine.state import Ending, Setup
from tests.history.recorded import bots_record

pytestmark = pytest.mark.django_db
SHORT = {"format": "fifththirds/1", "players": 2, "seed": "example 0", "moves": ["draw deck"]}


def upload(client, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post("/replay/", {"record": SimpleUploadedFile("a.json", content)}, follow=True)


def test_an_upload_gets_an_address_that_anybody_can_open_at_any_move(client):
    address = upload(client, bots_record().as_json()).redirect_chain[0][0]
    client.cookies.clear()
    page = client.get(f"{address}?move=7&view=2")
    assert page.context["record"] == bots_record()
    assert (page.context["move"], page.context["near"].name) == (7, "Seat 2")
    assert client.get(f"{address[:-5]}/").status_code == 404


def test_a_game_that_reached_the_turn_limit_fits(client):
    game = play_out(Setup(4), "long", [plain_move] * 4)
    assert game.state.ending is Ending.TURN_LIMIT
    assert upload(client, game.record.as_json()).context["last"] == len(game.moves)


def test_a_file_from_a_windows_editor_is_read(client):
    text = json.dumps(SHORT | {"moves": ["  DRAW   Deck "]}, indent=2).replace("\n", "\r\n")
    assert upload(client, text.encode("utf-16")).context["record"].moves == ("draw deck",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SHORT | {"moves": ["draw deck", "end"]}, "Move 2 of 2, 'end', cannot be played. You hold"),
        (SHORT | {"moves": ["\ud800\0<b>"]}, "Move 1 of 1"),
        (SHORT | {"players": 9}, "'players' must be"),
        (SHORT | {"seed": secrets.token_hex(600)}, "seed is longer than 1,000"),
        (b"", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "This is not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (2 * json.dumps(SHORT).encode(), "more than one record"),
        (json.dumps(SHORT).encode().ljust(1_000_001), "larger than 1 MB"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(client, content, cause):
    response = upload(client, content)
    assert response.status_code == 400
    assert cause in response.context["problem"]


def test_a_form_without_a_file_asks_for_one(client):
    assert "Choose a record" in client.post("/replay/").context["problem"]


def test_names_and_seeds_stay_text(client):
    hostile = {"names": ["<img src=x>{who}", "</script><i>"], "seed": "<marquee>", "moves": []}
    page = upload(client, SHORT | hostile)
    assert "&lt;img src=x&gt;{who}" in page.text
    assert not any(markup in page.text for markup in ("<img src=x", "</script><i>", "<marquee"))
    assert not any("<img src=x" in piece for piece in page.context["reel"]["pieces"])


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ([" Zoe\u0308\n\tL\u200ci ", "\ud800\0\u202e"], ["Zoë L\u200ci", "Seat 2"]),
        (["x" * 500], ["x" * 24, "Seat 2"]),
        ([7, {}, "Cat"], ["Seat 1", "Seat 2"]),
        ("Ann", ["Seat 1", "Seat 2"]),
    ],
    ids=range(4),
)
def test_odd_names_are_mended(client, names, shown):
    people = upload(client, SHORT | {"names": names}).context["scene"].people
    assert [person.name for person in people] == shown
