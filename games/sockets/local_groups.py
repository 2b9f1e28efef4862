"""Which sockets of this process listen to which groups.

An announcement made here reaches them directly, so they hear each other even while the channel
layer is down. The relay carries it to the other processes.
"""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, Protocol

from games import broadcast
from games.broadcast import Message
from games.sockets.layer_relay import LayerRelay

log = logging.getLogger(__name__)
LISTENERS_AT_A_TIME = 25  # between which the rest of the process gets a turn


class Listener(Protocol):
    async def hear(self, message: Message) -> None:
        """Must not wait on anything slow: the other listeners are queued behind it."""


class LocalGroups:
    def __init__(self) -> None:
        self.listeners: dict[str, dict[Listener, None]] = {}  # each group's in order of arrival
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        self.relay = LayerRelay(self.listeners, self._inbox.put_nowait, self._make_up_for_outage)

    def start(self) -> None:
        broadcast.route_through(self._post)
        self.spawn(self.relay.stay_connected())
        self.spawn(self._deliver())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something in the background, holding on to it so that it is not collected."""
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def join(self, group: str, listener: Listener) -> None:
        if group not in self.listeners:
            self.relay.reconsider(group)
        self.listeners.setdefault(group, {})[listener] = None

    def part(self, group: str, listener: Listener) -> None:
        self.listeners.get(group, {}).pop(listener, None)
        if not self.listeners.get(group):
            self.listeners.pop(group, None)
            self.relay.reconsider(group)

    def _post(self, message: Message) -> None:
        self._inbox.put_nowait(message)
        self.relay.send(message)

    def _make_up_for_outage(self) -> None:
        for group in self.listeners:
            kind = "refresh" if group.startswith(broadcast.game_group("")) else "nudge"
            self._inbox.put_nowait({"type": kind, "group": group})

    async def _deliver(self) -> None:
        while True:
            message = await self._inbox.get()
            listeners = self.listeners.get(message["group"], {})
            for count, listener in enumerate(list(listeners), 1):
                try:
                    if listener in listeners:
                        await listener.hear(message)
                except Exception:
                    log.exception("A socket failed on a %s announcement", message["type"])
                if count % LISTENERS_AT_A_TIME == 0:
                    await asyncio.sleep(0)


local_groups = LocalGroups()
