"""Who takes a match: the most wins, and then the fewest turns spent on them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.bots.modes import side_count, side_of
from games.engine.events import Did
from games.engine.state import Ending, State
from games.models import Move
from games.play.live_game import Step

_NOT_PLAY = (Did.LEAVE, Did.RESHUFFLE)


class Win(NamedTuple):
    side: int | None  # by its first seat in the match's first game; None in a draw
    turns: int


class Total(NamedTuple):
    wins: int
    turns: int


def place_at(seat: int, number: int, players: int) -> int:
    """Who sits there in the game with this number. Each game is led by the next place."""
    return (seat + number) % players


def win_in(number: int, end: State, steps: Sequence[Step]) -> Win:
    if not end.winners:
        return Win(None, 0)
    side = (side_of(end.setup, end.winners[0]) + number) % side_count(end.setup)
    counted = steps if end.ending is Ending.BANKS else _while_contested(end.winners, steps)
    return Win(side, _turns_finished(end.winners, counted) + 1)


def _while_contested(winners: Collection[int], steps: Sequence[Step]) -> Sequence[Step]:
    """Up to the losers' last move of their own.

    The win then counts as made on the next turn. Playing on could not have been quicker, so giving
    up never helps the loser, and turns that pass while their clock runs out are not counted.
    """
    own_moves = [
        count
        for count, step in enumerate(steps, 1)
        if step.made_by != Move.By.CLOCK
        and any(it.seat not in winners and it.did not in _NOT_PLAY for it in step.events)
    ]
    return steps[: max(own_moves, default=0)]


def _turns_finished(seats: Collection[int], steps: Sequence[Step]) -> int:
    events = (event for step in steps for event in step.events)
    return sum(it.seat in seats and it.did in (Did.DISCARD, Did.END) for it in events)


def total(side: int, wins: Sequence[Win]) -> Total:
    turns = [win.turns for win in wins if win.side == side]
    return Total(len(turns), sum(turns))


def leaders(sides: Collection[int], wins: Sequence[Win]) -> list[int]:
    """Those of these sides that are ahead. At the end, several of them make a draw."""
    totals = {side: total(side, wins) for side in sides}
    best = max(totals.values(), key=lambda it: (it.wins, -it.turns), default=None)
    return [side for side in sides if totals[side] == best]
