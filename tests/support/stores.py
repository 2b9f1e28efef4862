"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


class Missing(Exception):
    """Says how to install the program."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgresql_program(name):
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda it: it.parts[-3])
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        raise Missing("No PostgreSQL: `apt install postgresql`, or put its initdb on the PATH.")
    return Path(initdb).resolve().with_name(name)


class Store:
    crash_signal = signal.SIGKILL
    owner = {}

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="fifththirds-store-")), free_port()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        if self.process and self.process.poll() is None:
            return self
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=output, stderr=output, **self.owner
            )
        deadline = time.monotonic() + 60
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.crash()
                raise RuntimeError(f"{self.command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        return self

    def crash(self):
        self.process.send_signal(self.crash_signal)
        self.process.wait()


class Redis(Store):
    def __init__(self):
        if not (program := shutil.which("redis-server") or shutil.which("valkey-server")):
            raise Missing("No Redis: `apt install redis-server`.")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class PostgreSQL(Store):
    crash_signal = signal.SIGQUIT  # every process quits at once, and the next start must recover

    def __init__(self, **settings):
        initdb = postgresql_program("initdb")
        super().__init__()
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            self.owner = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        options = ["--no-sync", "--no-locale", "--username=postgres", "--auth=trust", "-EUTF8"]
        subprocess.run(
            [initdb, *options, "data"],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.owner,
        )
        settings |= {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
        }
        self.command = [postgresql_program("postgres"), "-D", "data"]
        self.command += [f"--{name}={value}" for name, value in settings.items()]
        self._made = 0

    def url_of(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        self._made += 1
        with psycopg.connect(self.url_of("postgres"), autocommit=True) as line:
            line.execute(f"CREATE DATABASE site{self._made}")
        return self.url_of(f"site{self._made}")

    def answers(self):
        try:
            psycopg.connect(self.url_of("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True
