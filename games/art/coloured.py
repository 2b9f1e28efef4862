"""The decks whose suits are colours. Each colour has a shape, for those who cannot tell them."""

from games.art.lettering import lettered
from games.art.palette import (
    BLACK,
    BLUE,
    BRASS,
    CURRENT,
    GREEN,
    INK,
    IVORY,
    RED,
    WHITE,
    YELLOW,
)
from games.art.signs import DRAW_TWO, REVERSE, SHAPE_PIPS, SKIP
from games.art.stock import ART_X, INDEX_X, blank, index, panel
from games.art.svg import at, disc, group, line, part, pen, rounded, shape, use
from games.engine.cards import NUMBERS, SUITS, Card

_COLOURS = {"C": GREEN, "D": BLUE, "H": RED, "S": YELLOW}
_PRINT = {"C": WHITE, "D": WHITE, "H": WHITE, "S": BLACK}  # what reads on each colour
_ACTIONS = {10: SKIP, 11: REVERSE, 12: DRAW_TWO}


def _suit_parts(suit: str, pip_y: float, pip_scale: float) -> list[str]:
    """A suit's shape, its place under the index, and a wild declared in that suit."""
    colour = _COLOURS[suit]
    tab = shape("M.8 62V5.5A4.7 4.7 0 0 1 5.5.8H24V62z", colour)
    large = use(f"l{suit}", transform=at(ART_X + 1, 32, 1.35))
    return [
        part(f"p{suit}", shape(SHAPE_PIPS[suit], CURRENT)),
        part(
            f"s{suit}", use(f"p{suit}", transform=at(INDEX_X, pip_y, pip_scale), color=_PRINT[suit])
        ),
        part(
            f"l{suit}",
            use(f"p{suit}", stroke=INK, stroke_width=0.4),
            use(
                f"p{suit}",
                stroke=_PRINT[suit],
                stroke_width=0.6,
                transform=at(0, 0.5 if suit in "CS" else 0, 0.66),
            ),
            color=colour,
        ),
        part(f"w{suit}", use("gilt"), tab, use(f"s{suit}"), large, use("wild")),
    ]


def _all_suits() -> str:
    places = ((32, 33), (49, 32.5), (32, 50), (49, 50))
    return "".join(
        use(f"l{suit}", transform=at(x, y, 0.78))
        for suit, (x, y) in zip(SUITS, places, strict=True)
    )


class NumbersLook:
    """Ivory cards with the index on a coloured ribbon."""

    def parts(self) -> list[str]:
        parts = [part(str(number), index(str(number))) for number in NUMBERS]
        for suit, colour in _COLOURS.items():
            ribbon = shape("M.8 68V5.5A4.7 4.7 0 0 1 5.5.8H24V68L12.4 61z", colour)
            large = use(f"l{suit}", transform=at(ART_X + 0.5, 63, 1.5))
            parts += _suit_parts(suit, 45, 0.85)
            parts.append(
                part(suit, blank(IVORY), use("seal", color=BRASS), ribbon, use(f"s{suit}"), large)
            )
        return parts

    def face(self, card: Card) -> str:
        return use(card.suit) + use(str(card.number), color=_PRINT[card.suit])

    def declared(self, card: Card) -> str:
        return use(f"w{card.suit}") + use(str(card.number), color=_PRINT[card.suit])

    def wild_art(self) -> str:
        return (
            line(lettered("W"), CURRENT, 3.6, transform=at(INDEX_X + 1.5, 7.5, 0.9)) + _all_suits()
        )

    def steal_art(self) -> str:
        return group(SKIP, transform=at(INDEX_X + 0.5, 15, 0.95)) + group(
            SKIP, color=BRASS, transform=at(38, 40, 1.7)
        )


class ColoursLook(NumbersLook):
    """Cards of solid colour, with signs for 10, 11 and 12."""

    def parts(self) -> list[str]:
        parts = []
        for number in NUMBERS:
            name, digits = str(number), lettered(str(number))
            if sign := _ACTIONS.get(number):
                # The number leads, as on every other card: a bank shows only this edge, and small.
                small = rounded(sign, transform=at(INDEX_X, 40, 0.62))
                parts.append(part(name, index(name), small))
                large = rounded(sign, transform=at(ART_X - 0.5, 63, 1.05))
            else:
                parts.append(part(name, pen(digits, CURRENT, 3.5, transform=at(13, 9, 1.2))))
                large = use(
                    name, transform=at(30.25, 47.25, 0.75)
                )  # the index again, in the roundel
            parts.append(part(f"f{number}", use(name), large))
        for suit, colour in _COLOURS.items():
            ink = _PRINT[suit]
            roundel = disc(
                ART_X - 0.5,
                63,
                15,
                WHITE if ink == BLACK else INK,
                fill_opacity=0.3,
                stroke=ink,
                stroke_width=0.7,
            )
            lines = use("seal", color=ink, opacity=0.4)
            parts += _suit_parts(suit, 54.5, 0.66)
            parts.append(
                part(suit, blank(IVORY), panel(2, colour), lines, roundel, use(f"s{suit}"))
            )
        return parts

    def face(self, card: Card) -> str:
        return use(card.suit) + use(f"f{card.number}", color=_PRINT[card.suit])

    def steal_art(self) -> str:
        ring = disc(38, 40, 16, "none", stroke=BRASS, stroke_width=1)
        return index("0") + ring + line(lettered("0"), BRASS, 3.8, transform=at(38, 30))


NUMBERS_LOOK = NumbersLook()
COLOURS_LOOK = ColoursLook()
