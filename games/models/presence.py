from django.db import models

from accounts.models import User
from games.engine.house_rules import RULES, STEAL_FROM_HAND
from games.models.choices import ID_LENGTH, new_id


class Pulse(models.Model):
    """One row: when any ticker last ran. A gap in it is downtime, which clocks get back."""

    at = models.FloatField()

    def __str__(self) -> str:
        return f"Pulse at {self.at}"


def known_house_rules() -> str:
    return " ".join(RULES)


class Server(models.Model):
    """A running process. When it falls silent, the people it held go with it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    seen_at = models.FloatField()
    # Those that it can play. A process of release 1.0 leaves this to the database's default.
    house_rules = models.TextField(default=known_house_rules, db_default=STEAL_FROM_HAND)

    def __str__(self) -> str:
        return self.id


class Presence(models.Model):
    """A user has at least one socket open on a server: at a game, or elsewhere on the site."""

    server = models.ForeignKey(Server, models.CASCADE, related_name="presences")
    user = models.ForeignKey(User, models.CASCADE, related_name="presences", db_constraint=False)
    game_id = models.CharField(max_length=ID_LENGTH, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.user_id} on {self.server_id}"
