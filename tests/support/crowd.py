"""Visitors who read pages, post forms and play through nginx, and note all that goes wrong."""

import re
import socket
import ssl
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection

from websockets.exceptions import ConnectionClosed

from tests.support.cast import eventually
from tests.support.machine import DOMAIN
from tests.support.servers import Reply
from tests.support.sockets import Page

TOKEN = "a" * 32
TABLES = 3


class Crowd:
    def __init__(self, port, certificate):
        self.port, self._tls = port, ssl.create_default_context(cafile=certificate)
        self.done, self.failures, self.files, self.games = Counter(), [], set(), []
        self._going_home = threading.Event()

    def __enter__(self):
        jobs = [self._read, self._read, self._post, self._post, *[self._play] * TABLES]
        self._threads = ThreadPoolExecutor(len(jobs))
        self._jobs = [self._threads.submit(job) for job in jobs]
        return self

    def __exit__(self, *_):
        self._going_home.set()
        self._threads.shutdown()
        for job in self._jobs:
            job.result()

    def wait_for_more(self):
        """Until there has been another page, another form, and a move at every table."""
        before = self.done.copy()
        kinds = 2 + TABLES
        eventually(
            lambda: len(self.done - before) == kinds or any(j.done() for j in self._jobs), 60
        )

    def _connect(self):
        plain = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        return self._tls.wrap_socket(plain, server_hostname=DOMAIN)

    def _ask(self, path, form=None, session=""):
        headers = {
            "Cookie": f"csrftoken={TOKEN}; sessionid={session}",
            "X-CSRFToken": TOKEN,
            "Origin": f"https://{DOMAIN}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        method = "GET" if form is None else "POST"
        with closing(HTTPConnection(DOMAIN)) as line:
            line.sock = self._connect()
            line.request(method, path, form, headers)
            reply = line.getresponse()
            text = reply.read().decode(errors="replace")
        self.done[method] += 1
        if reply.status >= 400:
            self.failures.append(f"{reply.status} for {method} {path}")
        return Reply(reply.status, reply.headers, text)

    def _read(self):
        while not self._going_home.wait(0.1):
            for file in re.findall(r'"(/static/css/tokens[^"]+)"', self._ask("/lobby/").text) * 2:
                self._ask(file)
                self.files.add(file)

    def _new_game(self):
        headers = self._ask("/play/", "").headers
        self.games.append(headers["Location"])
        session = re.search(r"sessionid=(\w+)", " ".join(headers.get_all("Set-Cookie")))[1]
        return headers["Location"].split("/")[2], session

    def _post(self):
        _, session = self._new_game()
        while not self._going_home.wait(0.05):
            self._ask("/preferences/sound/", "sound=on", session)

    def _play(self):
        """As a page does, it opens another socket whenever one closes."""
        (game, session), version = self._new_game(), 0
        while not self._going_home.is_set():
            path, origin = f"/ws/game/{game}/", f"https://{DOMAIN}"
            with (
                closing(Page(self, path, session, origin, sock=self._connect())) as page,
                suppress(ConnectionClosed),
            ):
                assert page.reach(0).version >= version, "A move that was shown has been lost."
                while not self._going_home.is_set() and "finished" not in page.header:
                    self._take_a_step(page)
            version = page.version or version
            if page.version and "finished" in page.header:
                (game, session), version = self._new_game(), 0

    def _take_a_step(self, page):
        if page.text("prompt").startswith("Your turn: draw"):
            page.play("draw deck")
        elif page.text("prompt").startswith("Your turn"):
            page.play(f"discard {page.hand[0]}" if len(page.hand) > 10 else "end")
            self.done[threading.current_thread().name] += 1
        else:
            page.receive()
