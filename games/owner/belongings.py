"""A person's feedback and counts, through signing up, logging in, export and deletion."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import CountedPerson
from games.owner import counting
from games.owner.people import People

FEEDBACK = ("text", "page", "browser", "game_id", "moves", "sent_at", "closed_at")


@transaction.atomic
def note_sign_up(member: User) -> None:
    """A guest who signs up is no new row, so the counting would not come upon it."""
    counting.lock()
    People([member.pk]).save()


@transaction.atomic
def hand_over(guest: User, member: User) -> None:
    """A guest who logs in had been here before."""
    counting.lock()
    people = People([guest.pk, member.pk])
    people.merge(guest.pk, member.pk, timezone.now().date())
    people.save()
    guest.feedback.update(sender=member)


def exported(user: User) -> dict[str, Any]:
    counted = CountedPerson.objects.filter(user=user)
    return {
        "feedback": [*user.feedback.order_by("pk").values(*FEEDBACK)],
        "counted_for": counted.values("came_on", "steps", "latest_days").first(),
    }


def count_before_deletion(user: User) -> None:
    """Deleting erases the day that they came, and some of their games."""
    with transaction.atomic():
        counting.lock()
        People([user.pk]).save()
    counting.count_some()
    counting.count_endings_of(user)


@transaction.atomic
def erase(user: User) -> None:
    counting.lock()
    CountedPerson.objects.filter(user=user).delete()
    user.feedback.all().delete()


def of_deleted_accounts() -> QuerySet[CountedPerson]:
    """Counting a game of theirs afterwards makes such a row again."""
    deleted = User.objects.filter(pk=OuterRef("user"), kind=User.Kind.DELETED)
    return CountedPerson.objects.filter(Exists(deleted), came_on=None)
