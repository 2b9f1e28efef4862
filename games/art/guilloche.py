"""Banknote line work: waves laid over each other, each a little out of step."""

from math import cos, pi, sin

from games.art.svg import num, part, tag, use


def _polar(radius: float, angle: float) -> str:
    return f"{num(round(radius * sin(angle), 1))} {num(round(-radius * cos(angle), 1))}"


def _wavy_ring(inner: float, outer: float, lobes: int) -> str:
    """A closed curve that swings smoothly between two radii."""
    step = pi / lobes
    lead = step * 0.4  # a handle this long makes each swing close to a sine wave

    def arrive(turn: int) -> str:
        radius = inner if turn % 2 else outer
        return f"{_polar(radius / cos(lead), turn * step - lead)} {_polar(radius, turn * step)}"

    rest = " ".join(arrive(turn) for turn in range(2, 2 * lobes + 1))
    course = f"M{_polar(outer, 0)}C{_polar(outer / cos(lead), lead)} {arrive(1)}S{rest}"
    return course.replace(" -", "-")


def braid(name: str, inner: float, outer: float, lobes: int, strands: int) -> str:
    """A woven ring around the origin. It takes its stroke from its parent."""
    turn = 360 / lobes / strands
    return part(name, tag("path", d=_wavy_ring(inner, outer, lobes))) + "".join(
        use(name, transform=f"rotate({num(turn * strand)})") for strand in range(1, strands)
    )


def lattice(name: str, columns: int, rows: int, pitch: float) -> str:
    """Interlocking upright waves, running right and down from the origin."""
    pair = "".join(
        f"M0 0q{num(swing)} {num(pitch / 2)} 0 {num(pitch)}t"
        + " ".join([f"0 {num(pitch)}"] * (rows - 1))
        for swing in (pitch, -pitch)
    )
    return part(name, tag("path", d=pair)) + "".join(
        use(name, x=column * pitch / 2) for column in range(1, columns)
    )
