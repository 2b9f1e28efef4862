import os
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.browser.firefox import running
from tests.browser.test_whole_games import DUEL
from tests.support.cast import game_of, play, session_of

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def firefox(tmp_path):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("No Firefox: `apt install firefox-esr`, or set FIREFOX to its path.")
    with running(program, tmp_path) as tab:
        yield tab


def requests_while_down(port, count):
    """Answers on the server's port as a proxy would with nothing behind it."""
    paths = []

    class BadGateway(BaseHTTPRequestHandler):
        timeout = 2

        def do_GET(self):
            paths.append(self.path)
            self.send_error(502)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", port), BadGateway) as proxy:
        proxy.timeout = 2
        for _ in range(count + 10):
            if len(paths) < count:
                proxy.handle_request()
    return paths


def test_a_whole_game_with_a_restart_in_it(firefox, own_server, ann, ben):
    def commit(*selectors):
        for selector in selectors:
            firefox.find(selector)
            version = firefox.evaluate("document.getElementById('version').value")
            firefox.click(selector)
            firefox.find(f'body:not(:has(#version[value="{version}"]))')

    def use(cards, action):
        for card in cards.split():
            firefox.click(f'#hand [data-card="{card}"][aria-pressed="false"]')
        return f"#do-{action}:not([aria-disabled])"

    def take(move):
        firefox.click(f'[data-takes="take {move}"]')
        return "#do-take:not([aria-disabled])"

    def end_turn():
        """With nothing left to play, it ends by itself."""
        if firefox.evaluate(f"!!document.querySelector('{end}:not([data-by-itself])')"):
            commit(end)
        firefox.find(f"body:not(:has({end}))")

    draw, confirm, end = "#deck.lit", ".plan", '[data-move="end"]'
    server, game = own_server(), game_of(ann, ben, deck=DUEL)
    firefox.visit(server.url + game.get_absolute_url(), session_of(ann))
    firefox.find("#room[data-connected]")
    commit(draw)
    firefox.click(use("3H 4S 6C 7H W", "drop"))
    commit(confirm)
    commit(take("hand 9S"))
    end_turn()
    play(game, "draw deck", "drop suit 1H 4H 8H 10H 12H", "take run 6C", "end")
    commit(draw)
    firefox.click(use("9C 9C 9D 9D 9S", "drop"))
    firefox.find(confirm)

    server.kill()
    # Each failed handshake would make Firefox hold back the next for half as long again.
    assert requests_while_down(server.port, 3) == ["/healthz"] * 3
    firefox.find("#room.offline")
    server.start()
    firefox.find("#room:not(.offline)")

    commit(confirm)
    commit(take("suit 1H"))
    commit(use("6S", "fortify"))
    for _ in range(3):
        end_turn()
        play(game, "draw deck", "end")
        commit(draw)
    firefox.click(use("1D 4D 8D 11D 12D", "drop"))
    commit(confirm)
    assert firefox.evaluate("document.querySelector('#stage h2').textContent") == "You win!"
    assert firefox.errors == []
    assert "Traceback" not in server.log
