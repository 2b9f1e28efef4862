"""The emblem, a bank whose three columns are cards, and the ornament behind pages."""

from games.art.guilloche import braid
from games.art.palette import BRASS, FELT, INK, IVORY, RED
from games.art.signs import FRENCH_PIPS
from games.art.svg import XMLNS, at, group, shape, tag


def facade(roof: str, cards: str) -> str:
    """The emblem's outline on a 64-unit square."""
    columns = "".join(f"M{x} 28h8q2 0 2 2v16q0 2-2 2h-8q-2 0-2-2V30q0-2 2-2z" for x in (12, 28, 44))
    pediment = "M32 7 56 21v3H8v-3zm0 6-3.4 4 3.4 4 3.4-4zM8 52h48v4H8z"
    return shape(pediment, roof, fill_rule="evenodd") + shape(columns, cards)


def mark() -> str:
    pips = (
        shape(FRENCH_PIPS[suit], colour, transform=at(x, 38, 0.44))
        for x, suit, colour in ((16, "C", INK), (32, "H", RED), (48, "S", INK))
    )
    tile = tag("rect", width=64, height=64, rx=13, fill=FELT)
    return tag("svg", tile, facade(BRASS, IVORY), *pips, xmlns=XMLNS, viewBox="0 0 64 64") + "\n"


def rosette() -> str:
    rings = group(
        braid("a", 160, 198, 18, 6),
        braid("b", 84, 164, 10, 12),
        braid("c", 24, 88, 5, 12),
        fill="none",
        stroke=BRASS,
        stroke_width=0.45,
    )
    return tag("svg", rings, xmlns=XMLNS, viewBox="-200 -200 400 400") + "\n"
