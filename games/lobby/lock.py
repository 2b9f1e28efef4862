"""One writer at a time for tables, tickets, parties and matches, and for dealing from them.

Each change checks something and then acts on it, so two at once could pass a limit together.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_ADVISORY_LOCK = 53_0001


@contextmanager
def lobby_locked() -> Iterator[None]:
    """A transaction that holds the lock. Take it before any other lock."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # on SQLite, every transaction is alone already
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield
