"""The views still act on the fields and buttons that the release's pages sent."""

import json

import pytest

from tests.released.upgrading import EXPECTED, GAMES, Site, eventually, stored_file


@pytest.fixture(scope="module")
def site(new_folder):
    with Site(new_folder()).serving() as running:
        yield running


def resign(site, game, who):
    """Nobody may be in two timed games at once."""
    with site.seat(game, who) as page:
        version = page.version
        page.send("resign")
        page.reach(version + 1)


def exported(site, who):
    return json.loads(site.get("/settings/export/", who))


def led_to(reply):
    """The id of the game or table."""
    return reply.headers["Location"].split("/")[2]


def test_a_newcomer_plays_bots_takes_a_lesson_and_sets_preferences(site):
    reply = site.post("/play/", mode="3", level="expert")
    site.keep_session("newcomer", reply)
    game = led_to(reply)
    bots = site.query(f"SELECT bot FROM games_player WHERE game_id = '{game}' ORDER BY bot")
    assert bots == [("",), ("expert",), ("expert",)]
    for fields, status in (({}, 403), ({"watchable": "on"}, 200)):
        site.post(f"/games/{game}/spectators/", "newcomer", **fields)
        assert site.request(f"/games/{game}/").status == status
    for key in ("draw", "steal", "wilds", "fortify"):
        lesson = led_to(site.post(f"/learn/{key}/", "newcomer"))
        assert site.query(f"SELECT lesson FROM games_game WHERE id = '{lesson}'") == [(key,)]

    chosen = {"deck": "numbers", "sorting": "suit", "bot_pace": "slow", "notifications": True}
    reply = site.post("/preferences/?next=/rules/", "newcomer", **chosen)
    assert reply.headers["Location"] == "/rules/"
    site.post("/preferences/sound/", "newcomer", sound="on")
    account = {"username": "Fay", "password1": "another for tests", "email": "fay@example.org"}
    site.keep_session("newcomer", site.post("/accounts/signup/", "newcomer", **account))
    export = exported(site, "newcomer")
    assert export["preferences"].items() >= (chosen | {"sound": True}).items()
    assert export["email_addresses"][0]["email"] == "fay@example.org"

    daily = led_to(site.post("/daily/", "newcomer"))
    assert site.query(f"SELECT day FROM games_dailyattempt WHERE game_id = '{daily}'")
    site.post("/settings/delete/", "newcomer", password="another for tests")
    assert site.request("/players/Fay/").status == 404


def test_a_table_is_opened_filled_and_started(site):
    terms = {"mode": "2v2", "clock": "fast", "public": "on", "watchable": "on"}
    table = led_to(site.post("/tables/new/", "Ann", **terms, steal_from_hand="on"))
    path = f"/tables/{table}/"

    def seats(column="place"):
        return [
            it
            for (it,) in site.query(
                f"SELECT {column} FROM games_tableseat WHERE table_id = '{table}' ORDER BY place"
            )
        ]

    site.post(path, "Ben", sit="3")
    assert seats() == [0, 3]
    site.post(path, "Ann", switch=seats("id")[1])
    assert seats() == [0, 2]
    site.post(path, "Ann", remove=seats("id")[1])
    site.post(path, "guest", sit="")
    assert seats() == [0, 1]
    site.post(path, "guest", leave="")
    for place, level in ((3, "easy"), (2, "expert"), (1, "medium")):
        site.post(path, "Ann", bot=place, level=level)
    assert seats("bot") == ["", "medium", "expert", "easy"]
    site.post(path, "Ann", start="")
    game = led_to(site.request(path, "Ann"))
    columns = "mode, clock, listed, watchable, snapshot LIKE '%steal-from-hand%'"
    assert site.query(f"SELECT {columns} FROM games_game WHERE id = '{game}'") == [
        ("2v2", "fast", True, True, True)
    ]
    resign(site, game, "Ann")


def test_a_rematch_is_offered(site):
    table = led_to(site.post(f"/games/{GAMES['house rule']}/rematch/", "Ann"))
    assert EXPECTED["guest"] in site.get(f"/tables/{table}/", "Ann")


def test_parties_form_and_the_queue_makes_a_match(site):
    def ladders():
        return [json.loads(it) for (it,) in site.query("SELECT ladders FROM games_ticket")]

    resign(site, GAMES["stand-in"], "Ben")
    site.post("/queue/", "Ann", disband="")
    site.post("/queue/", "Ann", invite="")
    ((party,),) = site.query("SELECT id FROM games_party WHERE friend_id IS NULL")
    site.post(f"/parties/{party}/", "Ben")
    assert site.query("SELECT id FROM games_party WHERE friend_id IS NOT NULL") == [(party,)]
    site.post("/queue/", "Ben", disband="")

    site.post("/queue/", "Ann", join="", ladder=["ffa", "teams"])
    assert ladders() == [["ffa", "teams"]]
    site.post("/queue/", "Ann", leave="")
    assert ladders() == []

    with site.socket("/ws/site/", "Ann"), site.socket("/ws/site/", "Ben"):
        site.post("/queue/", "Ann", join="", ladder="duel")
        site.post("/queue/", "Ben", again="duel")
        eventually(lambda: site.query("SELECT id FROM games_match"))
        ((match,),) = site.query("SELECT id FROM games_match")
        banner = site.get("/queue/banner/", "Ann")
        assert 'name="accept"' in banner
        assert 'name="decline"' in banner
        site.post("/queue/", "Ann", accept=match)
        assert len(site.query("SELECT id FROM games_ticket WHERE accepted")) == 1
        site.post("/queue/", "Ben", decline=match)
        assert len(ladders()) == 1


def test_a_person_is_muted_blocked_and_reported(site):
    for action, listed in (("mute", "muted"), ("block", "blocked")):
        site.post("/people/Cat/", "Eve", action=action)
        assert exported(site, "Eve")[listed] == ["Cat"]
        site.post("/people/Cat/", "Eve", action=f"un{action}")
        assert exported(site, "Eve")[listed] == []
    report = {"reason": "spam", "details": "Adverts."}
    site.post(f"/people/Cat/?game={GAMES['three']}", "Eve", action="report", **report)
    (made,) = exported(site, "Eve")["reports_made"]
    assert made.items() >= (report | {"game_id": GAMES["three"]}).items()


def test_a_record_is_uploaded(site):
    record = stored_file(f"records/{GAMES['duel']}.json")
    part = b'--cut\r\nContent-Disposition: form-data; name="record"; filename="game.json"\r\n\r\n'
    body, kind = part + record + b"\r\n--cut--\r\n", "multipart/form-data; boundary=cut"
    reply = site.request("/replay/", None, "POST", body, Content_Type=kind)
    assert "Ben" in site.get(reply.headers["Location"])


@pytest.mark.parametrize(
    ("query", "kept", "dropped"),
    [
        ("mode=3", "three", "duel"),
        ("result=win", "duel", "three"),
        ("ranked=no", "house rule", "duel"),
        ("opponent=Cat", "three", "duel"),
    ],
)
def test_a_history_is_filtered(site, query, kept, dropped):
    page = site.get(f"/players/Ann/?{query}")
    assert GAMES[kept] in page
    assert GAMES[dropped] not in page


def test_a_board_is_searched(site):
    page = site.get("/leaderboard/?ladder=teams&q=Dan")
    assert "/players/Dan/" in page
    assert "/players/Ann/" not in page
