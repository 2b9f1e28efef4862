"""What each side's place in the order of play is worth, and how a result refines the estimate."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.ratings.formula import POINTS_PER_LOG_ODDS

# By mode: about a third of what the lead is worth between expert bots, since people are not
# experts, and too large an offset is worse than none.
PRIORS = {"2": (50, 0), "2v2": (25, 0), "3": (60, 0, 0), "4": (55, 0, 0, 0)}
PRIOR_GAMES = 100  # the prior weighs as much as this many games
MEMORY = 5000  # games; older ones fade, so that the estimate follows how people play now
LARGEST = 250  # more than any seat is worth between experts


class Estimate(NamedTuple):
    worth: tuple[float, ...]  # for each side, the leader first, in rating points
    games: int = 0

    @property
    def offsets(self) -> list[int]:
        """What a game is dealt with: whole points above the worst seat."""
        return [min(round(points - min(self.worth)), LARGEST) for points in self.worth]

    def refined(self, ratings: Sequence[float], won: Sequence[bool]) -> "Estimate":
        """One step of a running logistic regression. Both lists go by side; nobody wins a draw.

        A seat gains by as much as its result beat what its players' ratings and its worth foretold.
        """
        sides = len(self.worth)
        strengths = [rating + points for rating, points in zip(ratings, self.worth, strict=True)]
        odds = [math.exp((it - max(strengths)) / POINTS_PER_LOG_ODDS) for it in strengths]
        scores = list(map(float, won)) if any(won) else [1 / sides] * sides
        step = sides * POINTS_PER_LOG_ODDS / (PRIOR_GAMES + min(self.games, MEMORY))
        worth = (
            points + step * (score - chance / sum(odds))
            for points, score, chance in zip(self.worth, scores, odds, strict=True)
        )
        return Estimate(tuple(worth), self.games + 1)


def prior(mode: str) -> Estimate:
    return Estimate(PRIORS[mode])
