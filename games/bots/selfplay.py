"""Whole games between bots, played on the real engine."""

from collections.abc import Callable, Sequence
from functools import partial

from games.bots.levels import choose
from games.engine.cards import Cards
from games.engine.events import Event
from games.engine.moves import Move, TurnMove
from games.engine.perspective import Perspective, perspective
from games.engine.records import Record
from games.engine.rules import apply
from games.engine.state import Phase, Setup, deal

Player = Callable[[Perspective], TurnMove]


class Game:
    """A game under way. Each seat's history is kept as it goes, to spare filtering it anew."""

    def __init__(self, setup: Setup, seed: str, deck: Cards | None = None) -> None:
        self.state = deal(setup, seed, deck)
        self._deck = deck
        self.moves: list[Move] = []
        self._histories: list[list[Event]] = [[] for _ in setup.seats]

    @property
    def over(self) -> bool:
        return self.state.phase is Phase.OVER

    @property
    def record(self) -> Record:
        return Record(self.state.setup, self.state.seed, tuple(map(str, self.moves)), self._deck)

    def view(self, seat: int | None = None) -> Perspective:
        """What a seat knows: by default, the seat to act."""
        seat = self.state.seat if seat is None else seat
        return perspective(self.state, seat)._replace(history=tuple(self._histories[seat]))

    def play(self, move: Move) -> None:
        self.state, events = apply(self.state, move)
        self.moves.append(move)
        for seat, history in enumerate(self._histories):
            history += [event.seen_by(seat) for event in events]


def play_out(setup: Setup, seed: str, players: Sequence[Player]) -> Game:
    if len(players) != setup.players:
        raise ValueError(f"The table has {setup.players} seats, not {len(players)}.")
    game = Game(setup, seed)
    while not game.over:
        game.play(players[game.state.seat](game.view()))
    return game


def play_game(setup: Setup, seed: str, levels: Sequence[str]) -> Record:
    """A finished game, with one level for each seat."""
    return play_out(setup, seed, [partial(choose, level) for level in levels]).record
