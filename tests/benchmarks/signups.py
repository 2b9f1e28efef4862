"""A crowd signs up at once from one address, and then logs in at once. Prints JSON.

Memory is the peak of the server's whole process tree, with a bot's process running.
"""

import json
import sys
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from concurrent.futures import ThreadPoolExecutor, wait

import psutil

from tests.benchmarks.live.options import between
from tests.benchmarks.live.site import scratch_site
from tests.support.servers import fetch, submit

MB = 2**20
FORMS = {
    "signups": ("/accounts/signup/", "username=Player{}&password1=correct+horse+battery"),
    "logins": ("/accounts/login/", "login=Player{}&password=correct+horse+battery"),
}


def _options(argv):
    parser = ArgumentParser(
        "scripts/bench signups", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--database", choices=["sqlite", "postgresql"], default="sqlite", help="to run on")
    add("--people", type=between(int, 1, 100), default=50, help="at once")
    add("--cap", type=between(int, 256, 65_536), default=512, help="MB that the server may have")
    return parser.parse_args(argv)


def _rush(server, path, form, people):
    root, began, peak = psutil.Process(server.process.pid), time.monotonic(), 0
    tree = [root, *root.children(recursive=True)]
    with ThreadPoolExecutor(people + 1) as crowd:
        replies = [crowd.submit(submit, server, path, form.format(it)) for it in range(people)]
        bystander = crowd.submit(fetch, server, "/lobby/")
        while wait(replies, 0.01).not_done:
            peak = max(peak, sum(process.memory_info().rss for process in tree))
    failed = sum(it.result().status != 302 for it in replies) + (bystander.result().status != 200)
    return {"failed": failed, "peak_mb": peak // MB, "seconds": round(time.monotonic() - began, 1)}


def main(argv):
    options = _options(argv)
    with scratch_site(options.database) as site:
        from games.models import Move
        from tests.support.cast import eventually, game_of, member

        (server,) = site.servers
        game_of("expert", member("Ann"))
        eventually(Move.objects.exists, within=60)
        if sys.platform == "linux":  # the kernel then refuses it any more
            psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_DATA, (options.cap * MB,) * 2)
        found = {name: _rush(server, *form, options.people) for name, form in FORMS.items()}
    print(json.dumps(vars(options) | found))
    if any(it["failed"] or it["peak_mb"] > options.cap for it in found.values()):
        sys.exit(1)
