"""A game as it stands, as an immutable value, and its row in the database.

The row is read and written in plain SQL: through the ORM these statements cost more than all the
rest of a move. An announcement carries the same row, so that no listener has to read it.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.db import connection

from games.database import placeholders
from games.engine.events import Event
from games.engine.snapshot import dump_event, dump_state, load_event, load_state
from games.engine.state import State
from games.models import Game

_compact = json.JSONEncoder(separators=(",", ":")).encode


class SeatState(NamedTuple):
    """What the site, as opposed to the rules, knows about a seat. Stored in this order."""

    bot: str = ""  # the level that moves here, be it seated or standing in
    reserve: float = 0
    timeouts: int = 0  # turns running that the clock had to finish
    has_moved: bool = False
    offers_draw: bool = False
    next_offer: int = 0  # the turn from which it may offer a draw again


class Sitting(NamedTuple):
    seat_states: tuple[SeatState, ...]
    gave_up: tuple[int, ...] = ()  # in order; in 2v2 the first of a team is not yet in the record
    moves: int = 0
    moved_at: int = 0  # the version that made the latest move

    def dumps(self) -> str:
        return _compact(dict(zip(("sitters", *self._fields[1:]), self, strict=True)))

    @classmethod
    def loads(cls, text: str) -> "Sitting":
        data = json.loads(text)
        # During an upgrade, a newer process may have appended fields.
        seats = tuple(SeatState(*it[: len(SeatState._fields)]) for it in data["sitters"])
        return cls(seats, tuple(data["gave_up"]), data["moves"], data["moved_at"])


class Step(NamedTuple):
    """One stored move."""

    notation: str
    events: Sequence[Event]
    made_by: str


class Terms(NamedTuple):
    """What was settled before the deal."""

    clock: str
    ladder: str
    lesson: str
    bot_pause: float


@dataclass(frozen=True, eq=False)
class LiveGame:
    id: str
    terms: Terms
    status: str
    version: int
    due_at: float | None
    state: State
    sitting: Sitting

    @property
    def in_play(self) -> bool:
        return self.status == Game.Status.LIVE

    @property
    def mover(self) -> SeatState:
        return self.sitting.seat_states[self.state.seat]

    @cached_property
    def row(self) -> tuple[Any, ...]:
        stored = dumps_state(self.state), self.sitting.dumps()
        row = (self.id, *self.terms, self.status, self.version, self.due_at, *stored)
        _parsed[row] = self
        return row


# While any socket shows a game, its writer and other viewers need not parse the row again.
_parsed: WeakValueDictionary[tuple[Any, ...], LiveGame] = WeakValueDictionary()


def from_row(columns: Sequence[Any]) -> LiveGame:
    row = tuple(columns)
    if live := _parsed.get(row):
        return live
    game_id, *terms, status, version, due_at, snapshot, sitting = row
    state = load_state(json.loads(snapshot))
    live = LiveGame(game_id, Terms(*terms), status, version, due_at, state, Sitting.loads(sitting))
    _parsed[row] = live
    return live


def dumps_state(state: State) -> str:
    return _compact(dump_state(state))


def dumps_events(events: Sequence[Event]) -> str:
    return _compact([dump_event(event) for event in events])


def steps_from(rows: Sequence[Sequence[str]]) -> list[Step]:
    return [Step(move, [*map(load_event, json.loads(events))], by) for move, events, by in rows]


def read(game_id: str, *, lock: bool = False) -> LiveGame:
    # The weaker lock lets other rows refer to the game meanwhile. The stronger deadlocks with chat.
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, clock, ladder, lesson, bot_pause, status, version, due_at, snapshot,"
            f" sitting FROM games_game WHERE id = %s{locking}",
            [game_id],
        )
        row = cursor.fetchone()
    if row is None:
        raise Game.DoesNotExist(game_id)
    return from_row(row)


def versions(game_ids: Collection[str]) -> dict[str, int]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id, version FROM games_game WHERE id IN ({placeholders(game_ids)})",
            list(game_ids),
        )
        return dict(cursor.fetchall())


def read_steps(live: LiveGame, since: int = 0) -> list[Step]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT notation, events, made_by FROM games_move"
            " WHERE game_id = %s AND number >= %s AND number < %s ORDER BY number",
            [live.id, since, live.sitting.moves],
        )
        return steps_from(cursor.fetchall())


def swap(
    before: LiveGame, after: LiveGame, steps: Sequence[tuple[str, str, str]], now: float
) -> bool:
    """Replace `before` with `after` and append its moves, unless somebody else got there first."""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_game SET status = %s, version = %s, due_at = %s, snapshot = %s,"
            " sitting = %s WHERE id = %s AND version = %s",
            [*after.row[-5:], before.id, before.version],
        )
        if cursor.rowcount != 1:
            return False
        for number, step in enumerate(steps, before.sitting.moves):
            cursor.execute(
                "INSERT INTO games_move (game_id, number, notation, events, made_by, made_at)"
                " VALUES (%s, %s, %s, %s, %s, %s)",
                [before.id, number, *step, now],
            )
    return True
