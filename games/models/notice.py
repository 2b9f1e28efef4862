from django.db import models
from django.utils import timezone

from accounts.models import User


class Notice(models.Model):
    """Something that happened to a user, kept until they have read it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
