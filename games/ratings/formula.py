"""How a result changes ratings. docs/contributors/ratings.md gives the reasons."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

# Elo's scale: between settled players, 400 points are odds of ten to one.
POINTS_PER_LOG_ODDS = 400 / math.log(10)
LUCK = POINTS_PER_LOG_ODDS / math.sqrt(2)
# Uncertainty added before each game, so that a veteran's rating never freezes.
DRIFT = 5.0
PROVISIONAL_ABOVE = 80.0
DESERTED_SHARE = 0.5

# openskill's default gamma slows the fall of sigma, which leaves ratings noisy in a game of luck.
_MODEL = BradleyTerryFull(beta=LUCK, tau=0.0, gamma=lambda *_: 1.0)
_WON, _DREW, _LOST = (1.0, 2.0), (1.0, 1.0), (2.0, 1.0)


@dataclass(frozen=True, slots=True)
class Skill:
    mu: float
    sigma: float

    @property
    def shown(self) -> int:
        """Sigma plays no part: as it fell, it could lift the rating of a player who had lost."""
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > PROVISIONAL_ABOVE


NEWCOMER = Skill(mu=1500.0, sigma=120.0)


@dataclass(frozen=True, slots=True)
class Standing:
    skill: Skill
    side: int  # partners share one
    place: int  # 1 is best; ties share a place
    left: bool = False
    deserted: bool = False  # by a partner whom they did not choose
    offset: float = 0  # what their side's place in the order of play is worth, in points


def rate(standings: Sequence[Standing]) -> list[Skill]:
    """Each player's skill after the game, in the order given."""
    sides: dict[int, list[Standing]] = {}
    for standing in standings:
        sides.setdefault(standing.side, []).append(standing)
    if len(sides) < 2:
        raise ValueError("A rated game needs at least two sides.")
    places = {
        side: min((player.place for player in players if not player.left), default=math.inf)
        for side, players in sides.items()
    }
    return [_rated(standing, sides, places) for standing in standings]


def _rated(
    player: Standing, sides: Mapping[int, list[Standing]], places: Mapping[int, float]
) -> Skill:
    before = _drifted(player.skill)
    partners = [_drifted(other.skill) for other in sides[player.side] if other is not player]
    afters = [
        _after_meeting(
            [before, *partners],
            [_drifted(rival.skill) for rival in rivals],
            ranks,
            rivals[0].offset - player.offset,
        )
        for side, rivals in sides.items()
        if side != player.side and (ranks := _ranks_against(side, player, places))
    ]
    # One game is not several duels: this share gives it the weight of picking one winner.
    share = 2 / len(sides)
    # fsum gives the same total in any order, so the order cannot matter even in the last digit.
    change = share * math.fsum(after.mu - before.mu for after in afters)
    learned = share * math.fsum(after.sigma**-2 - before.sigma**-2 for after in afters)
    if places[player.side] > min(places.values()):
        change = min(change, 0.0)  # outlasting a leaver softens a loss, but it is still a loss
    if player.deserted and change < 0:
        change *= DESERTED_SHARE
    return Skill(before.mu + change, (before.sigma**-2 + learned) ** -0.5)


def _ranks_against(
    side: int, player: Standing, places: Mapping[int, float]
) -> tuple[float, float] | None:
    own, theirs = places[player.side], places[side]
    if player.left or own > theirs:
        return _LOST
    if own < theirs:
        return _WON
    # Losers did not draw with each other. Rated so, a weak one would gain from a strong one.
    return _DREW if own == min(places.values()) else None


def _after_meeting(
    own: list[Skill], rivals: list[Skill], ranks: tuple[float, float], rivals_edge: float
) -> Skill:
    """The first player's skill, had the game been between these two sides alone."""
    # openskill has no term for a seat, so the rivals borrow its worth as skill. It discounts a gap
    # between uncertain ratings, but a seat is worth as much to a newcomer, so that is undone.
    spread = math.hypot(POINTS_PER_LOG_ODDS, *(skill.sigma for skill in (*own, *rivals)))
    borrowed = rivals_edge * spread / POINTS_PER_LOG_ODDS
    rivals = [Skill(rivals[0].mu + borrowed, rivals[0].sigma), *rivals[1:]]
    teams = [[_MODEL.rating(skill.mu, skill.sigma) for skill in side] for side in (own, rivals)]
    after = _MODEL.rate(teams, ranks=list(ranks))[0][0]
    return Skill(after.mu, after.sigma)


def _drifted(skill: Skill) -> Skill:
    return Skill(skill.mu, math.hypot(skill.sigma, DRIFT))
