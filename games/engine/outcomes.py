"""What statistics count about a finished game, as answers to a few questions."""

from collections.abc import Iterator

from games.engine import moves
from games.engine.state import Ending, State

ENDING = "ending"
WINNER = "winner"  # the winning side's first seat
TURNS = "turns"
LAST_BANK = "last-bank"


def answers(state: State, last_move: moves.Move) -> Iterator[tuple[str, str]]:
    yield ENDING, str(state.ending)
    if state.winners:
        yield WINNER, str(min(state.winners))
    if state.ending is Ending.BANKS:
        yield TURNS, str(state.turns + 1)
        if isinstance(last_move, moves.Drop | moves.Fortify):
            yield LAST_BANK, last_move.kind.value
