"""Strikes for spoiling a ranked game. This is the only way to give one, so none goes untold."""

from datetime import timedelta

from django.utils import timezone

from games.models import Strike
from games.notify import notices

REMEMBERED_FOR = timedelta(days=1)
MINUTES = (0, 2, 5, 15, 30, 60)  # of pause, for the first strike in a day, the second, and so on


def give(user_id: int, reason: str) -> None:
    minutes = next_pause(user_id)
    strike = Strike.objects.create(user_id=user_id, reason=reason)
    cost = (
        f"It earned a pause of {minutes} minutes from the ranked queue."
        if minutes
        else "This one is a warning, and another would pause you from the ranked queue."
    )
    why = strike.get_reason_display()
    notices.tell([user_id], f"You have a strike for {why}, which counts for 24 hours. {cost}")


def next_pause(user_id: int) -> int:
    """The minutes that a strike would earn now."""
    counting = Strike.objects.filter(user=user_id, at__gt=timezone.now() - REMEMBERED_FOR).count()
    return MINUTES[min(counting, len(MINUTES) - 1)]
