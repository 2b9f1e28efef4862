"""A folder that plays a Debian machine, on which the manual's commands run as they are written."""

import os
import pty
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support import systemctl
from tests.support.cast import eventually
from tests.support.servers import ROOT, Server
from tests.support.stores import Missing, free_port, postgresql_program

DOMAIN = "cards.example.org"
PACKAGE = ("accounts", "fifththirds_site", "games", "templates", "docs/deploy")
NGINX_CONF = """daemon off; master_process off; pid {0}/run/nginx; events {{}}
http {{ access_log off; {1} include {0}/etc/nginx/conf.d/*.conf; }}"""


def commands(page, heading):
    """The first block of shell under that heading."""
    text = (ROOT / "docs/operators" / page).read_text().partition(f"# {heading}\n")[2]
    return re.search(r"(?s)```sh\n(.*?)```", text)[1]


def make_certificate(certificate, key):
    options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    command = ["openssl", "req", *options.split(), "-subj", f"/CN={DOMAIN}"]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)


class Machine:
    def __init__(self, postgresql, redis):
        if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
            raise Missing("No nginx: `apt install nginx`.")
        self.root = Path(tempfile.mkdtemp(prefix="fifththirds-machine-"))
        self.ports = {port: free_port() for port in ("80", "443", "8001", "8002")}
        self.ports["6379"] = redis.port
        inherited = Server({}).environment
        self.environment = {k: v for k, v in inherited.items() if not k.startswith("FIFTHTHIRDS")}
        self.environment |= {
            "PATH": f"{self.root}/bin:{postgresql_program('createdb').parent}:{os.environ['PATH']}",
            "NGINX": nginx,
            "PGHOST": "127.0.0.1",
            "PGPORT": str(postgresql.port),
            "no_proxy": "127.0.0.1",
            # pip installs only the site, which finds its dependencies among the tests' own.
            "PYTHONPATH": sysconfig.get_path("purelib"),
            "PIP_NO_INDEX": "1",
            "PIP_NO_DEPS": "1",
            "PIP_NO_BUILD_ISOLATION": "0",  # which means that there is none
            "PIP_COMPILE": "0",
        }

    def __enter__(self):
        keys = self.root / f"etc/letsencrypt/live/{DOMAIN}"
        for folder in (keys, "bin", "run", "etc/systemd/system", "etc/nginx/conf.d"):
            (self.root / folder).mkdir(parents=True)
        self.certificate = keys / "fullchain.pem"
        make_certificate(self.certificate, keys / "privkey.pem")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = " ".join(f"{kind}_temp_path {self.root}/run/{kind};" for kind in kinds)
        (self.root / "etc/nginx/nginx.conf").write_text(NGINX_CONF.format(self.root, scratch))
        for name, script in {
            "apt": "",
            "certbot": "",
            "useradd": "",
            "runuser": 'export PGUSER="$2"; shift 3; exec "$@"',
            "systemctl": f'exec "{sys.executable}" -P "{systemctl.__file__}" {self.root} "$@"',
            "python3": f'exec "{sys.executable}" "$@"',
        }.items():
            (self.root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.root / "bin" / name).chmod(0o755)
        self._clone_the_repository()
        return self

    def __exit__(self, *_):
        systemctl.stop(self.root, "*")
        shutil.rmtree(self.root)

    def _clone_the_repository(self):
        origin = self.root / "origin"
        for folder in PACKAGE:
            shutil.copytree(ROOT / folder, origin / folder, ignore=shutil.ignore_patterns("*.pyc"))
        for name in ("pyproject.toml", "requirements.txt", "README.md"):
            shutil.copy(ROOT / name, origin)
        for file in (origin / "docs/deploy").iterdir():
            # The reader is told to add the second process to nginx.conf.
            file.write_text(self._moved(file.read_text()).replace("# server 127", "server 127"))
        self._git("init")
        self.release({})
        self._git("clone", ".", "../clone")

    def _git(self, *arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        command = ["git", *author, "-c", "commit.gpgsign=false", *arguments]
        subprocess.run(command, cwd=self.root / "origin", check=True, capture_output=True)

    def release(self, additions):
        """A new commit for `git pull` to find, with text added to the ends of files."""
        for name, text in additions.items():
            with (self.root / "origin" / name).open("a") as file:
                file.write(text)
        self._git("add", ".")
        self._git("commit", "--message", "Release")

    def _moved(self, text):
        text = re.sub(r"(?<![\w/])/(?=(etc|opt|var)/)", f"{self.root}/", text)
        text = text.replace("--group fifththirds", f"--group {os.getgid()}")
        text = text.replace("listen ", "listen 127.0.0.1:")
        ports = "|".join(self.ports)
        return re.sub(rf"(?<=[:@])({ports})\b", lambda it: str(self.ports[it[1]]), text)

    def run(self, script, answers=()):
        """At a terminal, where each of `answers` is a prompt and what to type at it."""
        keyboard, terminal = pty.openpty()
        shell = subprocess.Popen(
            ["bash", "-ec", f"{self._moved(script)}\nexit"],
            cwd=self.root / "clone",
            env=self.environment,
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            start_new_session=True,
        )
        os.close(terminal)
        output, answers = b"", list(answers)
        with suppress(OSError):  # which is how Linux says that the terminal has closed
            while more := os.read(keyboard, 4096):
                output += more
                if answers and answers[0][0].encode() in output[-100:]:
                    os.write(keyboard, f"{answers.pop(0)[1]}\n".encode())
        os.close(keyboard)
        assert shell.wait() == 0, output.decode() + self.log()
        return output.decode()

    def log(self, unit="*"):
        return "".join(it.read_text() for it in self.root.glob(f"run/{unit}.log"))

    def wait_for_starts(self, count):
        """Until the site's processes have started that many times in all."""
        eventually(lambda: self.log().count("is open at") >= count, within=120)
