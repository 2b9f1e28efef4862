"""Running database work from the event loop."""

import asyncio
from collections.abc import Callable, Sized
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

from games import broadcast
from games.broadcast import Message

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

# SQLite takes one writer at a time, so more threads would only wait for each other.
THREADS = 4 if connection.vendor == "postgresql" else 1
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="database")


async def in_database(work: Callable[[*Args], Result], *args: *Args) -> Result:
    """Like `database_sync_to_async`, but each of a few threads keeps its connection.

    The work's announcements come back with its result, so the caller acts before any listener.
    """
    announcements: list[Message] = []
    loop = asyncio.get_running_loop()
    try:
        return await loop.run_in_executor(_threads, _run, announcements, work, *args)
    finally:
        for message in announcements:
            broadcast.post(message)


def placeholders(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def _run(announcements: list[Message], work: Callable[[*Args], Result], *args: *Args) -> Result:
    broadcast.held_back.set(announcements)
    try:
        return work(*args)
    except Error:
        _start_afresh()
        raise


def _start_afresh() -> None:
    """When one connection has died, so have the idle ones, and the pool is slow to find out."""
    has_died = connection.connection is not None and not connection.is_usable()
    connection.close()
    if has_died and (pool := getattr(connection, "pool", None)):
        pool.drain()
