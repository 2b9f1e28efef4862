"""A client on a real socket, which keeps what a page would show."""

import json
import re
import time
from html import unescape

from websockets.sync.client import connect

REGION = re.compile(r'<(?:div|ol) id="([\w-]+)" hx-swap-oob="\w+">')


class Page:
    def __init__(self, server, path, session=None, origin=None, **options):
        self._closer = connect(
            f"ws://127.0.0.1:{server.port}{path}",
            origin=origin or server.url,
            additional_headers={"Cookie": f"sessionid={session}"} if session else {},
            proxy=None,
            **options,
        )
        self.socket = self._closer.__enter__()
        self.frames, self.regions, self.notices, self.log, self.version = [], {}, [], "", None

    def close(self):
        self._closer.__exit__(None, None, None)

    def receive(self, timeout=15):
        frame = self.socket.recv(timeout)
        self.frames.append(frame)
        if header := re.match(r'<data id="version" value="(\d+)"[^>]*>', frame):
            self.version, self.header = int(header[1]), header[0]
        _, *parts = REGION.split(frame)
        for region, html in zip(parts[::2], parts[1::2], strict=True):
            if region == "notice":
                self.notices.append(text_of(html))
            elif region == "log":
                self.log += text_of(html) + " "
            else:
                self.regions[region] = html
        return frame

    def until(self, condition, within=15):
        deadline = time.monotonic() + within
        while not condition():
            self.receive(max(0, deadline - time.monotonic()))
        return self

    def reach(self, version):
        return self.until(lambda: self.version is not None and self.version >= version)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "version": self.version, **fields}))

    def play(self, *moves):
        for move in moves:
            refusals, seen = len(self.notices), len(self.frames)
            self.send("move", move=move)
            while not any("data-accepted" in frame for frame in self.frames[seen:]):
                self.receive()
                assert len(self.notices) == refusals, self.notices[-1]

    def next_notice(self):
        count = len(self.notices)
        return self.until(lambda: len(self.notices) > count).notices[-1]

    def text(self, region):
        return text_of(self.regions[region])

    @property
    def hand(self):
        return re.findall(r'data-card="(\w+)"', self.regions["hand"])

    @property
    def seconds_left(self):
        return float(re.search(r'data-left="([\d.]+)"', self.header)[1])


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())
