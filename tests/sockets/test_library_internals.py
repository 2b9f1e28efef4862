"""`daphne_server` leans on what Daphne, Autobahn and Twisted do not promise to keep.

When an upgrade of theirs fails a test here, read the new code, mend ours, and update the test.
"""

import ast
import hashlib
import inspect
import textwrap

import pytest
from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.abstract import FileDescriptor

from games.sockets import daphne_server

# Each private attribute that we read or set, with the class that must still assign it.
ATTRIBUTES = {
    FileDescriptor: ["dataBuffer", "offset", "_tempDataLen", "bufferSize", "connected"],
    WebSocketProtocol: ["application_queue", "last_ping", "current_frame", "data", "log"],
    Server: ["connections", "http_factory", "ws_factory", "endpoints", "ready_callable"],
    WebRequest: ["content"],
}
# The methods that we replace outright, and so would not notice a change in.
REPLACED = {
    WebSocketProtocol.onOpen: "a4f1cd25c6c5",
    WebSocketProtocol.sendData: "88f768f8c9b6",
    WebSocketProtocol.serverSend: "7ad2b1f417d5",
    Server.timeout_checker: "521b4ba864f1",
}
OURS = {
    daphne_server.GuardedSocket: WebSocketProtocol,
    daphne_server.GuardedRequest: WebRequest,
    daphne_server.GuardedServer: Server,
}


def _source(thing):
    return textwrap.dedent(inspect.getsource(thing))


@pytest.mark.parametrize("owner", ATTRIBUTES)
def test_the_attributes_are_still_there(owner):
    classes = [
        it for it in owner.__mro__ if it.__module__.startswith(("daphne", "autob", "twisted"))
    ]
    nodes = (node for it in classes for node in ast.walk(ast.parse(_source(it))))
    assigned = {
        it.attr for it in nodes if isinstance(it, ast.Attribute) and type(it.ctx) is ast.Store
    }
    assert set(ATTRIBUTES[owner]) <= assigned | set(dir(owner))


@pytest.mark.parametrize("ours", OURS)
def test_each_method_that_we_override_still_exists(ours):
    overriding = [name for name, it in vars(ours).items() if callable(it) and name[0] != "_"]
    assert overriding
    assert [name for name in overriding if not hasattr(OURS[ours], name)] == []


@pytest.mark.parametrize("method", REPLACED, ids=lambda method: method.__name__)
def test_a_method_that_we_replace_is_as_it_was(method):
    assert hashlib.sha256(_source(method).encode()).hexdigest()[:12] == REPLACED[method]


def test_unsent_bytes_follows_a_real_transports_buffer():
    class Slow(FileDescriptor):
        connected = True
        startWriting = stopWriting = lambda self: None

        def writeSomeData(self, data):
            return 3

    transport, unsent = Slow(reactor=object()), []
    for step in (
        lambda: transport.write(b"x" * 10),
        transport.doWrite,
        lambda: transport.write(b"y"),
    ):
        step()
        unsent.append(daphne_server.unsent_bytes(transport))
    assert unsent == [10, 7, 8]
