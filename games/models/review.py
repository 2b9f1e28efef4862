from django.db import models
from django.db.models import Q

from games.models.game import Game


class GameReview(models.Model):
    """A bot's review of a finished game: asked for, being computed, or kept."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    progress = models.FloatField(default=0)
    tries = models.PositiveSmallIntegerField(default=0)
    claimed_at = models.FloatField(null=True, help_text="Seconds since the epoch.")
    result = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["tries"], condition=Q(result__isnull=True), name="review_unfinished"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"
