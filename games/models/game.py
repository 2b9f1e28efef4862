import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import LONGEST_NICKNAME
from games import kinds
from games.engine.records import Record
from games.engine.snapshot import load_cards, load_state
from games.engine.state import State
from games.models.choices import ID_LENGTH, Clock, Ladder, Mode, bot_name, new_id


class GameQuerySet(models.QuerySet["Game"]):
    def live_but_not_slow(self) -> Self:
        """Slow games are dealt with `ending_posted` set, so its index passes them all over."""
        return self.filter(ending_posted=False, finished_at=None)


class Game(models.Model):
    """One deal, played to its end. Only `games.play.actions` changes the play of a live one."""

    class Status(models.TextChoices):
        LIVE = "live"
        FINISHED = "finished"
        ABORTED = "aborted"  # ranked, and somebody never made a first move
        CLOSED = "closed"  # idle for a week

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    # It has no choices, so that a new kind needs no migration.
    kind_key = models.CharField("kind", max_length=20, blank=True, default="", db_default="")
    mode = models.CharField(max_length=3, choices=Mode)
    clock = models.CharField(max_length=10, choices=Clock)
    ladder = models.CharField(max_length=5, choices=Ladder, blank=True)
    listed = models.BooleanField(default=False, help_text="Offered to spectators in the lobby.")
    watchable = models.BooleanField(default=True)
    host = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    lesson = models.CharField(max_length=30, blank=True)
    daily = models.DateField(null=True, blank=True, help_text="The day of a daily deal.")
    bot_pause = models.FloatField(help_text="Seconds before each move of a bot.")
    stacked_deck = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.LIVE)
    version = models.PositiveIntegerField(default=0)
    snapshot = models.TextField(help_text="The engine's state as JSON, with every secret.")
    sitting = models.TextField(help_text="Reserves, stand-ins and draw offers as JSON.")
    # Seconds since the epoch: when the turn times out, or the bot whose turn it is moves.
    due_at = models.FloatField(null=True)
    minded_by = models.CharField(
        max_length=ID_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="The server process that acts on its deadline. Blank where there is only one.",
    )
    finished_at = models.DateTimeField(null=True, blank=True)
    ending_posted = models.BooleanField(
        default=False, db_default=False, help_text="What follows its end is in the outbox, or done."
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["created_at"], condition=Q(ending_posted=False), name="game_unposted"
            ),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(fields=["status", "listed", "created_at"], name="game_to_watch"),
        ]

    def __str__(self) -> str:
        return self.id

    def save(self, *args: Any, **options: Any) -> None:
        self.kind_key = self.kind_key or self.kind.key
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def kind(self) -> kinds.GameKind:
        return kinds.of(self.kind_key, self.ladder, self.lesson, self.daily)

    @property
    def replay_title(self) -> str:
        # Translators: Django's codes for a date: j is the day, F the month and Y the year.
        day = date_format(self.daily or self.created_at, gettext("j F Y"))
        return gettext(self.kind.replay_title or self.kind.title).format(date=day)

    @property
    def state(self) -> State:
        return load_state(json.loads(self.snapshot))

    @property
    def deadline(self) -> datetime | None:
        return None if self.due_at is None else datetime.fromtimestamp(self.due_at, UTC)

    @property
    def is_sealed(self) -> bool:
        """Whether its seed, record and replay must still be kept from everybody."""
        if self.status == self.Status.LIVE or self.kind is kinds.UNKNOWN:
            return True
        seal = self.kind.seal
        return seal is not None and timezone.now() < seal.until(self)

    def record(self) -> Record:
        return self.record_with(self.moves.values_list("notation", flat=True))

    def record_with(self, moves: Iterable[str]) -> Record:
        """For a caller who has read the moves already."""
        state = self.state
        return Record(state.setup, state.seed, tuple(moves), load_cards(self.stacked_deck) or None)


class PlayerQuerySet(models.QuerySet["Player"]):
    def in_progress(self) -> Self:
        """Seats in the live games that wait for their players to come back."""
        fleeting = kinds.keys(lambda kind: not kind.waits_for_player)
        return self.filter(playing=True).exclude(game__kind_key__in=fleeting)

    def needed_now(self) -> Self:
        """Seats in the live games that will not wait for their players."""
        patient = kinds.keys(lambda kind: not kind.needs_player_now)
        seats = self.filter(playing=True).exclude(game__kind_key__in=patient)
        return seats.exclude(game__clock=Clock.UNTIMED)


class Player(models.Model):
    """One seat of one game and, once the game is finished, its result."""

    class Result(models.TextChoices):
        WIN = "win"
        LOSS = "loss"
        DRAW = "draw"

    game = models.ForeignKey(Game, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=10, blank=True)
    nickname = models.CharField(
        max_length=LONGEST_NICKNAME,
        blank=True,
        db_default="",
        default="",
        help_text="On a shared device.",
    )
    chose_partner = models.BooleanField(default=False)
    rating = models.CharField(max_length=8, blank=True, help_text="As shown at the deal.")
    # The stakes of a rated game, as they were set at the deal.
    seat_offset = models.SmallIntegerField(null=True, blank=True, help_text="In rating points.")
    win_change = models.SmallIntegerField(null=True, blank=True)
    loss_change = models.SmallIntegerField(null=True, blank=True)
    # Copied from the game, so that a history is read from one index of one table.
    mode = models.CharField(max_length=3, choices=Mode)
    ladder = models.CharField(max_length=5, choices=Ladder, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    playing = models.BooleanField(default=True, help_text="In a live game, and has not left.")
    result = models.CharField(max_length=4, choices=Result, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    left = models.BooleanField(default=False)
    deserted = models.BooleanField(default=False, help_text="By a partner they did not choose.")
    # The seat's offset once more, unless release 1.0 ended the game and so rated it without one.
    rated_offset = models.SmallIntegerField(null=True, blank=True)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_user"),
            models.UniqueConstraint(
                fields=["user"],
                condition=Q(playing=True) & ~Q(ladder="") & ~Q(ladder="slow"),
                name="one_ranked_game",
            ),
        ]
        indexes = [
            models.Index(
                fields=["user", "finished_at", "game", "mode", "ladder", "result", "seat"],
                name="player_history",
            ),
            # These two are partial, or SQLite would prefer them to `player_playing`.
            models.Index(
                fields=["user", "game", "seat", "mode", "result"],
                condition=Q(result__gt=""),
                name="player_meetings",
            ),
            models.Index(
                fields=["user", "mode", "seat", "result"],
                condition=Q(result__gt=""),
                name="player_record",
            ),
            models.Index(fields=["user"], condition=Q(playing=True), name="player_playing"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.nickname or (self.user.name if self.user else bot_name(self.bot))


class Move(models.Model):
    class By(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        CLOCK = "clock"

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField(help_text="Its index in the record, from 0.")
    notation = models.CharField(max_length=100)
    events = models.TextField(help_text="What it did as JSON, with every secret.")
    made_by = models.CharField(max_length=6, choices=By)
    made_at = models.FloatField(help_text="Seconds since the epoch.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"Move {self.number} of {self.game_id}"
