"""The two ways a ticket moves back: out of the queue, or to its front."""

from collections.abc import Collection

from django.db.models import Q

from games.broadcast import nudge
from games.lobby.lock import lobby_locked
from games.models import Match, Ticket


def withdraw(user_ids: Collection[int]) -> None:
    """Take them out, with their partners. Anybody who was matched with them goes to the front."""
    with lobby_locked():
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
    with lobby_locked():
        nudge(*match.tickets.values_list("user", flat=True))
        match.tickets.update(match=None, accepted=False, priority=True, away_since=None)
        Match.objects.filter(pk=match.pk).delete()
