"""This process's one connection to the others, through the channel layer.

A message crosses the layer once for each process that has a listener, however many listen there.
The relay tests itself with a probe, and is built anew whenever any part of it fails.
"""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Callable, Collection

from channels.layers import BaseChannelLayer, channel_layers
from django.conf import settings

from games.broadcast import Message

log = logging.getLogger(__name__)
PROBE_EVERY = 1.0
SILENT_FOR = 5.0
RETRY_AFTER = 0.5
MOST_UNSENT = 10_000


class LayerRelay:
    def __init__(
        self, groups: Collection[str], hear: Callable[[Message], None], resume: Callable[[], None]
    ) -> None:
        """`groups` is the live collection of those wanted. `resume` follows every outage."""
        self._groups, self._hear, self._resume = groups, hear, resume
        self._is_shared = bool(settings.REDIS_URL)
        self._unsent: asyncio.Queue[Message] = asyncio.Queue(MOST_UNSENT)
        self._changed_groups: set[str] = set()
        self._has_work = asyncio.Event()
        self._heard_at = -math.inf
        self._is_down = False

    @property
    def is_up(self) -> bool:
        return not self._is_down and time.monotonic() - self._heard_at < SILENT_FOR

    def send(self, message: Message) -> None:
        if self._is_shared and not self._is_down and not self._unsent.full():
            self._unsent.put_nowait(message)

    def reconsider(self, group: str) -> None:
        """That group has gained its first listener, or lost its last."""
        if self._is_shared and not self._is_down:
            self._changed_groups.add(group)
            self._has_work.set()

    async def stay_connected(self) -> None:
        while True:
            layer = channel_layers.make_backend("default")
            try:
                await self._run(layer)
            except* Exception as errors:
                if not self._is_down:
                    log.warning("The channel layer is down: %r", errors.exceptions[0])
                self._is_down = True
            with contextlib.suppress(Exception):
                await asyncio.wait_for(layer.flush(), SILENT_FOR)
            await asyncio.sleep(RETRY_AFTER)

    async def _run(self, layer: BaseChannelLayer) -> None:
        async with asyncio.timeout(SILENT_FOR) as silence, asyncio.TaskGroup() as tasks:
            channel = await layer.new_channel()
            tasks.create_task(self._probe(layer, channel))
            await layer.receive(channel)
            was_down, self._is_down = self._is_down, False
            self._heard_at = time.monotonic()
            for group in self._groups:
                self.reconsider(group)
            tasks.create_task(self._subscribe(layer, channel))
            tasks.create_task(self._publish(layer, channel))
            if was_down:
                log.info("The channel layer is back")
                self._resume()
            while True:
                message = await layer.receive(channel)
                if message["type"] == "probe":
                    self._heard_at = time.monotonic()
                    silence.reschedule(asyncio.get_running_loop().time() + SILENT_FOR)
                elif message.get("origin") != channel:
                    self._hear(message)

    async def _probe(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            await layer.send(channel, {"type": "probe"})
            await asyncio.sleep(PROBE_EVERY)

    async def _publish(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            message = await self._unsent.get()
            await layer.group_send(message["group"], message | {"origin": channel})

    async def _subscribe(self, layer: BaseChannelLayer, channel: str) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            while self._changed_groups:
                group = self._changed_groups.pop()
                change = layer.group_add if group in self._groups else layer.group_discard
                await change(group, channel)
