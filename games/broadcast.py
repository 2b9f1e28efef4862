"""Announcements to open sockets. They follow a commit, and any of them may be lost."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

log = logging.getLogger(__name__)
Message = dict[str, Any]
EVERYONE = "everyone"

_held_back: ContextVar[list[Message] | None] = ContextVar("held_back", default=None)
_server: tuple[asyncio.AbstractEventLoop, Callable[[Message], None]] | None = None


def game_group(game_id: str) -> str:
    return f"game.{game_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None
    return found


def route_through(post: Callable[[Message], None]) -> None:
    """In a server, hand announcements to the event loop, so that no writer waits on the layer."""
    global _server
    _server = asyncio.get_running_loop(), post


def announce(group: str, kind: str, **details: Any) -> None:
    """Tell a group, once the current transaction commits. Safe from any thread."""
    transaction.on_commit(partial(_send, {"type": kind, "group": group, **details}))


def nudge(*user_ids: int) -> None:
    """Something outside a game changed for these users: their pages fetch it."""
    for user_id in user_ids:
        announce(user_group(user_id), "nudge")


def close_sockets(user_id: int, session_key: str | None = None) -> None:
    """Close all of a user's sockets, or those of one session."""
    announce(user_group(user_id), "signed_out", session=session_key and session_key[:8])


def hold_back() -> list[Message]:
    """From now on this thread's announcements gather in the list, for the caller to `post`."""
    held: list[Message] = []
    _held_back.set(held)
    return held


def post(message: Message) -> None:
    """From the server's event loop."""
    assert _server is not None
    _server[1](message)


def _send(message: Message) -> None:
    try:
        if _server is None:
            async_to_sync(layer().group_send)(message["group"], message)
        elif (held := _held_back.get()) is not None:
            held.append(message)
        else:
            _server[0].call_soon_threadsafe(post, message)
    except Exception as error:
        log.warning("An announcement was lost: %r", error)
