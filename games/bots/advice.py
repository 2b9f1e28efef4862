"""A hint for a player: a bot's move, with its reason."""

from typing import NamedTuple

from games.bots.levels import choose
from games.bots.reasons import reason_for
from games.engine.moves import TurnMove
from games.engine.naming import Naming
from games.engine.perspective import Perspective


class Hint(NamedTuple):
    move: TurnMove
    reason: str


def hint(view: Perspective, naming: Naming) -> Hint:
    """The expert's move, so that the review never finds fault with a hint that was followed."""
    move = choose("expert", view)
    return Hint(move, reason_for(view, move).worded(naming))
