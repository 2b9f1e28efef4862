"""The pause from the queue that repeated leaving or dodging earns."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.models import Strike
from games.social.strikes import MINUTES, REMEMBERED_FOR


class Pause(NamedTuple):
    reason: str
    began: datetime
    until: datetime

    @property
    def counts_until(self) -> datetime:
        """Until then, its strike makes the next pause longer."""
        return self.began + REMEMBERED_FOR


def latest(user_id: int) -> Pause | None:
    """What the user's last strike earned, be it over, or no more than a warning."""
    since = timezone.now() - 2 * REMEMBERED_FOR
    strikes = Strike.objects.filter(user=user_id, at__gt=since).order_by("-at")[: len(MINUTES)]
    if not strikes:
        return None
    last = strikes[0]
    # Counted back from the last one, so that an end once shown never moves.
    count = sum(last.at - strike.at < REMEMBERED_FOR for strike in strikes)
    return Pause(
        last.get_reason_display(), last.at, last.at + timedelta(minutes=MINUTES[count - 1])
    )


def current(user_id: int) -> Pause | None:
    pause = latest(user_id)
    return pause if pause and pause.until > timezone.now() else None
