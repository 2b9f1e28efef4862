from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models.choices import ID_LENGTH, Mode, bot_name, new_id
from games.models.game import Game, Player


class Series(models.Model):
    """What players call a match: one game for each side to lead. `Match` is the queue's pairing.

    Each game takes its kind, rules, clock and spectators from the one before it.
    """

    class Status(models.TextChoices):
        LIVE = "live"
        FINISHED = "finished"
        CLOSED = "closed"  # with no result, because one of its games had none

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    mode = models.CharField(max_length=3, choices=Mode)
    needs_players_now = models.BooleanField(help_text="So they are busy between its games too.")
    status = models.CharField(max_length=10, choices=Status, default=Status.LIVE)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.id])

    @property
    def latest_game(self) -> Game:
        return self.games.select_related("game").latest("number").game


class SeriesPlayer(models.Model):
    """One person or bot in a series and, once it is finished, their result."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="players", db_index=False)
    place = models.PositiveSmallIntegerField(help_text="Their seat in the first game.")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="series_places")
    bot = models.CharField(max_length=10, blank=True)
    # The last that they were dealt into. It stands for the series in their lobby and history.
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    ready = models.BooleanField(default=False, help_text="For the next game to start at once.")
    playing = models.BooleanField(default=True, help_text="In a live series, and has not left.")
    left = models.BooleanField(default=False)
    result = models.CharField(max_length=4, choices=Player.Result, blank=True)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(fields=["series", "place"], name="one_player_a_series_place"),
            models.UniqueConstraint(fields=["series", "user"], name="one_series_place_a_user"),
        ]
        indexes = [models.Index(fields=["user"], condition=Q(playing=True), name="series_playing")]

    def __str__(self) -> str:
        return self.user.name if self.user else bot_name(self.bot)


class SeriesGame(models.Model):
    """One game of a series. The side with the same number leads it."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 0.")
    game = models.OneToOneField(Game, models.CASCADE, related_name="in_series")
    winner = models.PositiveSmallIntegerField(null=True, help_text="A side; none in a draw.")
    turns = models.PositiveSmallIntegerField(
        null=True, help_text="The winner's; none until scored."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="one_game_a_series_number")
        ]

    def __str__(self) -> str:
        return f"Game {self.number + 1} of {self.series_id}"
