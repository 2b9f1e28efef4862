"""Kill servers, Redis and PostgreSQL under ranked play, then check every game. Prints JSON.

On SQLite there is one process. On PostgreSQL there are two, with Redis.
"""

import json
import subprocess
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser

from tests.benchmarks.live.options import between
from tests.benchmarks.live.site import scratch_site

DATABASES = ("sqlite", "postgresql")


def _options(argv):
    parser = ArgumentParser(
        "scripts/bench faults", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--database", choices=[*DATABASES, "both"], default="both", help="to run on")
    add("--tables", type=between(int, 1, 500), default=50, help="duels at once")
    add("--kills", type=between(int, 0, 200), default=20, help="of a server, with SIGKILL")
    add("--think", type=between(float, 0.1, 5), default=0.3, help="mean seconds before a move")
    add("--outage", type=between(float, 0, 45), default=6, help="seconds that each store is down")
    return parser.parse_args(argv)


def main(argv):
    options = _options(argv)
    if options.database == "both":  # Django can be set up for only one in a process
        command = [sys.executable, "-m", "tests.benchmarks", "faults", *argv, "--database"]
        sys.exit(any([subprocess.call([*command, database]) for database in DATABASES]))  # noqa: C419
    with scratch_site(options.database, 2 if options.database == "postgresql" else 1) as site:
        from tests.benchmarks.live.surviving import survive

        done, faults = survive(site, options)
    print(json.dumps({"database": options.database, "tables": options.tables} | done | faults))
    if any(faults.values()):
        sys.exit(1)
