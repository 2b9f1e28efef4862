"""A stand-in for systemctl on a scratch machine. It runs a unit's command with its settings."""

import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil


def _settings(lines):
    pairs = (line.strip().partition("=") for line in lines)
    return [(name, value) for name, _, value in pairs if name[:1].isalpha()]


def _start(machine, name):
    if name == "nginx":
        command, environment = [os.environ["NGINX"], "-c", machine / "etc/nginx/nginx.conf"], {}
        command += ["-e", "stderr"]
    else:
        text = (machine / "etc/systemd/system/fifththirds@.service").read_text()
        unit = dict(_settings(text.replace("%i", name.partition("@")[2]).splitlines()))
        lines = [unit["Environment"], *Path(unit["EnvironmentFile"]).read_text().splitlines()]
        environment = {key: value.strip("\"'") for key, value in _settings(lines)}
        command, environment["PGUSER"] = shlex.split(unit["ExecStart"]), unit["User"]
    with (machine / f"run/{name}.log").open("a") as log:
        process = subprocess.Popen(
            command,
            cwd=machine,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    (machine / f"run/{name}.pid").write_text(str(process.pid))


def stop(machine, pattern):
    """True if anything was running."""
    files = list(machine.glob(f"run/{pattern}.pid"))
    for file in files:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(int(file.read_text()))
            process.terminate()
            while process.status() != psutil.STATUS_ZOMBIE:
                with suppress(psutil.TimeoutExpired):
                    process.wait(0.05)
        file.unlink()
    return bool(files)


def main(machine, verb, *arguments):
    if verb == "daemon-reload":
        return
    assert verb in ("enable", "start", "stop", "restart", "try-restart", "reload"), verb
    was_running = verb not in ("enable", "start") and stop(machine, arguments[-1])
    if verb != "stop" and (was_running or verb != "try-restart"):
        _start(machine, arguments[-1])


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
