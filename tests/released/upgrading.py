"""The stored site, put on a database and opened by today's code. `make_site.py` describes it."""

import json
import sqlite3
import tarfile
import time
from contextlib import closing, contextmanager
from functools import cache
from urllib.parse import urlencode

import psycopg

from tests.released.checkout import STORED
from tests.support.servers import Server, fetch, manage
from tests.support.sockets import Page

EXPECTED = json.loads((STORED / "site.json").read_text())
GAMES = EXPECTED["games"]
TOKEN = "a" * 32


@cache
def stored_file(name):
    with tarfile.open(STORED / "site.tar.xz") as archive:
        return archive.extractfile(name).read()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


class Site:
    """It starts as the release left it, in a data folder and perhaps a PostgreSQL database."""

    def __init__(self, folder, postgresql=None, empty=False):
        self.file = folder / "fifththirds.sqlite3"
        self.url = postgresql.new_database() if postgresql else ""
        self.environment = {"FIFTHTHIRDS_DATA_DIR": str(folder), "DATABASE_URL": self.url}
        self.server = Server(self.environment)
        self.sessions = dict(EXPECTED["sessions"])
        (folder / "secret-key").write_bytes(stored_file("data/secret-key"))
        if empty:
            return
        if self.url:
            with psycopg.connect(self.url) as line:
                line.execute(stored_file("postgresql.sql"))
        else:
            self.file.write_bytes(stored_file("data/fifththirds.sqlite3"))

    def run(self, *arguments):
        result = manage(*arguments, **self.environment)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    @contextmanager
    def serving(self):
        try:
            self.server.start()
            yield self
        finally:
            self.server.kill()
        assert "Traceback" not in self.server.log, self.server.log

    # The database

    def _connect(self):
        return closing(psycopg.connect(self.url) if self.url else sqlite3.connect(self.file))

    def query(self, sql):
        with self._connect() as line:
            return line.execute(sql).fetchall()

    def rows(self):
        """Every row of every table, by table and then by primary key."""
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        if self.url:
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        tables = {}
        with self._connect() as line:
            for (table,) in line.execute(listing).fetchall():
                cursor = line.execute(f'SELECT * FROM "{table}"')
                columns = [column[0] for column in cursor.description]
                rows = (dict(zip(columns, row, strict=True)) for row in cursor.fetchall())
                key = next((it for it in ("id", "session_key") if it in columns), columns[0])
                tables[table] = {row[key]: row for row in rows}
        return tables

    # Pages and sockets

    def request(self, path, who=None, method="GET", body=None, **headers):
        cookies = f"csrftoken={TOKEN}" + (f"; sessionid={self.sessions[who]}" if who else "")
        return fetch(self.server, path, method, body, Cookie=cookies, X_CSRFToken=TOKEN, **headers)

    def get(self, path, who=None):
        reply = self.request(path, who)
        assert reply.status == 200, (path, reply.status)
        return reply.text

    def post(self, path, who=None, **fields):
        form = "application/x-www-form-urlencoded"
        reply = self.request(path, who, "POST", urlencode(fields, doseq=True), Content_Type=form)
        assert reply.status < 400, (path, reply.status)
        return reply

    def keep_session(self, who, reply):
        cookies = (cookie.split(";")[0] for cookie in reply.headers.get_all("Set-Cookie"))
        self.sessions[who] = dict(cookie.split("=", 1) for cookie in cookies)["sessionid"]

    def socket(self, path, who=None):
        return closing(Page(self.server, path, self.sessions[who] if who else None))

    @contextmanager
    def seat(self, game_id, who=None):
        with self.socket(f"/ws/game/{game_id}/", who) as page:
            yield page.reach(0)
