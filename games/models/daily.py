from django.db import models
from django.db.models import Q

from accounts.models import User
from games.models.game import Game


class DailyAttempt(models.Model):
    """An account's one game of a day's deal. Its outcome is copied here once the game is over."""

    class Outcome(models.TextChoices):
        WIN = "win"
        LOSS = "loss"
        DRAW = "draw"
        LATE = "late"  # not finished on its day, after which its seed was public

    user = models.ForeignKey(User, models.CASCADE, related_name="daily_attempts", db_index=False)
    day = models.DateField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="daily_attempt")
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    turns = models.PositiveSmallIntegerField(null=True, help_text="The player's own.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_attempt_a_day")]
        indexes = [
            models.Index(fields=["day", "outcome", "turns"], name="daily_board"),
            models.Index(fields=["day"], condition=Q(outcome=""), name="daily_unsettled"),
        ]

    def __str__(self) -> str:
        return f"Daily deal of {self.day}, game {self.game_id}"
