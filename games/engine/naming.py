"""What cards are called. Each physical deck names the same 108 cards in its own way."""

from dataclasses import dataclass

from games.engine.cards import NUMBERS, SUITS, WILD, Card


@dataclass(frozen=True, eq=False)
class Naming:
    numbers: tuple[str, ...] = tuple(str(number) for number in NUMBERS)
    suits: tuple[str, ...] = ("clubs", "diamonds", "hearts", "spades")
    face: str = "{number} of {suit}"

    def number(self, number: int) -> str:
        return self.numbers[number - 1]

    def a_number(self, number: int) -> str:
        name = self.number(number)
        return f"an {name}" if name in ("8", "11", "Ace") else f"a {name}"

    def suit(self, suit: str) -> str:
        return self.suits[SUITS.index(suit)]

    def card(self, card: Card) -> str:
        if not card.has_face:
            return "wild" if card == WILD else "Steal card"
        face = self.face.format(number=self.number(card.number), suit=self.suit(card.suit))
        return f"wild as {face}" if card.declared else face

    def a_card(self, card: Card) -> str:
        natural = card.has_face and not card.declared
        return f"{'the' if natural else 'a'} {self.card(card)}"


PLAIN = Naming()


def listed(words: list[str], conjunction: str = "and") -> str:
    """`["a", "b", "c"]` reads "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
