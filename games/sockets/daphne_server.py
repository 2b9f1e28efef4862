"""Daphne, with the limits that only the server itself can hold a client to.

Every use of Daphne's, Autobahn's and Twisted's private attributes is in this file, and
tests/sockets/test_library_internals.py fails when one of them changes.
"""

import asyncio
import gc
import random
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from games.sockets import limits
from games.sockets.site_consumer import Closed

TEXT, BINARY = 1, 2  # a frame's opcodes
PING_EVERY = 10
CHECKS_EVERY, CHECKS_IN_SLICES = 2.0, 20
LONGEST_GOODBYE = 25.0  # seconds that a stopping server gives to the requests that it has
LEAST_HOPS_LEFT = {
    socket.AF_INET: (socket.IPPROTO_IP, 21),
    socket.AF_INET6: (socket.IPPROTO_IPV6, 73),
}


class _Silence:
    """Autobahn formats several debug lines for every frame, and Daphne throws them all away."""

    def _ignore(self, *args: object, **details: object) -> None:
        pass

    debug = info = warn = error = failure = _ignore


def unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    def onOpen(self) -> None:
        self.log = _Silence()
        self.failByDrop = False  # so that a client is told why, with a close code
        # Sockets that opened together, as after a restart, must not all be pinged together.
        self.last_ping = time.time() - random.uniform(0, PING_EVERY)
        # Pings and fragments count here too. A consumer never sees those, so cannot limit them.
        self._frames = limits.Allowance(2 * limits.MESSAGE_BURST, 2 * limits.MESSAGES_A_SECOND)
        self.transport.bufferSize = limits.LARGEST_READ
        self.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.KERNEL_BACKLOG)

    def check_timeouts(self) -> None:
        if self.state == self.STATE_OPEN:
            self.last_ping = min(self.last_ping, time.time())  # the clock may have been set back
        super().check_timeouts()

    def processData(self) -> bool:
        is_new_frame = self.current_frame is None and bool(self.data)  # type: ignore[has-type]
        if is_new_frame and (self._is_behind() or not self._frames.spend()):
            self.data = b""
            self.transport.stopReading()
            self.sendClose(Closed.TOO_FAST.value)
            return False
        return bool(super().processData())

    def _is_behind(self) -> bool:
        return bool(self.application_queue.qsize() > 2 * limits.MESSAGE_BURST)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Straight to the kernel when it has room, which spares a trip round the event loop."""
        transport = self.transport
        backlog = unsent_bytes(transport)
        if backlog > limits.LARGEST_BACKLOG:
            self.dropConnection(abort=True)
        elif backlog or not transport.connected:
            transport.write(data)
        else:
            sent = transport.writeSomeData(data)  # a count, or the reason that the line is dead
            transport.write(data[sent:] if isinstance(sent, int) else data)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        """Not through `sendMessage`, which would hold the server to the clients' limit on size."""
        if self.state == self.STATE_OPEN:
            payload = content.encode() if isinstance(content, str) else content
            self.sendFrame(BINARY if binary else TEXT, payload)


class GuardedRequest(WebRequest):  # type: ignore[misc]
    """Stores no more of a body than the limit. The middleware then tells the sender why."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)
        self._received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self._received:
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.content.close()  # type: ignore[has-type]
            self.content = BytesIO()
        return super().process()


class GuardedServer(Server):  # type: ignore[misc]
    """Given a `listener`, it serves on that socket instead of opening one."""

    def __init__(self, listener: socket.socket | None = None, **options: Any) -> None:
        from twisted.internet import reactor

        reactor.seconds = time.monotonic  # or its timers would stop when the clock was set back
        options |= {
            "ping_interval": PING_EVERY,
            "ping_timeout": 10,
            "application_close_timeout": 60,  # for a form whose sender has gone to be finished
            "websocket_timeout": -1,
            "websocket_handshake_timeout": 20,
            "websocket_max_message_size": limits.LARGEST_FRAME,
            "websocket_max_frame_size": limits.LARGEST_FRAME,
        }
        endpoints = options.pop("endpoints", [])
        super().__init__(endpoints=["Daphne insists on one"], **options)
        self.endpoints = endpoints
        self._port: Any = None
        self.ready_callable = partial(self._open, listener, options.get("ready_callable"))

    def timeout_checker(self, turn: int = 0) -> None:
        """A slice at a time: Daphne would send hundreds of pings while every move waited."""
        from twisted.internet import reactor

        for protocol in list(self.connections)[turn::CHECKS_IN_SLICES]:
            protocol.check_timeouts()
        next_turn = (turn + 1) % CHECKS_IN_SLICES
        reactor.callLater(CHECKS_EVERY / CHECKS_IN_SLICES, self.timeout_checker, next_turn)

    def kill_all_applications(self) -> Any:
        """On SIGTERM and Ctrl+C. Daphne would drop the requests that are under way."""
        finished = Deferred.fromFuture(asyncio.ensure_future(self._finish_requests()))
        return finished.addCallback(lambda _: Server.kill_all_applications(self))

    async def _finish_requests(self) -> None:
        if self._port:
            await _close_without_resets(self._port)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_GOODBYE):
                # Two calm looks, so that a new connection can speak and a last answer can leave.
                calm = 0
                while calm < 2:
                    await asyncio.sleep(0.1)
                    calm = 0 if self._has_requests() else calm + 1

    def _has_requests(self) -> bool:
        return any(
            "disconnected" not in details
            or ("application_instance" in details and not details["application_instance"].done())
            for protocol, details in self.connections.items()
            if isinstance(protocol, WebRequest)
        )

    def _open(self, listener: socket.socket | None, greet: Any) -> None:
        from twisted.internet import reactor

        self.ws_factory.protocol = GuardedSocket
        build = self.http_factory.buildProtocol

        def build_guarded(address: object) -> object:
            channel = build(address)
            channel.requestFactory = GuardedRequest
            return channel

        self.http_factory.buildProtocol = build_guarded
        if listener:
            self._port = reactor.adoptStreamPort(
                listener.fileno(), listener.family, self.http_factory
            )
            listener.close()  # the reactor has made a copy
        _calm_the_collector()
        if greet:
            greet()


async def _close_without_resets(port: Any) -> None:
    """Closing resets the connections that wait to be accepted, and a proxy cannot repeat a POST.

    So Linux is first told to ignore newcomers, by asking for more hops than a packet has left
    (IP_MINTTL). They knock again in a second and are refused, which a proxy can act on.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            port.socket.setsockopt(*LEAST_HOPS_LEFT[port.socket.family], 255)
    await asyncio.sleep(0.05)
    port.doRead()
    port.stopListening()


def _calm_the_collector() -> None:
    """A full collection stops every table. By default one comes every few seconds under load."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)
