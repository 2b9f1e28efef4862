"""Running totals behind /stats/, which `games.history.stats.tallies` keeps."""

from django.db import models

from games.models.choices import Mode
from games.models.game import Game


class Tally(models.Model):
    """How many finished games gave this answer to this question."""

    class Question(models.TextChoices):
        ENDING = "ending"
        WINNER = "winner"  # the winning side's first seat
        TURNS = "turns"
        LAST_BANK = "last-bank"

    with_bots = models.BooleanField(help_text="A bot or a demo account held a seat.")
    mode = models.CharField(max_length=3, choices=Mode)
    house_rules = models.CharField(
        max_length=200,
        blank=True,
        default="",
        db_default="",
        help_text="Their names, with spaces between, or 'mixed' for the totals of release 1.0.",
    )
    question = models.CharField(max_length=10, choices=Question)
    answer = models.CharField(max_length=10)
    games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["with_bots", "mode", "house_rules", "question", "answer"],
                name="one_tally_an_answer",
            )
        ]

    def __str__(self) -> str:
        return f"{self.question} {self.answer}: {self.games}"


class TallyMark(models.Model):
    """How far release 1.0 has counted. It is set past every game, so only the outbox counts."""

    reached = models.BigIntegerField(default=0)
    version = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Counted up to player {self.reached}"


class AwaitedGame(models.Model):
    """A game that was still live when the count of release 1.0 passed it. None is added now."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return self.game_id
