"""The 108 cards. A card is a value: twins are equal, so no card can be followed."""

from collections.abc import Iterable
from typing import NamedTuple

NUMBERS = range(1, 13)
SUITS = ("C", "D", "H", "S")


class Card(NamedTuple):
    """Tuples sort in card order: by number, then suit, a declared wild after the real card."""

    number: int
    suit: str = ""
    declared: bool = False

    @property
    def has_face(self) -> bool:
        """Whether it shows a number and a suit, as every card in a bank must."""
        return bool(self.suit)

    def picked_up(self) -> "Card":
        """What it is once off the table: a wild forgets its declaration, a Steal card its use."""
        if self.declared:
            return WILD
        return STEAL if self == PLAYED_STEAL else self

    def __str__(self) -> str:
        if not self.suit:
            return _LETTERS[self.number]
        return f"{'W=' if self.declared else ''}{self.number}{self.suit}"


WILD = Card(13)
STEAL = Card(14)
PLAYED_STEAL = Card(15)
_LETTERS = {WILD.number: "W", STEAL.number: "X", PLAYED_STEAL.number: "X!"}

Cards = tuple[Card, ...]

FACES: Cards = tuple(Card(number, suit) for number in NUMBERS for suit in SUITS)
FULL_DECK: Cards = tuple(sorted(FACES * 2 + (WILD,) * 8 + (STEAL,) * 4))


def wild_as(number: int, suit: str) -> Card:
    return Card(number, suit, declared=True)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))


def without(cards: Cards, *removed: Card) -> Cards:
    """The cards less one copy of each removed card, which must be there."""
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return tuple(rest)
