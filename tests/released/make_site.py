"""Makes `stored/site.tar.xz` and `stored/site.json`: a small site, written by the released code.

    git worktree add ../release 393bbd8
    .venv/bin/python tests/released/make_site.py ../release

It needs PostgreSQL's programs. The archive holds a data folder, a backup, the same site as a dump
of a PostgreSQL database, and a member's export. The JSON file says what the tests should find.
Run this again only to put more into the site, and never to make a failing test pass.

The tests give the same result in any year. Everything happens in June 2025, so ranks have lapsed
and daily deals are unsealed already. Every live game waits for a person, who gets the downtime
back. Sessions, and the rows that housekeeping would clear away, are dated a century ahead.
"""

# ruff: noqa: E402 - the released code can be imported only once `enter` has run
import io
import json
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from unittest.mock import patch

from checkout import STORED, enter

SECRET_KEY = "only-for-tests-" * 4
PASSWORD = "only for tests"
FAR_AHEAD = datetime(2125, 1, 1, tzinfo=UTC)

workshop = tempfile.TemporaryDirectory()
FOLDER = Path(workshop.name)
(FOLDER / "data").mkdir()
(FOLDER / "data/secret-key").write_text(SECRET_KEY)
enter(FOLDER / "data")

from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from accounts.models import User
from games.bots.review import review
from games.bots.selfplay import play_game
from games.engine.notation import parse_move
from games.engine.state import STEAL_FROM_HAND, Setup
from games.history.daily import deal
from games.history.stats import tallies
from games.lessons.course import LESSONS
from games.models import Game, GameReview, Move, Party, Rating, Strike, Table
from games.play import actions, due, live
from games.play.start import Entrant, start_game
from games.talk import chat
from tests.support.servers import manage
from tests.support.stores import PostgreSQL, postgresql_program


class Past(datetime):
    """A clock that goes on by a millisecond each time that it is read."""

    moment = datetime(2025, 6, 1, 12, 0, 0, 123, tzinfo=UTC)

    @classmethod
    def now(cls, tz=None):
        cls.moment += timedelta(milliseconds=1)
        return cls.moment


@contextmanager
def in_the_past():
    with (
        patch("django.utils.timezone.datetime", Past),
        patch("time.time", lambda: Past.now().timestamp()),
    ):
        yield


def browser():
    return Client(headers={"host": "localhost"})


def post(client, path, **fields):
    """Returns where the form led."""
    reply = client.post(path, fields)
    assert reply.status_code in (200, 302), (path, reply.status_code)
    return reply.headers.get("Location")


def id_in(address):
    return address.split("/")[2]


def signed_up(name, email=""):
    client = browser()
    post(client, "/accounts/signup/", username=name, password1=PASSWORD, email=email)
    client.user = User.objects.get(username=name)
    return client


def play(game_id, moves):
    """Go on until the game has made these moves, counted from its first."""
    while (now := live.read(game_id)).sitting.moves < len(moves):
        Past.moment += timedelta(seconds=1)
        move = parse_move(moves[now.sitting.moves])
        if now.mover.bot:
            actions.play_for_bot(game_id, now.version, move)
        else:
            actions.play(actions.Actor(game_id, now.state.seat), now.version, [move])
    return game_id


def dealt(seed, seated, clock="standard", teams=False, rules=(), **fields):
    """A new game, and the moves with which medium bots would play it out."""
    setup = Setup(len(seated), teams, rules)
    entrants = [Entrant(bot=it) if isinstance(it, str) else Entrant(it.user) for it in seated]
    game = start_game(setup, entrants, clock, seed=seed, **fields)
    return game.id, play_game(setup, seed, ["medium"] * len(seated)).moves


def lesson(client, key, moves=None):
    game_id = id_in(post(client, f"/learn/{key}/"))
    script = [beat.notation for beat in LESSONS[key].script]
    play(game_id, script[:moves])
    return game_id, script[moves:]


def daily_deals(settled, unsettled, unfinished):
    """On the first day whose deal a medium bot wins."""
    for day in (date(2025, 6, number) for number in count(2)):
        record = play_game(Setup(2), deal.seed_of(day), ["medium", "expert"])
        if record.replay()[0].winners == (0,):
            break
    Past.moment = Past.moment.replace(day=day.day)
    first = play(id_in(post(settled, "/daily/")), record.moves)
    deal.settle()
    second = play(id_in(post(unsettled, "/daily/")), record.moves)
    third = play(id_in(post(unfinished, "/daily/")), record.moves[:1])
    turns = settled.user.daily_attempts.get().turns
    return {"day": str(day), "turns": turns}, first, second, third


def fill():
    """Returns what to expect, and the browser of the member whose export is kept."""
    ann = signed_up("Ann", "ann@example.org")
    ben, cat, dan, eve = map(signed_up, ("Ben", "Cat", "Dan", "Eve"))
    EmailAddress.objects.update(verified=True)
    User.objects.filter(username="Ann").update(deck="four-colour", sorting="suit", sound=False)
    guest, games = browser(), {}
    games["lesson done"], _ = lesson(guest, "draw")
    guest.user = User.objects.get(kind="guest")

    games["duel"] = play(*dealt("duel", [ann, ben], ladder="duel", listed=True))
    games["three"] = play(*dealt("three", [ben, cat, ann], ladder="ffa"))
    teams, moves = dealt("teams", [ann, ben, cat, dan], teams=True, ladder="teams")
    play(teams, moves[:20])
    actions.resign(actions.Actor(teams, 3))
    games["teams"] = play(teams, moves)
    rules = (STEAL_FROM_HAND,)
    games["house rule"] = play(*dealt("house", [ann, guest], rules=rules, host=ann.user))
    awaited = dealt("awaited", [guest, "medium"], "untimed", host=guest.user)
    games["steal"], moves = dealt("steal", [cat, dan], ladder="duel")
    tallies.count_more()
    games["ended while awaited"] = play(*awaited)
    games["not counted"] = play(*dealt("uncounted", [ben, ann], ladder="duel"))

    daily, *attempts = daily_deals(ann, ben, eve)
    games |= zip(("daily settled", "daily unsettled", "daily live"), attempts, strict=True)
    games["lesson"], rest_of_lesson = lesson(guest, "steal", 1)

    steal = [at for at, move in enumerate(moves) if move.startswith("take")][-2]
    play(games["steal"], moves[:steal])
    rest_of_steal = moves[steal:]

    stand_in, moves = dealt("stand-in", [ben, eve, guest, dan], "relaxed", teams=True)
    games["stand-in"] = play(stand_in, moves[:1])
    actions.resign(actions.Actor(stand_in, 3))
    actions.offer_draw(actions.Actor(stand_in, 1))

    table = post(ben, "/tables/new/", mode="2", clock="relaxed", public="on", steal_from_hand="on")
    post(eve, table, sit="1")
    Party.objects.create(leader=ann.user, friend=cat.user)

    said = "Caf\N{LATIN SMALL LETTER E WITH ACUTE} <b>after</b> this? \N{SLIGHTLY SMILING FACE}"
    chat.say(games["duel"], ann.user.pk, "Good game!", from_spectator=False)
    chat.say(games["steal"], cat.user.pk, said, from_spectator=False)
    post(ann, "/people/Eve/", action="block")
    post(ann, "/people/Dan/", action="mute")
    report = {"action": "report", "reason": "cheating", "details": "He left our game."}
    post(ann, f"/people/Dan/?game={teams}", **report)

    ann.get(f"/games/{games['duel']}/review/")
    record = Game.objects.get(pk=games["duel"]).record()
    result = review(record, lambda progress: None).as_json()
    assert GameReview.objects.update(result=result, progress=1, tries=1) == 1
    file = io.BytesIO(ann.get(f"/games/{games['house rule']}/record.json").content)
    uploaded = post(ann, "/replay/", record=file)

    due.upcoming(0)  # the last pulse of a running server
    Session.objects.update(expire_date=FAR_AHEAD)
    Table.objects.update(visited_at=FAR_AHEAD)
    Party.objects.update(created_at=FAR_AHEAD)
    Strike.objects.update(at=FAR_AHEAD)
    Move.objects.filter(game=games["lesson"]).update(made_at=FAR_AHEAD.timestamp())

    people = {"Ann": ann, "Ben": ben, "Cat": cat, "Dan": dan, "Eve": eve, "guest": guest}
    state = live.read(games["steal"]).state
    return ann, {
        "secret_key": SECRET_KEY,
        "password": PASSWORD,
        "guest": guest.user.username,
        "sessions": {name: it.cookies["sessionid"].value for name, it in people.items()},
        "games": games,
        "ratings_of_ann": dict(Rating.objects.filter(user=ann.user).values_list("ladder", "shown")),
        "daily": daily,
        "table": table,
        "said": said,
        "steal": {
            "thief": state.seat,
            "hands": [[*map(str, hand)] for hand in state.hands],
            "rest": rest_of_steal,
        },
        "rest_of_lesson": rest_of_lesson,
        "uploaded_replay": uploaded,
    }


def run(*arguments, **environment):
    result = manage(*arguments, **environment)
    assert result.returncode == 0, result.stdout + result.stderr


def dump_on_postgresql(backup):
    """Plain SQL, without the lines that only `psql`, or only one version of it, understands."""
    with PostgreSQL() as postgresql:
        url = postgresql.new_database()
        run("restore", backup, DATABASE_URL=url)
        command = [postgresql_program("pg_dump"), "--no-owner", "--rows-per-insert=500", url]
        lines = subprocess.check_output(command, text=True).splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith(("\\", "SET ", "--")))


def without_owner(entry):
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def main():
    run("migrate")
    with in_the_past():
        ann, expected = fill()
    (FOLDER / "export.json").write_bytes(ann.get("/settings/export/").content)
    (FOLDER / "records").mkdir()
    for game in Game.objects.filter(status="finished", lesson=""):
        record = ann.get(f"/games/{game.id}/record.json").content
        (FOLDER / f"records/{game.id}.json").write_bytes(record)
    connection.close()
    run("verify_games")
    run("rebuild_ratings", "--check")
    run("backup", FOLDER / "backup.sqlite3")
    (FOLDER / "postgresql.sql").write_text(dump_on_postgresql(FOLDER / "backup.sqlite3"))
    with tarfile.open(STORED / "site.tar.xz", "w:xz") as archive:
        for path in sorted(FOLDER.iterdir()):
            archive.add(path, path.name, filter=without_owner)
    (STORED / "site.json").write_text(json.dumps(expected, indent=1) + "\n")


with workshop:
    main()
