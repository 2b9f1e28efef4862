"""One page's socket, read as lightly as possible so that the client is not what is measured."""

import asyncio
import json
import re
import time

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

HEADER = re.compile(r'<data id="version" value="(\d+)" data-moves="(\d+)"[^>]*>')


class Line:
    def __init__(self, pushes=None):
        self.version = self.moves = -1
        self.heard_at = 0.0  # when the version last rose
        self.frames = self.accepted = 0
        self.notices, self.is_open = [], False
        self._pushes = [] if pushes is None else pushes
        self._news = asyncio.Event()

    async def open(self, server, game_id, session=None, logged=0):
        self._socket = await connect(
            f"ws://127.0.0.1:{server.port}/ws/game/{game_id}/?moves={logged}",
            origin=server.url,
            additional_headers={"Cookie": f"sessionid={session}"} if session else {},
            compression=None,
            open_timeout=60,
            ping_interval=None,
            proxy=None,
        )
        self.is_open, self.version = True, -1
        self._reader = asyncio.create_task(self._read())
        await self.until(lambda: self.version >= 0)
        return self

    async def _read(self):
        try:
            async for frame in self._socket:
                self._note(frame)
                self._news.set()
        except ConnectionClosed:
            pass
        self.is_open = False
        self._news.set()

    def _note(self, frame):
        if 'id="notice"' in frame:
            self.notices.append(frame.partition('id="notice"')[2])
        if not (header := HEADER.match(frame)):
            return
        self.frames += len(frame) > header.end()
        self.accepted += "data-accepted" in header[0]
        self.moves = int(header[2])
        if int(header[1]) > self.version:
            if self.version >= 0:
                self._pushes.append(len(frame.encode()))
            self.version, self.heard_at = int(header[1]), time.perf_counter()

    async def until(self, condition, within=60):
        async with asyncio.timeout(within):
            while not condition():
                if not self.is_open:
                    raise ConnectionError("The server closed the socket.")
                self._news.clear()
                await self._news.wait()

    async def send(self, kind, **fields):
        try:
            await self._socket.send(json.dumps({"type": kind, **fields}))
        except ConnectionClosed as closed:
            await self._reader  # or a caller who tries again at once would never let it notice
            raise ConnectionError(closed) from None

    async def close(self):
        await self._socket.close()
        await self._reader
