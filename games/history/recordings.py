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
from games.play.screen.scene import Person, Scene, people_of


@dataclass(frozen=True)
class Recording:
    record: Record
    people: tuple[Person, ...]
    status: str = Game.Status.LIVE  # after the last move; a file may stop in the middle of a game
    made_by: tuple[str, ...] = ()  # for each move; a file does not say

    @classmethod
    def of(cls, game: Game) -> Self:
        made_by = tuple(game.moves.values_list("made_by", flat=True))
        return cls(game.record(), people_of(game.id), game.status, made_by)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The position after each number of moves, from none to all, with what led to it."""
        return list(self.record.steps())

    def last_scene(self, deck: Deck) -> Scene:
        return Scene("", perspective(self.outcomes[-1][0], None), self.people, deck, self.status)

    def seat_of(self, user: User | None) -> int | None:
        ids = [person.user_id for person in self.people]
        return ids.index(user.pk) if user and user.pk in ids else None

    def as_json(self) -> dict[str, Any]:
        return {"names": [person.name for person in self.people]} | self.record.as_json()
