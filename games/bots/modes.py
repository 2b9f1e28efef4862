"""The four kinds of table, by the names that commands and weight files use."""

from games.engine.perspective import Perspective
from games.engine.state import Setup

MODES = {"duel": Setup(2), "three": Setup(3), "four": Setup(4), "2v2": Setup(4, teams=True)}


def mode_of(view: Perspective) -> str:
    """A table that somebody has left plays on like a smaller one."""
    playing = Setup(view.setup.players - len(view.left), view.setup.teams)
    return next(name for name, setup in MODES.items() if setup == playing)


def side_count(setup: Setup) -> int:
    return 2 if setup.teams else setup.players


def side_of(setup: Setup, seat: int) -> int:
    """A side goes by the number of its first seat."""
    return setup.side(seat)[0]
