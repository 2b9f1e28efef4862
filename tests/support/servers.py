"""Real `manage.py serve` processes on loopback."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from email.message import Message
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
REAL_SETTINGS = {"DJANGO_SETTINGS_MODULE": "fifththirds_site.settings"}
QUICK_SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_settings"}


class Server:
    def __init__(self, environment, command=(sys.executable, "manage.py"), cwd=ROOT):
        self.environment = {**os.environ, **REAL_SETTINGS, **environment}
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.command, self.cwd, self.port, self.process = command, cwd, 0, None
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115 - lives as long as the server

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def start(self):
        """On any free port, and on the same one again after a stop."""
        already = len(self.log)
        self.process = subprocess.Popen(
            [*self.command, "serve", "--port", str(self.port)],
            cwd=self.cwd,
            env=self.environment,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + 90
        while not (found := re.search(r"open at http://127.0.0.1:(\d+)/", self.log[already:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        self.port = int(found[1])
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(10)
        finally:
            self.kill()


def shared_with_tests():
    """The environment of a server that uses the tests' own database, secret key and settings."""
    from django.conf import settings
    from django.db import connection

    database = connection.settings_dict
    url = f"sqlite:///{database['NAME']}"
    if connection.vendor == "postgresql":
        url = "postgres://{USER}@{HOST}:{PORT}/{NAME}".format(**database)
    return {"FIFTHTHIRDS_DATA_DIR": str(settings.DATA_DIR), "DATABASE_URL": url, **QUICK_SETTINGS}


def manage(*arguments, **environment):
    """Run a command in a process of its own, as an operator would."""
    return subprocess.run(
        [sys.executable, "manage.py", *map(str, arguments)],
        cwd=ROOT,
        env=Server({name: str(value) for name, value in environment.items()}).environment,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


class Reply(NamedTuple):
    status: int
    headers: Message
    text: str


def fetch(server, path, method="GET", body=None, **headers):
    """Underscores in a header's name stand for hyphens. Redirects are not followed."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as line:
        line.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        reply = line.getresponse()
        return Reply(reply.status, reply.headers, reply.read().decode(errors="replace"))


def submit(server, path, fields="", **headers):
    """Post a form as a new visitor, with a matching CSRF cookie."""
    token = "a" * 32
    form = {"Content_Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={token}"}
    return fetch(server, path, "POST", fields, X_CSRFToken=token, **form | headers)
