"""The court: four busts, 31 wide, from y = -55 down to 10, robed in the current colour."""

from games.art.palette import BRASS, CURRENT, INK, IVORY, RED
from games.art.svg import at, line, part, rounded, shape, use

_SKIN = "#f8e2c2"
_HAIR = "#7a4a22"


def _outlined(*children: str) -> str:
    return rounded(*children, stroke=INK, stroke_width=0.6)


def parts() -> list[str]:
    robe = shape("M-15.5 10V-9C-15.5-17-9-19-4-21H4C9-19 15.5-17 15.5-9V10z", CURRENT)
    trim = shape(
        "M-12.4-16.4-9.4-18.4Q-7-8-8.5 10h-3Q-10-8-12.4-16.4z"
        "M12.4-16.4 9.4-18.4Q7-8 8.5 10h3Q10-8 12.4-16.4z",
        BRASS,
    )
    head = shape("M-6.8-38V-31C-6.8-25.5-3-22.5 0-22.5S6.8-25.5 6.8-31V-38z", _SKIN)
    features = line("M-4.6-34q1.6-1 3 0M4.6-34q-1.6-1-3 0M.3-32 1-28.8H-.4", INK, 0.5)
    eyes = line("M-3-32v.3M3-32v.3", INK, 1.4)
    return [
        part("robe", robe, trim),
        part("head", head, features, eyes, line("M-1.6-26.4q1.6 1.1 3.2 0", RED, 0.9)),
    ]


JACK = _outlined(
    shape(
        "M-7-39C-11-33-8-29-10.5-25-8-22.5-5-24-4-26H4C5-24 8-22.5 10.5-25 8-29 11-33 7-39z", _HAIR
    ),
    use("robe"),
    shape("M-4-24-8-19-3-15.5 0-19.5 3-15.5 8-19 4-24z", IVORY),
    use("head"),
    shape("M1-43C0-50 4-54.5 9.5-55 10.5-49 8-44 1-43z", BRASS),
    shape("M-8-38.5C-16-42-10-48 0-47S13-42 8-38.5z", CURRENT),
    shape("M-8-39.6H8v3.2H-8z", BRASS),
)

QUEEN = _outlined(
    shape("M-7-40C-13-34-9-29-13-23-15-19-10-16-6-18H6C10-16 15-19 13-23 9-29 13-34 7-40z", _HAIR),
    use("robe"),
    shape("M-2.6-24Q-2.6-21-6.5-20 0-11.5 6.5-20 2.6-21 2.6-24z", _SKIN),
    use("head"),
    shape("M0-38.5Q-2-34.5-7.4-33.5V-40H7.4V-33.5Q2-34.5 0-38.5z", _HAIR),
    shape(
        "M-7.6-39-10.5-47Q-6-46-4.4-43.5-3.5-48 0-51 3.5-48 4.4-43.5 6-46 10.5-47"
        "L7.6-39Q0-41.5-7.6-39z",
        BRASS,
    ),
    line("M0-44.5v.1M0-52v.1M-10.8-47.8v.1M10.8-47.8v.1", CURRENT, 2.4),
)

KING = _outlined(
    shape("M-7-39C-11-34-9-30-11.5-25-9-21-5-23-4-25H4C5-23 9-21 11.5-25 9-30 11-34 7-39z", IVORY),
    use("robe", color=RED),
    use("head"),
    shape("M-6.8-30C-8.5-20-4-14 0-10.5 4-14 8.5-20 6.8-30Q5-24.5 0-24.5T-6.8-30z", IVORY),
    shape("M0-28.6Q-3-29.5-5.6-25.5-2-25 0-27.2 2-25 5.6-25.5 3-29.5 0-28.6z", IVORY),
    use("crown", color=INK, stroke="none", transform=at(0, -45, 1.05)),
)

JOKER = _outlined(
    use("robe", color=RED),
    shape("M-5-24-13-16-6.5-16.5-6-9.5-1.5-14.5 0-12.5 1.5-14.5 6-9.5 6.5-16.5 13-16 5-24z", IVORY),
    use("head"),
    use("mask", color=INK, stroke="none", transform=at(0, -32, 0.72)),
    shape("M-4.5-39C-5-46-2-51 3-53 2-48 5-45 4.5-39z", IVORY),
    shape("M-7.4-37Q-8.5-43-13.5-40C-13-49-2-49 0-37z", BRASS),
    shape("M7.4-37Q8.5-43 13.5-40C13-49 2-49 0-37z", RED),
    line("M-13.6-38.4v.1M13.6-38.4v.1M4-53.5v.1", BRASS, 3.2),
)
