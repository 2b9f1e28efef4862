"""What all decks share: the card itself, its back, and the bands that mark wilds and steals.

A card is 60 by 84. In a bank only its left 24 units show, so whatever identifies it goes there.
"""

from games.art.brand import facade
from games.art.guilloche import braid, lattice
from games.art.lettering import lettered
from games.art.palette import ASH, BRASS, CURRENT, DEEP_FELT, FELT, INK, IVORY, PALE_BRASS, PLUM
from games.art.signs import CROWN, MASK
from games.art.svg import at, disc, group, line, part, pen, rounded, shape, tag, use

INDEX_X = 12.5  # the middle of the strip that always shows
ART_X = 40.5  # the middle of the rest


def panel(inset: float, fill: str, **attributes: str | float) -> str:
    """A rounded rectangle that follows the card's edge."""
    size = {"width": 60 - 2 * inset, "height": 84 - 2 * inset, "rx": max(5.5 - inset, 1.5)}
    return tag("rect", x=inset, y=inset, **size, fill=fill, **attributes)


def blank(fill: str) -> str:
    return use("card", fill=fill)


def index(text: str) -> str:
    return pen(lettered(text), CURRENT, 3.4, transform=at(INDEX_X, 7.5, 1.06))


def _band(sign: str, word: str, scale: float, colour: str) -> str:
    return rounded(
        shape(
            "M.4 62H59.6V78.5a5.1 5.1 0 0 1-5.1 5.1H5.5A5.1 5.1 0 0 1 .4 78.5z",
            INK,
            stroke=colour,
            stroke_width=0.8,
        ),
        use(sign, transform=at(INDEX_X, 73, 0.82)),
        line(lettered(word), CURRENT, 4, transform=at(ART_X, 73 - 10 * scale, scale)),
        color=colour,
    )


def parts() -> list[str]:
    return [
        part(
            "card",
            tag("rect", x=0.4, y=0.4, width=59.2, height=83.2, rx=5.1),
            stroke="#6b6652",
            stroke_width=0.8,
        ),
        part("ring", braid("braid", 12, 21.5, 8, 5), fill="none"),
        part(
            "seal",
            use("ring"),
            use("ring", transform="scale(.56)"),
            use("ring", transform="scale(.3)"),
            stroke=CURRENT,
            stroke_width=0.5,
            transform=at(ART_X + 1, 20, 0.6),
        ),
        part("crown", CROWN),
        part("mask", MASK),
        part("gilt", blank(PALE_BRASS)),
        part("wild", _band("crown", "WILD", 0.5, PALE_BRASS)),
    ]


def wild(art: str) -> str:
    return use("gilt") + rounded(art, color=INK) + use("wild")


def steal(art: str) -> str:
    return (
        blank(PLUM)
        + rounded(art, color=IVORY)
        + _band("mask", "STEAL", 0.36, IVORY)
        + panel(0.6, "none", stroke=IVORY, stroke_width=1.2)
    )


def played_steal(art: str) -> str:
    """Drained of colour and struck through, like a cancelled cheque."""
    return (
        blank(ASH)
        + rounded(art, color=IVORY, opacity=0.35)
        + line("M10 9 50 53M50 9 10 53", INK, 3.4, opacity=0.75)
        + _band("mask", "PLAYED", 0.31, "#c4c6c0")
    )


def back() -> str:
    """The ivory border keeps a green card distinct from the felt under it."""
    field = group(lattice("wave", 15, 12, 6), transform=at(9, 6), stroke_width=0.3)
    medallion = group(
        disc(0, 0, 22.5, DEEP_FELT, stroke_width=0.6),
        use("ring"),
        disc(0, 0, 11.6, DEEP_FELT, stroke_width=0.7),
        group(facade(BRASS, IVORY), stroke="none", transform=at(-9.6, -10.4, 0.3)),
        transform=at(30, 42),
        stroke_width=0.42,
    )
    frame = panel(5, "none", stroke_width=0.7)
    return (
        blank(IVORY) + panel(2.6, FELT) + group(frame, field, medallion, fill="none", stroke=BRASS)
    )
