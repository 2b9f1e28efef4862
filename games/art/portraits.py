"""The bank's clients: animals dressed for the card room, a machine, and an empty chair's shadow."""

from games.art.coin import coin, dots, eyes, hatching, one, pair, patch, patches, whole
from games.art.palette import ASH, BRASS, INK, IVORY, PALE_BRASS
from games.art.svg import tag

WINE, NAVY, SOOT, MOSS, SCARLET = "#7d2435", "#22375f", "#2c3032", "#28573f", "#c33"
PINK, CREAM, TAN, BROWN = "#eea3a0", "#f3dfb8", "#d69a55", "#85532f"


def _coat(colour: str) -> str:
    shoulders = whole("M0 10Q9 15 17 18Q24 21 25 32L0 32", colour)
    return shoulders + whole("M0 12L8 14L4 31L0 31", IVORY)


def _suit(colour: str, bow: str) -> str:
    knot = dots(0, 21, 3.6) + dots(0, 21, 1.8, bow)
    return _coat(colour) + pair("M0 21L7 17.5L7 24.5Z", bow) + knot


def _pearls(gown: str) -> str:
    string = "M-11 15Q0 29 11 15"
    return whole("M0 10Q9 15 17 18Q24 21 25 32L0 32", gown) + "".join(
        one(string, stroke=colour, stroke_width=width, stroke_dasharray="0 3.35")
        for colour, width in ((INK, 4), (IVORY, 3))
    )


def _nose(y: float, width: float = 3, colour: str = INK) -> str:
    return whole(f"M0 {y}Q{width * 1.7:.1f} {y} 0 {y + width}", colour)


def _smile(y: float, width: float = 4.5) -> str:
    return pair(f"M0 {y}L0 {y + 2}Q{width / 2} {y + 4.5} {width} {y + 2}")


def _monocle(x: float, y: float) -> str:
    ring = tag("circle", cx=x, cy=y, r=4.8, fill="#fff8", stroke=PALE_BRASS, stroke_width=1.4)
    chain = f"M{x + 4} {y + 3}Q{x + 16} {y + 14} {x + 8} 19"
    return ring + one(chain, stroke=PALE_BRASS, stroke_width=0.8)


def _fox() -> str:
    rust = "#e8782c"
    return coin(
        "#1f5f6b",
        _suit(MOSS, BRASS),
        pair("M4 -12Q9 -21 17 -23Q20 -14 15 -5Z", rust),
        patches("M9 -13L15.5 -19Q17 -14 14.5 -9Z", INK),
        whole("M0 -14Q14 -14 16 -4L21 3Q12 12 5 14Q3 16 0 16", IVORY),
        whole("M0 -14Q14 -14 16 -4L21 3Q7 -1 3 11L0 11", rust),
        hatching("M2 -11L1.5 -7M14 5L11 4.5M12 7.5L9 6.5"),
        eyes(7.5, -3.5),
        _nose(10, 3.6),
    )


def _owl() -> str:
    return coin(
        "#1c2550",
        _suit(BROWN, SCARLET),
        whole("M0 -15Q9 -16 18 -21Q19 -15 16 -11C23 2 16 16 0 16", "#a9743f"),
        whole("M0 -5C8 -17 20 -7 16 3Q12 12 0 8", CREAM),
        dots(8, -1.5, 12.5),
        dots(8, -1.5, 10.3, "#f6bd2f"),
        eyes(8, -1.5, 6),
        whole("M0 1L3 4L0 10.5", "#e8782c"),
        hatching("M0 -9L3 -12M11 -14L15 -17M2 12.5Q4 14.5 6 12M8 11.5Q10 13 11.5 10.5"),
    )


def _bear() -> str:
    return coin(
        "#d9a441",
        _suit(NAVY, SCARLET),
        dots(13.5, -14, 13),
        dots(13.5, -14, 10.8, BROWN),
        dots(13.5, -14, 5.5, TAN),
        whole("M0 -17C12 -17 17 -9 18 1Q19 16 0 16", BROWN),
        whole("M0 -1C9 -1 12 13 0 13", CREAM),
        hatching("M16 3L13 2M15.5 6L12.5 4.5M14 9L11.5 7M5 -9Q7.5 -10.5 10 -8.5"),
        eyes(7.5, -4),
        _nose(2, 4),
        _smile(5.5, 4),
    )


def _cat() -> str:
    fur = "#f4eee0"
    return coin(
        "#74357f",
        _pearls("#1f7a78"),
        whole("M0 -13L6 -13Q11 -20 17 -21Q19 -14 17 -6C23 8 12 15 0 15", fur),
        patches("M9.5 -12L15.3 -17.5Q16.5 -13 15 -8Z", PINK),
        pair("M0 -12L0 -7M3.5 -12L3 -8.5", stroke=ASH, stroke_width=1.6),
        pair("M3.5 0Q7 -7 13 -2.5Q10 3 3.5 0Z", "#8fc74a"),
        pair("M8 -3L8 -.4", stroke_width=2.3),
        _nose(3.5, 2.6, PINK),
        _smile(6),
        hatching("M9 5.5L23 3M9 7.5L23 9"),
    )


def _frog() -> str:
    green = "#7cbb45"
    return coin(
        "#8c2b3c",
        _suit(NAVY, BRASS),
        whole("M0 -23L2.3 -17.5L6.5 -21L4.5 -9L0 -9", "#f6bd2f"),
        whole("M0 -10L4 -10C6 -21 21 -18 17 -5C27 6 16 16 0 16", green),
        whole("M0 9Q11 9 17 3Q16 16 0 16", "#e4eaa8"),
        dots(11, -9.5, 9, IVORY),
        eyes(10.6, -9.3, 5.4),
        dots(2.5, 0, 1.5),
        hatching("M15.5 1.8Q18 2 18.5 4.3"),
    )


def _lion() -> str:
    gold = "#f0bd58"
    mane = "M0 -24Q8 -26 11 -20Q20 -20 19 -12Q26 -7 22 -1Q25 7 18 10Q18 18 10 17Q6 23 0 23"
    return coin(
        "#244f86",
        _coat(WINE),
        whole(mane, "#ad5423"),
        hatching("M4 -21L3 -17M15 -6L20 -8M15 1L20 2M13 8L16 12M7 14L8 17M0 17L0 20"),
        dots(11, -12.5, 8.5),
        dots(11, -12.5, 6.3, gold),
        whole("M0 -15C19 -15 14 6 7 12Q4 15 0 15", gold),
        whole("M0 3C10 0 10 13 0 10", IVORY),
        hatching("M3 -7Q3.5 -2 3 2M4 -8.5L9 -8"),
        eyes(6.7, -4, 3.6),
        _nose(2.3, 4),
        one("M0 6V10"),
    )


def _hare() -> str:
    fur = "#dcc3a0"
    return coin(
        "#2f7a55",
        _suit(WINE, PALE_BRASS),
        pair("M2 -5C0 -20 7 -28 12 -26C17 -22 14 -11 9 -3Z", fur),
        patches("M6 -8Q5 -20 11 -23Q13 -16 6 -8Z", PINK),
        whole("M0 -9Q10 -9 12 1C18 11 9 17 0 17", fur),
        whole("M0 10L2.3 10L2.3 14.5L0 14.5", "#fff", stroke_width=0.7),
        whole("M0 6C9 2 10 14 0 10.5", IVORY, stroke_width=0.7),
        eyes(6, 0.5),
        _nose(5, 2.6, PINK),
        hatching("M0 8L0 14M9 7.5L20 5.5M9 9.5L20 11"),
    )


def _penguin() -> str:
    return coin(
        "#86bfd6",
        _suit(SOOT, SCARLET),
        whole("M0 -20C13 -20 18 -9 18 2Q18 16 0 16", SOOT),
        patch("M0 -4C4 -17 15 -10 15 2Q15 15 0 15", IVORY),
        dots(10.5, 4.5, 5, "#f7c9a0"),
        eyes(6.8, -2.5),
        whole("M0 0Q4 0 6 3.5L0 9.5", "#f29a2e"),
        hatching("M0 5L5.5 3.5"),
        hatching("M4 -17Q9 -16 12 -13", ASH),
    )


def _pig() -> str:
    return coin(
        "#6fb9b0",
        _suit(SOOT, BRASS),
        whole("M0 -13C12 -13 18 -5 18 3Q18 16 0 16", "#f5b9b0"),
        pair("M9 -11Q15 -18 22 -13Q22 -6 17 -3Q15 -9 9 -11Z", "#e58c8c"),
        whole("M0 -25L8 -25L7 -13L0 -13", SOOT),
        patch("M0 -17.5L6.9 -17.5L6.7 -14L0 -14", SCARLET),
        one("M-11 -13Q0 -10.5 11 -13", stroke_width=2.6),
        whole("M0 0C10 0 10 10 0 10", "#e58c8c"),
        pair("M2.7 4.2L2.7 5.8", stroke_width=2),
        eyes(8, -3, 3.6),
        hatching("M0 13Q4 13 6.5 11M12 4L14 2.5M12 6.5L15 4.5"),
    )


def _stag() -> str:
    hide = "#c4834a"
    antler = "M5 -9Q7 -16 14 -18L17 -22M8 -14Q5 -19 7 -25M13 -17.5L20 -16"
    return coin(
        "#6b2140",
        _suit(MOSS, PALE_BRASS),
        pair(antler, stroke_width=4.4),
        pair(antler, stroke=CREAM, stroke_width=2.4),
        pair("M9 -6Q15 -13 23 -8Q18 1 10 -1Z", hide),
        patches("M12 -4Q16 -9 20 -7Q17 -3 12 -4Z", CREAM),
        whole("M0 -11C16 -11 12 3 7 10Q6 17 0 17", hide),
        patch("M0 5Q7 5 6 11Q5 16.4 0 16.4", IVORY),
        dots(3, -7, 1.6, IVORY),
        eyes(6.2, -1),
        _nose(8, 4),
        hatching("M0 12L0 14L2.5 14M2 0L2.5 4"),
    )


def _badger() -> str:
    return coin(
        "#c4602f",
        _suit("#5d6668", "#2f7a55"),
        dots(13.5, -12.5, 10.5),
        dots(13.5, -12.5, 8.3, IVORY),
        dots(13.2, -12, 5),
        whole("M0 -17Q16 -17 19 2Q14 11 6 14Q3 17 0 17", IVORY),
        patches("M3.5 -16.7Q10 -16 13.5 -11Q14 0 4 11Q2 -3 3.5 -16.7Z", SOOT),
        dots(7.6, -3, 5, IVORY),
        eyes(7.4, -3, 3.6),
        _nose(9.5, 4.2),
        hatching("M17 2L14 1.5M15 5L12 4M12.5 8L10 6.5"),
    )


def _elephant() -> str:
    grey = "#aeb7bf"
    return coin(
        "#a8323c",
        _coat(NAVY),
        pair("M8 -12C22 -24 30 -6 23 4Q18 15 9 6Z", grey),
        patches("M12 -9C21 -16 25 -5 20 2Q17 8 12 4Z", "#e0b4b4"),
        whole("M0 -17C16 -17 15 3 8 9L0 11", grey),
        pair("M5 7Q6 15 12 16Q9 12 9 6Z", IVORY),
        one("M-4.5 2Q-5 12 -3.5 18Q-1 26 7 23L6 19Q3 20 3 16L4.5 2", grey),
        hatching("M0 5.5L2.3 5M0 9L2.2 8.5M0 12.5L1.8 12M0 -12L4 -11.5"),
        eyes(6.8, -4, 3.6),
    )


def _hound() -> str:
    return coin(
        "#9a8cc4",
        _suit(NAVY, SCARLET),
        whole("M0 -18C16 -18 14 0 12 8Q9 16 0 16", TAN),
        patch("M0 -17.4L2 -17Q1 -3 8 3L0 8", IVORY),
        pair("M8 -16C20 -17 24 2 22 10C19 18 12 13 13 2Q13 -9 8 -16Z", "#5b3620"),
        whole("M0 9L3.2 9Q4 16.5 0 16.5", "#e5737a"),
        whole("M0 0C12 0 12 16 0 10", IVORY),
        eyes(6.3, -5),
        _nose(2, 4.6),
        hatching("M0 6L0 14M4 -9.5L8.5 -9"),
        hatching("M17 -5Q19.5 2 19 9M16 2L16.3 8", TAN),
    )


def _panda() -> str:
    return coin(
        "#8fb84e",
        _pearls(SCARLET),
        dots(13.5, -14, 12.5),
        whole("M0 -17C12 -17 18 -9 19 2Q19 15 0 15", IVORY),
        patches("M4 -5C7 -11 15 -4 14 2C11 8 2 1 4 -5Z", SOOT),
        dots(8, -2.5, 4.6, IVORY),
        eyes(7.8, -2.5, 3.2),
        _nose(4, 3.2),
        _smile(7, 4),
    )


def _bull() -> str:
    hide = "#4b4342"
    return coin(
        "#a9c4b4",
        _coat(WINE),
        pair("M8 -14Q18 -12 15.5 -22C25 -14 20 -6 10 -7Z", IVORY),
        pair("M11 -6Q18 -8 23 -2Q16 3 11 -1Z", hide),
        whole("M0 -16C17 -16 13 -2 11 8L0 12", hide),
        whole("M0 -18Q7 -18 7 -13Q4 -10 2.5 -12L0 -9", BROWN),
        whole("M0 2C16 1 16 17 0 17", "#dba892"),
        dots(6.7, -4, 5.4, IVORY),
        eyes(6.4, -3.8, 3.6),
        dots(5, 8.5, 3),
        *(
            one("M-3.5 13A5 5 0 1 0 3.5 13", stroke=colour, stroke_width=width)
            for colour, width in ((INK, 3.2), ("#f6bd2f", 1.7))
        ),
    )


def _walrus() -> str:
    return coin(
        "#35639c",
        _coat(SOOT),
        whole("M0 -20C13 -20 16 -9 18 2Q22 18 0 18", "#a97c62"),
        pair("M3.5 8Q3 18 6.5 25Q9.5 16 8.5 8Z", IVORY),
        whole("M0 0C12 -4 20 12 9 11Q3 11 0 7", CREAM),
        hatching("M4 4L5 8M7 3L9 8M10 3.5L12 7M0 -16L4 -15.5M0 -13.5L3 -13"),
        _nose(-1, 3.8),
        _monocle(7.5, -7),
        eyes(7.5, -7, 3.6),
    )


def _bot() -> str:
    steel, glow = "#bcc8cc", "#6ff0e0"
    return coin(
        "#2a3a44",
        whole("M0 12L6 12L6 18L19 18L23 32L0 32", "#7d8d94"),
        one("M0 -14V-21", stroke=steel, stroke_width=1.8),
        dots(0, -22, 5.5, "#f65"),
        pair("M15 -6L21 -5L21 4L15 5Z", BRASS),
        whole("M0 -15L12 -15Q16 -15 16 -11L16 10Q16 14 12 14L0 14", steel),
        whole("M0 -9L12 -9L12 1L0 1", INK),
        patches("M3.5 -6.5L9 -6.5L9 -1.5L3.5 -1.5Z", glow),
        whole("M0 5L8 5L8 10L0 10", IVORY),
        pair("M0 5L0 10M4 5L4 10"),
        dots(12.5, 10, 1.6),
        dots(0, 23, 4, glow),
        metal=steel,
    )


def _nobody() -> str:
    bust = "M0 -17C13 -17 13 2 5 8L5 12Q22 15 23 32L0 32"
    return coin("#4a5550", patch(bust, ASH), metal=ASH)


PORTRAITS = {
    "fox": _fox,
    "owl": _owl,
    "bear": _bear,
    "cat": _cat,
    "frog": _frog,
    "lion": _lion,
    "hare": _hare,
    "penguin": _penguin,
    "pig": _pig,
    "stag": _stag,
    "badger": _badger,
    "elephant": _elephant,
    "hound": _hound,
    "panda": _panda,
    "bull": _bull,
    "walrus": _walrus,
    "bot": _bot,
    "nobody": _nobody,
}
