"""How long a bot waits before it moves, so that a person can follow the move before."""

from games.engine.events import Did

# Seconds to take in each move, at the normal pace. What changes a bank gets the longest.
_TO_TAKE_IN = {
    Did.DRAW_DECK: 0.35,
    Did.DRAW_DISCARD: 0.4,
    Did.DROP: 0.5,
    Did.FORTIFY: 0.25,
    Did.LOOK: 0.3,
    Did.TAKE_BANK: 0.55,
    Did.TAKE_HAND: 0.55,
    Did.TAKE_NOTHING: 0.2,
    Did.END: 0.2,
}
_USUALLY = 0.4
_LEISURE = {1: 2.0, 2: 1.3}  # by how many bots there are to watch
# A busy round speeds up as it nears its allowance, so that it does not run far past.
_ALLOWANCE, _SHARE_OF_THE_REST, _SHORTEST = 2.7, 0.35, 0.11


def pause(after: Did | None, bots: int, watched: float, pace: float) -> float:
    """`pace` is 1 for normal, and `watched` is the sum of this round's earlier pauses."""
    wanted = (_TO_TAKE_IN.get(after, _USUALLY) if after else _USUALLY) * _LEISURE.get(bots, 1)
    left = (_ALLOWANCE * pace - watched) * _SHARE_OF_THE_REST
    return round(max(_SHORTEST * pace, min(wanted * pace, left)), 3)
