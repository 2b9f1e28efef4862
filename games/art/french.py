"""The decks with clubs, diamonds, hearts and spades."""

from dataclasses import dataclass

from games.art import court
from games.art.palette import BLACK, BLUE, BRASS, CURRENT, GREEN, IVORY, RED
from games.art.signs import FRENCH_PIPS, STAR
from games.art.stock import ART_X, INDEX_X, blank, index
from games.art.svg import at, group, part, shape, use
from games.engine.cards import NUMBERS, Card

_LETTERS = {1: "A", 11: "J", 12: "Q"}
_FIGURES = {11: "jack", 12: "queen"}


@dataclass(frozen=True)
class FrenchLook:
    colours: dict[str, str]

    def parts(self) -> list[str]:
        niche = shape(
            "M25 79V20.5a15.5 15.5 0 0 1 31 0V79z", "#f3e6c2", stroke=BRASS, stroke_width=0.7
        )
        parts = [
            *court.parts(),
            part("niche", niche),
            part("jack", group(court.JACK, transform=at(ART_X, 69))),
            part("queen", group(court.QUEEN, transform=at(ART_X, 69))),
            *(part(str(n), index(_LETTERS.get(n, str(n)))) for n in NUMBERS),
        ]
        for suit, colour in self.colours.items():
            pip = f"p{suit}"
            small = use(pip, transform=at(INDEX_X, 44.5, 0.92))
            parts += [
                part(pip, shape(FRENCH_PIPS[suit], CURRENT)),
                part(
                    suit,
                    blank(IVORY),
                    use("seal", color=BRASS),
                    small,
                    use(pip, transform=at(ART_X, 62, 1.62)),
                    color=colour,
                ),
                part(f"f{suit}", blank(IVORY), use("niche"), small, color=colour),
                part(f"b{suit}", use(pip, transform=at(ART_X, 68, 0.62), color=IVORY)),
                part(
                    f"w{suit}",
                    use("gilt"),
                    small,
                    use(pip, transform=at(ART_X + 1, 32, 1.4)),
                    use("wild"),
                    color=colour,
                ),
            ]
        return parts

    def face(self, card: Card) -> str:
        if figure := _FIGURES.get(card.number):
            portrait = use(figure, color=self.colours[card.suit]) + use(f"b{card.suit}")
            return use(f"f{card.suit}") + portrait + self._index(card)
        return use(card.suit) + self._index(card)

    def declared(self, card: Card) -> str:
        return use(f"w{card.suit}") + self._index(card)

    def wild_art(self) -> str:
        return index("K") + group(court.KING, transform=at(ART_X, 62))

    def steal_art(self) -> str:
        return group(STAR, transform=at(INDEX_X + 0.5, 17, 0.95)) + group(
            court.JOKER, transform=at(ART_X - 1, 62)
        )

    def _index(self, card: Card) -> str:
        return use(str(card.number), color=self.colours[card.suit])


CLASSIC = FrenchLook({"C": BLACK, "D": RED, "H": RED, "S": BLACK})
FOUR_COLOUR = FrenchLook({"C": GREEN, "D": BLUE, "H": RED, "S": BLACK})
