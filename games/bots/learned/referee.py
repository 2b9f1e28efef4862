"""Each side's chance to win, with every hand on view. Only finished games are judged so."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.learned import sketch
from games.bots.learned.features import describe
from games.bots.learned.network import shipped
from games.bots.learned.search import STAGES
from games.bots.memory import Memory
from games.bots.modes import mode_of, side_count, side_of
from games.engine.perspective import perspective
from games.engine.state import Phase, State

Chances = tuple[float, ...]  # by side, adding up to 1

_WIN_IN_HAND = 0.99  # people do overlook one now and then


class OpenTable(NamedTuple):
    position: sketch.Sketch
    mode: str
    sides: list[int]  # in the order of the network's outputs, the mover's first


def open_table(state: State) -> OpenTable:
    view = perspective(state, state.seat)
    memory = Memory([list(hand) for hand in state.hands], [set() for _ in state.hands])
    position = sketch.sketch_of(view, memory, STAGES[state.phase])
    seats = sketch.seats_from(view)
    if state.victim is not None:
        position[sketch.block(seats.index(state.victim)) + sketch.VICTIM] = 1
    sides = dict.fromkeys(side_of(state.setup, seat) for seat in seats)
    return OpenTable(position, mode_of(view), list(sides))


def result(state: State) -> Chances:
    """All to the winning side; without one, equal shares to those who stayed."""
    setup = state.setup
    seats = state.winners or [seat for seat in setup.seats if seat not in state.left]
    sharing = {side_of(setup, seat) for seat in seats}
    return tuple((side in sharing) / len(sharing) for side in range(side_count(setup)))


def chances(states: Sequence[State]) -> list[Chances]:
    """For positions of one game."""
    found = [result(state) for state in states]
    tables = {at: open_table(s) for at, s in enumerate(states) if s.phase is not Phase.OVER}
    for mode in {table.mode for table in tables.values()}:
        alike = {at: table for at, table in tables.items() if table.mode == mode}
        inputs, won = describe([table.position for table in alike.values()], states[0].setup.teams)
        estimates = shipped("referee", mode).chances(inputs)
        estimates[won] = (1 - _WIN_IN_HAND) / (estimates.shape[1] - 1)
        estimates[won, 0] = _WIN_IN_HAND
        for (at, table), estimate in zip(alike.items(), estimates.tolist(), strict=True):
            by_side = dict(zip(table.sides, estimate, strict=True))
            found[at] = tuple(by_side.get(side, 0.0) for side in range(len(found[at])))
    return found
