"""A game as it stands, as an immutable value, and the row that stores it.

An announcement carries the same row, so that no listener has to read it.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from games import kinds
from games.engine import house_rules
from games.engine.events import Event
from games.engine.snapshot import STATE_KEYS, dump_event, dump_state, load_event, load_state
from games.engine.state import State
from games.kinds import GameKind
from games.lessons.script import Lesson
from games.models import Game
from games.play.sitting import SeatState, Sitting, compact, unknown_part, with_unknown_part


class Step(NamedTuple):
    """One stored move."""

    notation: str
    events: Sequence[Event]
    made_by: str


class Terms(NamedTuple):
    """What was agreed before the deal."""

    kind: GameKind
    clock: str
    ladder: str
    lesson: str
    bot_pause: float

    @property
    def script(self) -> Lesson | None:
        """What the game must follow, move by move."""
        return self.kind.scripts.get(self.lesson)


class Row(NamedTuple):
    """The columns of `Game` that a move needs."""

    id: str
    kind_key: str
    clock: str
    ladder: str
    lesson: str
    bot_pause: float
    status: str
    version: int
    due_at: float | None
    snapshot: str
    sitting: str


@dataclass(frozen=True, eq=False)
class LiveGame:
    id: str
    terms: Terms
    status: str
    version: int
    due_at: float | None
    state: State
    sitting: Sitting
    unknown: str = ""  # what a newer release stored in the snapshot

    @property
    def kind(self) -> GameKind:
        return self.terms.kind

    @property
    def in_play(self) -> bool:
        return self.status == Game.Status.LIVE

    @property
    def mover(self) -> SeatState:
        return self.sitting.seat_states[self.state.seat]

    @cached_property
    def row(self) -> Row:
        kind, *terms = self.terms
        stored = dumps_state(self.state, self.unknown), self.sitting.dumps()
        row = Row._make(
            (self.id, kind.key, *terms, self.status, self.version, self.due_at, *stored)
        )
        _parsed[row] = self
        return row


# While any socket shows a game, its writer and other viewers need not parse the row again.
_parsed: WeakValueDictionary[Row, LiveGame] = WeakValueDictionary()


def from_row(row: Row) -> LiveGame:
    if game := _parsed.get(row):
        return game
    snapshot = json.loads(row.snapshot)
    state = load_state(snapshot)
    is_known = house_rules.are_known(state.setup.house_rules)
    kind = kinds.of(row.kind_key) if is_known else kinds.UNKNOWN
    game = _parsed[row] = LiveGame(
        row.id,
        Terms(kind, row.clock, row.ladder, row.lesson, row.bot_pause),
        row.status,
        row.version,
        row.due_at,
        state,
        Sitting.loads(row.sitting),
        unknown_part(snapshot, STATE_KEYS),
    )
    return game


def from_announcement(columns: Mapping[str, Any]) -> LiveGame:
    return from_row(Row._make(map(columns.__getitem__, Row._fields)))


def dumps_state(state: State, unknown: str = "") -> str:
    return compact(with_unknown_part(dump_state(state), unknown))


def dumps_events(events: Sequence[Event]) -> str:
    return _events_text(tuple(events))


def steps_from(rows: Sequence[Sequence[str]]) -> list[Step]:
    return [Step(move, [*_events_in(events)], by) for move, events, by in rows]


# Most moves are a draw or a discard, which many games have made before.
@lru_cache(maxsize=2048)
def _events_text(events: tuple[Event, ...]) -> str:
    return compact([dump_event(event) for event in events])


@lru_cache(maxsize=2048)
def _events_in(text: str) -> tuple[Event, ...]:
    return tuple(map(load_event, json.loads(text)))
