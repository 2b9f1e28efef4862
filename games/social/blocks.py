"""Who must not meet whom."""

from collections.abc import Collection

from django.db.models import Q

from games.models import Block


def between(user_id: int, others: Collection[int]) -> bool:
    asked = Q(blocker=user_id, blocked__in=others) | Q(blocker__in=others, blocked=user_id)
    return Block.objects.filter(asked).exists()


def among(users: Collection[int]) -> set[frozenset[int]]:
    blocks = Block.objects.filter(blocker__in=users, blocked__in=users)
    return set(map(frozenset, blocks.values_list("blocker", "blocked")))


def made_by(users: Collection[int]) -> set[frozenset[int]]:
    """For a crowd. Asked for both sides, SQLite tries every pair against the index."""
    blocks = Block.objects.filter(blocker__in=users)
    return set(map(frozenset, blocks.values_list("blocker", "blocked")))
