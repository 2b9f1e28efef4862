"""Who won and who left. The rules know only sides, and only the departures that are moves."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.engine.state import Phase
from games.models import Move
from games.play.live_game import LiveGame, Step


class Departure(NamedTuple):
    """A leaving that is not in the record: a bot took the seat, or the game was called off."""

    seat: int
    after_moves: int
    stand_in: bool


def winners(winning_side: Sequence[int], gave_up: Collection[int]) -> list[int]:
    """Results and pages all ask this. A stand-in's win earns a leaver nothing."""
    return [seat for seat in winning_side if seat not in gave_up]


def departures(game: LiveGame, latest_steps: Sequence[Step]) -> list[Departure]:
    found = []
    for seat in game.sitting.gave_up:
        if seat not in game.state.left:
            held = game.sitting.seat_states[seat]
            after = held.left_after
            if after is None:
                after = _left_by(game, seat, latest_steps)
            found.append(Departure(seat, after, bool(held.bot)))
    return found


def _left_by(game: LiveGame, seat: int, latest_steps: Sequence[Step]) -> int:
    """Release 1.0 does not store the moment. It was before the stand-in moved, and the end."""
    made = game.sitting.moves
    for number, step in enumerate(latest_steps, made - len(latest_steps)):
        if step.made_by == Move.By.BOT and step.events and step.events[0].seat == seat:
            return number
    return made - 1 if game.state.phase is Phase.OVER else made
