"""A game that can be replayed, be it one of the site's or one from a file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from accounts.models import User
from games.decks import Deck
from games.engine.perspective import perspective
from games.engine.records import Record
from games.engine.turns import Outcome
from games.models import Game
from games.play import results, store
from games.play.results import Departure
from games.play.screen.scene import Person, Scene, people_of

CUT_SHORT = (Game.Status.ABORTED, Game.Status.CLOSED)


@dataclass(frozen=True)
class Recording:
    record: Record
    people: tuple[Person, ...]
    status: str = Game.Status.LIVE  # after the last move; a file may stop in the middle of a game
    made_by: tuple[str, ...] = ()  # for each move; a file does not say
    departures: tuple[Departure, ...] = ()

    @classmethod
    def of(cls, game: Game) -> Self:
        stored = store.read(game.id)
        steps = store.read_steps(stored)
        record = game.record_with(step.notation for step in steps)
        made_by = tuple(step.made_by for step in steps)
        departures = tuple(results.departures(stored, steps))
        return cls(record, people_of(game.id), game.status, made_by, departures)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The position after each number of moves, from none to all, with what led to it."""
        return list(self.record.steps())

    def last_scene(self, deck: Deck) -> Scene:
        view = perspective(self.outcomes[-1][0], None)
        return Scene("", view, self.people, deck, self.status, departures=self.departures)

    def seat_of(self, user: User | None) -> int | None:
        ids = [person.user_id for person in self.people]
        return ids.index(user.pk) if user and user.pk in ids else None

    def as_json(self) -> dict[str, Any]:
        """The record, after what its moves cannot tell. Readers of the format skip those keys."""
        beside: dict[str, Any] = {"names": [person.name for person in self.people]}
        if self.status in CUT_SHORT:
            beside["status"] = self.status
        if self.departures:
            beside["departures"] = [it._asdict() for it in self.departures]
        return beside | self.record.as_json()
