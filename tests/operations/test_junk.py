"""Whatever arrives, the answer is a clean refusal. Seeded, so a failure can be repeated."""

import json
from contextlib import closing, suppress
from io import BytesIO
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from games.engine.errors import Refusal
from games.engine.notation import parse_move
from games.engine.record_files import json_values
from games.engine.records import parse_record
from games.sockets import limits
from games.sockets.site_consumer import Closed
from tests.support.cast import game_of, session_of
from tests.support.servers import fetch, submit
from tests.support.sockets import Page

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
WORDS = "draw deck discard drop run set suit fortify steal swap look take bank hand nothing trade"
ODD = ["", "\0", "\ud800", "٣", "²", "{card}", "%s", "<script>", "9" * 400, "-1", "0 run"]
words = st.sampled_from([*WORDS.split(), "end", "leave", "0", "1", "5H", "W", "X", "W=5H", *ODD])
texts = st.text(max_size=30) | st.lists(words, max_size=7).map(" ".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=5,
)
TYPES = ["move", "select", "drop", "fortify", "steal", "discard", "hint", "decline-draw", "say"]
requests = st.fixed_dictionaries(
    {"type": st.sampled_from(TYPES) | values, "version": st.just(0) | values},
    optional=dict.fromkeys(["move", "cards", "bank", "text"], texts | st.lists(texts) | values),
)
frames = (requests | values).map(json.dumps) | st.text() | st.binary() | st.just("[" * 2000)
records = st.fixed_dictionaries(
    {
        "format": st.just("fifththirds/1"),
        "players": st.integers(1, 5) | values,
        "seed": texts | values,
        "moves": st.lists(texts) | values,
    },
    optional=dict.fromkeys(["teams", "rules", "deck"], values),
)


def test_junk_on_a_socket_changes_nothing_and_leaves_it_open(server, join, ann, ben):
    game, session = game_of(ann, ben, seed="junk"), session_of(ann)

    @settings(seeded, max_examples=25)
    @given(st.lists(frames, min_size=15, max_size=limits.MESSAGE_BURST // 2))
    def throw(junk):
        page = join(server, game, session)
        for frame in junk:
            if not _is_a_real_move(frame):
                page.socket.send(frame)
        page.send("last")
        page.until(lambda: any("'last' is not a type" in notice for notice in page.notices))
        page.close()
        assert not any("could not save" in notice for notice in page.notices)
        assert not any("<script" in frame for frame in page.frames)

    throw()
    game.refresh_from_db()
    assert game.version == 0


def _is_a_real_move(frame):
    return isinstance(frame, str) and any(f'"draw {it}' in frame for it in ("deck", "discard"))


@settings(seeded, max_examples=300)
@given(texts)
def test_junk_notation_is_refused_or_reads_back_the_same(text):
    with suppress(Refusal):
        move = parse_move(text)
        assert str(parse_move(str(move))) == str(move)


@settings(seeded, max_examples=200)
@given((records | values).map(lambda data: json.dumps(data).encode()) | st.binary())
def test_a_junk_record_is_replayed_or_refused_in_words(content):
    try:
        for data in json_values(BytesIO(content)):
            parse_record(data).replay()
    except Refusal as refusal:
        reason = str(refusal)
    else:
        return
    assert 0 < len(reason.encode()) < 1000


def test_a_request_that_cannot_be_read_is_refused(server):
    form, parts = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
    refusal = submit(server, "/play/", "a=b", Content_Type=f"{form}; charset=utf-16")
    assert (refusal.status, "must be sent in UTF-8" in refusal.text) == (400, True)
    assert submit(server, "/play/", "a=b", Content_Type=f"{form}; charset=UTF8").status == 302

    part = "--b\r\nContent-Disposition: form-data; {}\r\n\r\n\xff\r\n--b--\r\n"
    bodies = ["a=%ff", "a&" * 2000, part.format('name="a"'), part.format("name*=none''%41")]
    endings = [
        "",
        "; charset=hex",
        "; charset=idna",
        "; charset*=none''%41",
        "; charset*=utf-8''%00",
    ]
    for kind, ending in product([form, parts, "multipart/form-data", "text/plain"], endings):
        for body in bodies:
            reply = submit(server, "/preferences/?a=%ff", body, Content_Type=kind + ending)
            assert reply.status < 500, (kind + ending, body[:60])
    for path in ("/lobby/?" + "a&" * 2000, "/%ff/", "/%00/", "/lobby/?page=%ff"):
        assert fetch(server, path).status < 500, path[:20]
    session = r'"abcdefgh\000"'
    assert fetch(server, "/lobby/", Cookie=f"sessionid={session}; messages=x").status == 200
    with (
        closing(Page(server, "/ws/site/", session)) as page,
        pytest.raises(ConnectionClosed) as end,
    ):
        page.receive()
    assert end.value.rcvd.code == Closed.SIGNED_OUT
