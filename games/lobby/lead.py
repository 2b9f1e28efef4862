"""Who goes first in a ranked game: whoever is owed it. Chance only breaks ties."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

ONE_LEAD = 12  # so that two, three or four sides can each be owed a whole share of it


class Claim(NamedTuple):
    owed: int = 0
    aborted: bool = False  # they go last until they play a game, so an abort is never a new draw

    def after_playing(self, *, led: bool, sides: int) -> "Claim":
        return Claim(self.owed + ONE_LEAD // sides - ONE_LEAD * led)


def seat_order(
    sides: Sequence[Sequence[int]], claims: Mapping[int, Claim], chance: Random
) -> list[int]:
    """The users of these sides, with the strongest claim first. Partners sit opposite."""

    def weakness(users: Sequence[int]) -> tuple[bool, int, float]:
        theirs = [claims.get(user, Claim()) for user in users]
        return any(it.aborted for it in theirs), -sum(it.owed for it in theirs), chance.random()

    ordered = [
        sorted(side, key=lambda user: weakness([user])) for side in sorted(sides, key=weakness)
    ]
    return [user for across in zip(*ordered, strict=True) for user in across]
