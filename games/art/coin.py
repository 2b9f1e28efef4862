"""The coin that a face is struck on, and the strokes that the portraits are drawn with.

The origin is the coin's centre, and its radius is 32. An outline uses absolute M, L, Q, C and Z.
"""

import re
from itertools import pairwise

from games.art.palette import BRASS, INK, IVORY
from games.art.svg import XMLNS, Value, group, num, rounded, tag

_Step = tuple[str, list[tuple[float, float]]]


def coin(field: str, *portrait: str, metal: str = BRASS) -> str:
    # A dashed stroke as wide as its circle is a ring of rays, and a narrow one is a milled edge.
    rays = tag("circle", r=16, stroke=IVORY, stroke_width=32, stroke_dasharray=".5 1.594")
    picture = group(
        tag("circle", r=31, fill=field),
        group(rays, fill="none", opacity=0.17),
        rounded(*portrait, stroke=INK, stroke_width=1.1),
        clip_path="url(#c)",
    )
    rim = group(
        tag("circle", r=30.3, stroke=metal, stroke_width=3.4),
        tag("circle", r=30.4, stroke="#0006", stroke_width=1.5, stroke_dasharray=".8 1.853"),
        tag("circle", r=28.5, stroke=INK, stroke_width=0.6),
        fill="none",
    )
    clip = tag("clipPath", tag("circle", r=30), id="c")
    return tag("svg", clip, picture, rim, xmlns=XMLNS, viewBox="-32 -32 64 64") + "\n"


def one(outline: str, fill: str = "none", **attributes: Value) -> str:
    return tag("path", d=outline.replace(" -", "-"), fill=fill, **attributes)


def pair(right: str, fill: str = "none", **attributes: Value) -> str:
    """A feature and its mirror image."""
    left = [(command, [(-x, y) for x, y in points]) for command, points in _steps(right)]
    return one(right + _written(left), fill, **attributes)


def whole(right_half: str, fill: str, **attributes: Value) -> str:
    """A symmetrical shape, from the half that starts and ends on the centre line."""
    steps = _steps(right_half)
    back = [
        (command, [(-x, y) for x, y in reversed([before[-1], *points[:-1]])])
        for (_, before), (command, points) in pairwise(steps)
    ]
    return one(f"{right_half}{_written(back[::-1])}Z", fill, **attributes)


def patch(right_half: str, fill: str) -> str:
    return whole(right_half, fill, stroke="none")


def patches(right: str, fill: str) -> str:
    return pair(right, fill, stroke="none")


def hatching(right: str, colour: str = INK) -> str:
    """The engraver's fine lines, on both sides."""
    return pair(right, stroke_width=0.55, **({} if colour == INK else {"stroke": colour}))


def dots(x: float, y: float, width: float, colour: str = INK) -> str:
    course = "".join(f"M{num(side)} {num(y)}h0" for side in sorted({x, -x}))
    return tag("path", d=course, stroke=colour, stroke_width=width)


def eyes(x: float, y: float, width: float = 4) -> str:
    glints = "".join(f"M{num(side + width / 7)} {num(y - width / 6)}h0" for side in (x, -x))
    return dots(x, y, width) + tag("path", d=glints, stroke="#fff", stroke_width=width * 0.3)


def _steps(outline: str) -> list[_Step]:
    steps = []
    for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", outline):
        numbers = [float(number) for number in text.split()]
        steps.append((command, list(zip(numbers[::2], numbers[1::2], strict=True))))
    return steps


def _written(steps: list[_Step]) -> str:
    return "".join(
        command + " ".join(num(value) for point in points for value in point)
        for command, points in steps
    )
