"""What one process must do so that a proxy can hide its restart."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from subprocess import TimeoutExpired

import pytest
from django.conf import settings

from games.operations import locks
from tests.support.cast import eventually
from tests.support.servers import Server, fetch, shared_with_tests
from tests.support.stores import free_port


def _refuses(server):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", server.port)) != 0


def _is_served_by_another():
    try:
        with locks.on_database("serving", patience=0):
            return False
    except locks.Taken:
        return True


def test_the_port_refuses_until_the_site_is_ready_and_a_stop_finishes_requests(transactional_db):
    server, token = Server(shared_with_tests()), "a" * 32
    server.port = free_port()
    try:
        with ThreadPoolExecutor() as beside, locks.on_database("migrating"):
            beside.submit(server.start)
            eventually(_is_served_by_another, within=60)
            assert _refuses(server)

        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as line:
            form = f"csrfmiddlewaretoken={token}".encode()
            headers = {
                "Content-Type": "application/x-www-form-urlencoded",
                "Content-Length": len(form),
                "Cookie": f"csrftoken={token}",
            }
            line.request("POST", "/play/", form[:5], headers)
            server.process.terminate()
            eventually(lambda: _refuses(server))
            with pytest.raises(TimeoutExpired):
                server.process.wait(0.5)
            line.send(form[5:])
            assert line.getresponse().headers["Location"].startswith("/games/")
        assert server.process.wait(15) == 0
        assert "Traceback" not in server.log
    finally:
        server.kill()


def test_a_process_serves_files_that_were_collected_after_it_started(server):
    (settings.STATIC_ROOT / "css/later.0123456789ab.css").write_text("p {}")
    assert fetch(server, "/static/css/later.0123456789ab.css").text == "p {}"
    for path in ("css/", "css", "css/none.css", "../secret-key", "%00", "a" * 300):
        assert fetch(server, f"/static/{path}").status == 404, path
