"""The whole truth of a game at one moment, secrets included."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import house_rules
from games.engine.banks import Banks
from games.engine.cards import FULL_DECK, Cards, in_order
from games.engine.shuffle import shuffled

HAND_SIZE = 10
ROUND_LIMIT = 60
STEAL_FROM_HAND = house_rules.STEAL_FROM_HAND
HOUSE_RULES = (STEAL_FROM_HAND,)  # release 1.0's, which programs may play all at once


class Phase(StrEnum):
    DRAW = "draw"
    PLAY = "play"
    LOOK = "look"
    TAKE = "take"
    TRADE = "trade"
    OVER = "over"


class Ending(StrEnum):
    BANKS = "banks"
    LEFT = "left"
    AGREED = "agreed"
    TURN_LIMIT = "turn-limit"


class Setup(NamedTuple):
    """What everybody knows before the deal."""

    players: int
    teams: bool = False
    house_rules: tuple[str, ...] = ()

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def turn_limit(self) -> int:
        return ROUND_LIMIT * self.players

    @property
    def hand_size(self) -> int:
        """How many cards each player is dealt, and may keep."""
        for name in self.house_rules:
            if name in house_rules.HAND_SIZES:
                return house_rules.HAND_SIZES[name]
        return HAND_SIZE

    @property
    def hand_size_in_words(self) -> str:
        return house_rules.SIZE_WORDS[self.hand_size]

    def partner(self, seat: int) -> int | None:
        return (seat + 2) % 4 if self.teams else None

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that win together with this one, itself included."""
        return (seat % 2, seat % 2 + 2) if self.teams else (seat,)


class State(NamedTuple):
    setup: Setup
    seed: str
    hands: tuple[Cards, ...]
    banks: tuple[Banks, ...]
    deck: Cards  # top card first
    discard: Cards  # top card last
    phase: Phase = Phase.DRAW
    seat: int = 0  # whose turn it is, or was when the game ended
    turns: int = 0  # turns finished
    shuffles: int = 0  # the number of the latest shuffle
    victim: int | None = None  # whose hand is open, in the TAKE phase
    by_steal_card: bool = False  # whether a Steal card, not a drop, earned the open steal
    left: tuple[int, ...] = ()  # in order of leaving
    winners: tuple[int, ...] = ()
    ending: Ending | None = None


def deal(setup: Setup, seed: str, deck: Cards | None = None) -> State:
    """The opening position. A given `deck` takes the place of the first shuffle."""
    cards = deck or shuffled(FULL_DECK, seed, 0)
    size = setup.hand_size
    dealt = size * setup.players
    return State(
        setup=setup,
        seed=seed,
        hands=tuple(in_order(cards[at : at + size]) for at in range(0, dealt, size)),
        banks=(Banks(),) * setup.players,
        deck=cards[dealt + 1 :],
        discard=(cards[dealt],),
    )
