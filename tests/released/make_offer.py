"""Makes `stored/offer.json` and `stored/python_names.json`: what the release offers to programs.

    git worktree add ../release 393bbd8
    .venv/bin/python -m tests.released.make_offer ../release

It reads the released modules, and talks to a released server on the stored site. So run it again
after `make_site.py` or a change to `offer.py`, and never to make a failing test pass.
"""

import json
import re
import tempfile
from pathlib import Path

from tests.released import offer, python_names
from tests.released.checkout import STORED, enter
from tests.released.upgrading import Site

# Of these modules the release's docs name only this much, and the rest of each is internal.
NAMED_IN_THE_DOCS = {
    "accounts": [""],
    "games": [
        *("urls", "routing", "ticker", "admin", "management", "pages", "preferences", "operations"),
        *("ratings", "ratings.ledger", "talk", "sockets", "sockets.limits", "database"),
        *("broadcast", "replies", "lessons", "decks", "art"),
    ],
    "games.history": [
        *("profiles", "replays", "replays.uploads", "reviews", "daily", "stats"),
        *("stats.tallies:count_more", "seals:unsealed", "account.arrival:ArrivalAdapter"),
        "account.export",
    ],
    "games.lobby": [
        *("queue", "parties", "matchmaker", "matches", "tickets", "queue_status", "queue_views")
    ],
    "games.play": [
        *("actions:play", "draft:Draft", "finish", "consumers:GameConsumer", "screen"),
        *("screen.scene:Scene", "seat_view:SeatView", "live:Sitting.moved_at"),
    ],
}


def environment_variables(checkout):
    source = "".join(path.read_text() for path in (checkout / "fifththirds_site").glob("*.py"))
    return re.findall(r'(?:text|flag|count)\("([A-Z_]+)"', source)


def main(folder):
    checkout = enter(folder)
    site = Site(folder)
    site.server.cwd = checkout
    with site.serving():
        lines = {read.__name__: sorted(set(read(site))) for read in offer.READ_FROM_A_SERVER}
    lines |= {read.__name__: sorted(set(read())) for read in offer.READ_FROM_THE_CODE}
    lines["environment_variables"] = sorted(set(environment_variables(checkout)))
    names = python_names.describe()
    for package, inside in NAMED_IN_THE_DOCS.items():
        for name in (f"{package}.{it}".rstrip(".") for it in inside):
            python_names.find(name)
            names[name] = {}
    (STORED / "offer.json").write_text(json.dumps(lines, indent=1) + "\n")
    one_a_line = ",\n".join(f" {json.dumps(it)}: {json.dumps(names[it])}" for it in sorted(names))
    (STORED / "python_names.json").write_text(f"{{\n{one_a_line}\n}}\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as workshop:
        main(Path(workshop))
