"""What one viewer remembers of a game. It is built only from events as that viewer saw them."""

from collections.abc import Sequence

from games.bots.memory import Notebook
from games.engine.cards import Card, Cards, in_order
from games.engine.events import Did, Event
from games.engine.perspective import Perspective
from games.play.live_game import Step
from games.play.screen.scene import Swing, newest_card

_SWINGS = frozenset((Did.DROP, Did.MEND, Did.BREAK))
_TURN_ENDS = frozenset((Did.DISCARD, Did.END))


class Recollection:
    __slots__ = ("_notebook", "_turns", "missed", "moves", "newest", "swings", "viewer")

    def __init__(self, viewer: int | None, players: int) -> None:
        self.viewer = viewer
        self.moves = 0
        self.newest: Card | None = None
        self.missed: list[Event] = []  # what the others have done since the viewer last moved
        self.swings: tuple[Swing, ...] = ()
        self._notebook = Notebook(players)
        self._turns = 0

    def read(self, steps: Sequence[Step], moves: int) -> None:
        """The steps are the latest of `moves`. Those that were read before are passed over."""
        for step in steps[max(0, len(steps) - (moves - self.moves)) :]:
            self.moves += 1
            seen = [event.seen_by(self.viewer) for event in step.events]
            self._notebook.read(seen)
            self.newest = newest_card(seen, self.viewer, self.newest)
            for event in seen:
                self._note(event, seen[0])

    def _note(self, event: Event, cause: Event) -> None:
        if event.did in _SWINGS:
            self.swings += (Swing(self.moves, self._turns, event, cause),)
        elif event.did in _TURN_ENDS:
            self._turns += 1
        if event.seat == self.viewer:
            self.missed.clear()
        elif self.viewer is not None:
            self.missed.append(event)

    def known(self, view: Perspective) -> tuple[Cards, ...]:
        """By seat, the cards that are certainly in that hand."""
        return tuple(map(in_order, self._notebook.held(view.hand_sizes)))
