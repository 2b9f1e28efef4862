from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.house_rules import summary
from games.engine.state import Setup
from games.models.choices import ID_LENGTH, Mode, new_id


class LabRun(models.Model):
    """All the games that the lab has played on one set of terms. Asking for more adds to them."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    mode = models.CharField(max_length=3, choices=Mode)
    level = models.CharField(max_length=10)
    house_rules = models.CharField(
        max_length=200, blank=True, help_text="Their names, with spaces between."
    )
    edition = models.PositiveSmallIntegerField(help_text="Of the bots that played it.")
    standard = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The same terms without the house rules, if there are any.",
    )
    wanted = models.PositiveIntegerField(default=0)
    played = models.PositiveIntegerField(default=0)
    counts = models.JSONField(default=dict)
    tries = models.PositiveSmallIntegerField(default=0, help_text="At the present batch.")
    claimed_at = models.FloatField(null=True, help_text="Seconds since the epoch.")
    served_at = models.FloatField(default=0, help_text="When its last batch was stored.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["mode", "level", "house_rules", "edition"], name="one_lab_run_for_terms"
            )
        ]
        indexes = [
            models.Index(
                fields=["served_at"], condition=Q(played__lt=F("wanted")), name="lab_unfinished"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_mode_display()}, {self.level}: {self.house_rules or 'standard'}"

    def get_absolute_url(self) -> str:
        return reverse("lab_run", args=[self.id])

    @property
    def setup(self) -> Setup:
        return Mode(self.mode).setup(house_rules=self.house_rules.split())

    @property
    def title(self) -> str:
        return summary(self.house_rules.split())

    @property
    def with_standard(self) -> list["LabRun"]:
        return [self, self.standard] if self.standard else [self]


class LabRequest(models.Model):
    """A member asked for a run, and its standard one, to reach this many games."""

    user = models.ForeignKey(User, models.CASCADE, related_name="lab_requests", db_index=False)
    run = models.ForeignKey(LabRun, models.CASCADE, related_name="requests")
    games = models.PositiveIntegerField()
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "run"], name="one_request_a_run")]

    def __str__(self) -> str:
        return f"{self.games} games of {self.run_id}"
