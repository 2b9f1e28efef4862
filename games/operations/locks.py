"""Locks between processes, which are let go when their holder dies, however it dies."""

import fcntl
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection

PATIENCE = 2.0  # a killed holder's lock can outlast it by a moment
TIME_TO_RECLAIM = 3.0  # after PostgreSQL starts, by when every running server has its place again
StillHeld = Callable[[], bool]


class Taken(Exception):
    pass


class Place:
    """A server's hold on the database. Processes with Redis share it, and one without does not."""

    def __init__(self) -> None:
        self._lock = ExitStack()
        self._is_held: StillHeld = lambda: False

    def claim(self) -> None:
        """Call it again and again: PostgreSQL forgets its locks when it restarts."""
        if self._is_held():
            return
        self._lock.close()
        try:
            lock = on_database("serving", shared=bool(settings.REDIS_URL))
            self._is_held = self._lock.enter_context(lock)
        except Taken:
            raise Taken(
                "Another server, or `restore`, is already using this database. Without Redis, "
                "players on one process would not hear moves made on the other. Stop the other "
                "server, or give every process the same REDIS_URL."
            ) from None


place = Place()


@contextmanager
def on_database(
    name: str, *, shared: bool = False, patience: float = PATIENCE
) -> Iterator[StillHeld]:
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"]).resolve()
        with on_file(Path(f"{path}.{name}"), shared=shared, patience=patience):
            yield lambda: True
        return
    import psycopg  # slow to import, and SQLite does without it

    def is_held() -> bool:
        with suppress(psycopg.Error):
            line.execute("SELECT 1")
        return not line.closed

    # Outside the pool, since the lock lasts as long as its connection. The timeouts let each end
    # notice within seconds that the other's whole machine has gone.
    details = connection.get_connection_params() | {"cursor_factory": None, "autocommit": True}
    details.setdefault("tcp_user_timeout", 5000)
    with connection.wrap_database_errors, psycopg.connect(**details) as line:
        line.execute("SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1")
        query = f"SELECT pg_try_advisory_lock{'_shared' * shared}({zlib.crc32(name.encode())})"
        _keep_trying(lambda: line.execute(query).fetchone() == (True,), patience)
        yield is_held


@contextmanager
def on_file(path: Path, *, shared: bool = False, patience: float = PATIENCE) -> Iterator[None]:
    with path.open("a") as file:
        _keep_trying(partial(_flock, file.fileno(), shared), patience)
        yield


@contextmanager
def alone() -> Iterator[None]:
    """Held only while no server runs, and keeps servers from starting."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT extract(epoch FROM now() - pg_postmaster_start_time())")
            time.sleep(TIME_TO_RECLAIM - min(abs(float(cursor.fetchone()[0])), TIME_TO_RECLAIM))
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
