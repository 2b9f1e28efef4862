"""Locks between processes, which are let go when their holder dies, however it dies."""

import fcntl
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path

from django.conf import settings
from django.db import connection

PATIENCE = 2.0  # a killed holder's lock can outlast it by a moment
_for_life = ExitStack()


class Taken(Exception):
    pass


@cache
def claim_a_place() -> None:
    """Processes with Redis share the database. One without it must be the only one."""
    try:
        _for_life.enter_context(on_database("serving", shared=bool(settings.REDIS_URL)))
    except Taken:
        raise Taken(
            "Another server is already using this database. Without Redis, players on one process "
            "would not hear moves made on the other. Stop the other server, or give every "
            "process the same REDIS_URL."
        ) from None


@contextmanager
def on_database(name: str, *, shared: bool = False, patience: float = PATIENCE) -> Iterator[None]:
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"]).resolve()
        with on_file(Path(f"{path}.{name}"), shared=shared, patience=patience):
            yield
        return
    import psycopg  # slow to import, and SQLite does without it

    # Outside the pool, since the lock lasts as long as its connection. The keepalives let
    # PostgreSQL notice within seconds that the holder's whole machine has gone.
    details = connection.get_connection_params() | {"cursor_factory": None, "autocommit": True}
    with psycopg.connect(**details) as line:
        line.execute("SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1")
        query = f"SELECT pg_try_advisory_lock{'_shared' * shared}({zlib.crc32(name.encode())})"
        _keep_trying(lambda: line.execute(query).fetchone() == (True,), patience)
        yield


@contextmanager
def on_file(path: Path, *, shared: bool = False, patience: float = PATIENCE) -> Iterator[None]:
    with path.open("a") as file:
        _keep_trying(partial(_flock, file.fileno(), shared), patience)
        yield


@contextmanager
def alone() -> Iterator[None]:
    """Held only while no server runs, and keeps servers from starting."""
    try:
        with on_database("serving"):
            yield
    except Taken:
        raise Taken("A server is using this database. Stop every server first.") from None


def _flock(descriptor: int, shared: bool) -> bool:
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _keep_trying(attempt: Callable[[], bool], patience: float) -> None:
    deadline = time.monotonic() + patience
    while not attempt():
        if time.monotonic() > deadline:
            raise Taken
        time.sleep(0.05)
