"""The queue's lock, and the two ways a ticket moves back: out of the queue, or to its front."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Q

from games.broadcast import nudge
from games.models import Match, Ticket

_ADVISORY_LOCK = 53_0001


@contextmanager
def locked() -> Iterator[None]:
    """One writer at a time for tickets, parties and matches. Take it after any other lock."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # on SQLite, every transaction is alone already
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield


def withdraw(user_ids: Collection[int]) -> None:
    """Take them out, with their partners. Anybody who was matched with them goes to the front."""
    with locked():
        theirs = Ticket.objects.filter(user__in=user_ids)
        leaving = Ticket.objects.filter(Q(user__in=user_ids) | Q(party__in=theirs.values("party")))
        rows = list(leaving.values_list("user", "match"))
        if not rows:
            return
        users = [user for user, _ in rows]
        Ticket.objects.filter(user__in=users).delete()
        nudge(*users)
        for match in Match.objects.filter(pk__in={match for _, match in rows if match}, game=None):
            call_off(match)


def call_off(match: Match) -> None:
    """Return whoever is still in the match to the front of the queue."""
    with locked():
        nudge(*match.tickets.values_list("user", flat=True))
        match.tickets.update(match=None, accepted=False, priority=True, away_since=None)
        Match.objects.filter(pk=match.pk).delete()
