"""Time controls. A turn's one deadline includes the reserve, which is spent last."""

from typing import NamedTuple

from games.models import Clock

IDLE_LIMIT = 7 * 24 * 3600.0
TIMEOUTS_TO_LEAVE = 3


class TimeControl(NamedTuple):
    turn: float
    bonus: float  # for each steal or swap
    reserve: float  # for the whole game

    def __str__(self) -> str:
        return f"{self.turn:.0f} s a turn, {self.reserve:.0f} s reserve"


TIME_CONTROLS: dict[str, TimeControl] = {
    Clock.FAST: TimeControl(15, 10, 30),
    Clock.STANDARD: TimeControl(30, 15, 90),
    Clock.RELAXED: TimeControl(60, 30, 300),
}
BOT_PAUSES = {"slow": 1.8, "normal": 1.0, "fast": 0.35}
