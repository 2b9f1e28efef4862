"""A single-stroke alphabet, so that cards look the same whatever fonts a device has."""

from games.art.svg import num

# Each glyph is its width and a relative path from its top left corner. All are 20 high.
_GLYPHS: dict[str, tuple[float, str]] = {
    "0": (12, "m6 0c-4.3 0-6 4-6 10s1.7 10 6 10 6-4 6-10-1.7-10-6-10z"),
    "1": (10, "m0 4 5.4-4v20m-5.2 0h9.8"),
    "2": (12, "m.4 5c0-6.8 11.2-6.8 11.2.3 0 4.7-6.6 8-11.2 14.7h11.6"),
    "3": (
        12,
        "m.6 3.6c1.5-5.2 10.4-4.8 10.4 1.3 0 3-2.4 4.6-5.8 4.6 "
        "4 0 6.6 1.8 6.6 5.2 0 6.5-10.3 7-11.6 1.5",
    ),
    "4": (13, "m9.8 20v-20l-9.8 14.4h13"),
    "5": (12, "m11 0h-9l-1 9.4c4-3.4 10.8-2.2 10.8 4.1 0 7.5-9.8 8.2-11.5 3.2"),
    "6": (12, "m10.4 1.2c-6-3.4-10.4.8-10.4 9.8v3a6 6 0 0 0 12 0 6 6 0 0 0-12 0"),
    "7": (12, "m0 0h12c-4 6-7 12-7.5 20"),
    "8": (
        12,
        "m6 9.3a5.2 4.65 0 0 1 0-9.3 5.2 4.65 0 0 1 0 9.3 6 5.35 0 0 0 0 10.7 6 5.35 0 0 0 0-10.7",
    ),
    "9": (12, "m1.6 18.8c6 3.4 10.4-.8 10.4-9.8v-3a6 6 0 0 0-12 0 6 6 0 0 0 12 0"),
    "A": (14, "m0 20 7-20 7 20m-11.8-5.6h9.6"),
    "D": (12, "m0 0h3c12 0 12 20 0 20h-3z"),
    "E": (10, "m10 0h-10v20h10m-10-10.3h8.5"),
    "I": (0, "m0 0v20"),
    "J": (11, "m5 0h6v14.5c0 7.3-11 7.3-11 .5"),
    "K": (12, "m0 0v20m11.5-20-11.5 12.5m4.3-4.3 7.7 11.8"),
    "L": (9, "m0 0v20h9"),
    "P": (11, "m0 20v-20h5c8 0 8 11.5 0 11.5h-5"),
    "Q": (14, "m6.7 0c-9 0-9 20 0 20s9-20 0-20zm.6 14 6.5 7.6"),
    "S": (11, "m10.6 3c-2-4.8-10.2-3.8-10.2 1.8 0 6.4 10.6 3.4 10.6 10.2 0 6-9.2 6.6-11 1.6"),
    "T": (12, "m0 0h12m-6 0v20"),
    "W": (19, "m0 0 4.5 20 5-17 5 17 4.5-20"),
    "Y": (12, "m0 0 6 11 6-11m-6 11v9"),
}

# Two digits must fit where one does, so they are drawn narrow rather than squeezed thin.
_PAIRS = {
    "10": "M-7.8 2-5.7 0v20M3.5 0C.7 0-.3 3-.3 10S.7 20 3.5 20 7.3 17 7.3 10 6.3 0 3.5 0z",
    "11": "M-6.8 3-3.6 0v20M1.8 3 5 0v20",
    "12": "M-7.8 2-5.7 0v20M-.4 4.2C-.4-1.4 7.1-1.6 7.1 4.6 7.1 9.5 2.3 13-.3 20H7.3",
}


def lettered(text: str, gap: float = 6.5) -> str:
    """The course of a pen writing the text, centred on x = 0, from y = 0 down to 20."""
    if text in _PAIRS:
        return _PAIRS[text]
    glyphs = [_GLYPHS[character] for character in text]
    x = -(sum(width + gap for width, _ in glyphs) - gap) / 2
    course = ""
    for width, strokes in glyphs:
        course += f"M{num(x)} 0{strokes}"
        x += width + gap
    return course
