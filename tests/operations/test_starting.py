import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from django.core.management import CommandError, call_command

from games.operations import network
from tests.support.cast import eventually
from tests.support.servers import ROOT, Server, fetch, manage, shared_with_tests, submit
from tests.support.stores import free_port


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = manage("serve", "--port", port)
    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        (["127.0.0.1", "172.17.0.1", "192.168.1.5"], "192.168.1.5"),
        (["172.17.0.1", "10.1.2.3"], "10.1.2.3"),
        (["127.0.0.1", "203.0.113.9"], ""),
    ],
)
def test_friends_are_given_the_address_on_the_home_network(addresses, chosen):
    assert network.likeliest(addresses) == chosen


def test_a_command_says_when_there_is_no_site_yet(tmp_path):
    assert "holds no site" in manage("verify_games", FIFTHTHIRDS_DATA_DIR=tmp_path).stderr


def test_an_impossible_port_is_refused():
    with pytest.raises(CommandError, match="70000 is not a port"):
        call_command("serve", port=70000)


def test_too_old_a_python_gets_a_plain_message(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo "Python 3.9.2"\n')
    old.chmod(0o755)
    result = subprocess.run(
        [tmp_path / "scripts/serve"],
        env=os.environ | {"PYTHON": str(old)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 1
    assert "needs Python 3.11 or newer, and found Python 3.9.2" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_database_that_is_not_there_gets_a_plain_message():
    url = f"postgres://ann:hunter2@127.0.0.1:{free_port()}/cards"
    result = manage("serve", "--port", 0, DATABASE_URL=url)
    assert result.stderr.startswith("CommandError: Cannot use the database. Check DATABASE_URL.")
    assert "hunter2" not in result.stderr


def _is_healthy(server):
    with suppress(ConnectionError):
        return fetch(server, "/healthz").status == 200


def test_runserver_works_on_an_empty_data_folder(tmp_path):
    server = Server({"FIFTHTHIRDS_DATA_DIR": str(tmp_path / "new")})
    server.port = free_port()
    command = [sys.executable, "manage.py", "runserver", f"127.0.0.1:{server.port}"]
    reloader = psutil.Popen(command, cwd=ROOT, env=server.environment)
    try:
        eventually(lambda: _is_healthy(server), within=90)
        assert submit(server, "/play/").headers["Location"].startswith("/games/")
        assert fetch(server, "/static/css/tokens.css").status == 200
    finally:
        for process in [*reloader.children(), reloader]:
            process.kill()
        reloader.wait()


def test_a_second_process_without_redis_is_refused_until_the_first_is_dead(own_server):
    first = own_server()
    second = manage("serve", "--port", 0, **shared_with_tests())
    assert second.returncode == 1
    assert "give every process the same REDIS_URL" in second.stderr
    first.kill()
    assert fetch(own_server(), "/rules/").status == 200


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_processes_may_start_together_on_an_empty_site(request, tmp_path, redis, database):
    environment = {"FIFTHTHIRDS_DATA_DIR": str(tmp_path), "REDIS_URL": redis.url}
    if database == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    servers = [Server(environment), Server(environment)]
    try:
        with ThreadPoolExecutor() as together:
            first, second = together.map(Server.start, servers)
        sheet = re.search(r"/static/css/tokens\.\w+\.css", fetch(first, "/").text)[0]
        assert fetch(second, sheet).status == 200
        assert "Traceback" not in first.log + second.log
    finally:
        for server in servers:
            server.kill()
