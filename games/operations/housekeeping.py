"""Clearing away what nobody will come back for. Every step is safe to run twice at once."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import kinds
from games.events.tournaments import belongings as tournaments
from games.lobby.ranked import parties
from games.lobby.slow import searches
from games.models import (
    AwaitedSeat,
    Award,
    Challenge,
    ChatLine,
    CountedPerson,
    Game,
    Invitation,
    Party,
    Player,
    PuzzleTry,
    Report,
    Series,
    SeriesPlayer,
    Strike,
    Table,
    Ticket,
    TriedDecision,
)
from games.models.choices import SLOW_CLOCKS
from games.notify import devices, notices, reading
from games.owner import belongings, feedback
from games.social import chat, offers

BATCH = 50  # rows in one transaction, between which moves get their turn
TABLES_KEPT = timedelta(hours=2)
SLOW_TABLES_KEPT = timedelta(days=14)
LESSONS_KEPT = timedelta(days=1)
PRACTICE_KEPT = timedelta(days=1)
STRIKES_KEPT = timedelta(days=30)
PARTIES_KEPT = timedelta(days=7)


def expired_sessions() -> int:
    return _delete_some(Session.objects.filter(expire_date__lt=timezone.now()))


def abandoned_tables() -> int:
    now = timezone.now()
    old = Table.objects.filter(game=None, visited_at__lt=now - TABLES_KEPT)
    return _delete_some(old.exclude(clock__in=SLOW_CLOCKS, visited_at__gt=now - SLOW_TABLES_KEPT))


def old_slow_searches() -> int:
    return searches.end_old_ones()


def old_lessons() -> int:
    """Those given up. A finished one is what shows the lesson as done, and goes with its player."""
    long_ago = timezone.now() - LESSONS_KEPT
    old = Game.objects.filter(kind_key=kinds.LESSON.key, created_at__lt=long_ago)
    old = old.exclude(moves__made_at__gt=long_ago.timestamp())
    closed = old.filter(status=Game.Status.CLOSED)
    return _delete_some(old.live_but_not_slow()) or _delete_some(closed)


def old_puzzle_tables() -> int:
    """A rated try stays without its game, which holds all the moves that led to the puzzle."""
    old = PuzzleTry.objects.filter(finished_at__lt=timezone.now() - PRACTICE_KEPT)
    tables = old.filter(game__isnull=False).values("game")
    return _delete_some(Game.objects.filter(pk__in=tables)) or _delete_some(old.filter(rated=False))


def old_tried_decisions() -> int:
    # With a join, SQLite would read every game to find these few.
    tried = Game.objects.filter(pk__in=TriedDecision.objects.values("game"))
    return _delete_some(tried.filter(finished_at__lt=timezone.now() - PRACTICE_KEPT))


def unplayed_tournaments() -> int:
    return _delete_some(tournaments.unplayed())


def old_strikes() -> int:
    return _delete_some(Strike.objects.filter(at__lt=timezone.now() - STRIKES_KEPT))


def old_notices() -> int:
    return _delete_some(notices.expired())


def old_inbox_items() -> int:
    return _delete_some(reading.expired())


def old_feedback() -> int:
    return _delete_some(feedback.expired())


def counts_of_deleted_accounts() -> int:
    return _delete_some(belongings.of_deleted_accounts())


def logged_out_devices() -> int:
    return _delete_some(devices.logged_out())


def old_challenges_and_invitations() -> int:
    old = Q(expires_at__lt=timezone.now() - offers.KEPT_FOR) & ~Q(status=Challenge.Status.OPEN)
    return sum(_delete_some(model.objects.filter(old)) for model in (Challenge, Invitation))


def old_table_chat() -> int:
    """What an open report may quote is kept."""
    reports = Report.objects.filter(outcome=Report.Outcome.OPEN)
    quoting = reports.filter(Q(waiting_table=OuterRef("table")) | Q(accused=OuterRef("author")))
    old = ChatLine.objects.filter(game=None, said_at__lt=timezone.now() - chat.TABLE_LINES_KEPT)
    return _delete_some(old.filter(~Exists(quoting)))


@transaction.atomic
def old_parties() -> int:
    queued = Ticket.objects.filter(party=OuterRef("pk"))
    playing = Player.objects.filter(user=OuterRef("leader"), playing=True)
    old = Party.objects.filter(created_at__lt=timezone.now() - PARTIES_KEPT)
    idle = list(old.exclude(Exists(queued)).exclude(Exists(playing)).select_for_update()[:BATCH])
    notices.tell([user for it in idle if it.friend_id for user in it.user_ids], parties.EXPIRED)
    return _delete_some(Party.objects.filter(pk__in=[it.pk for it in idle]))


@transaction.atomic
def old_guests() -> int:
    """Their games with bots go too. One who played people stays as a name in those games."""
    # A guest's session is their only key, so once it must have expired they cannot come back.
    long_ago = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    seats = Player.objects.filter(user=OuterRef("pk"))
    lately = seats.filter(Q(playing=True) | Q(game__created_at__gt=long_ago))
    old = User.objects.filter(kind=User.Kind.GUEST, is_active=True, date_joined__lt=long_ago)
    reported = Report.objects.filter(accused=OuterRef("pk"), outcome=Report.Outcome.OPEN)
    puzzled = PuzzleTry.objects.filter(user=OuterRef("pk"), started_at__gt=long_ago)
    uncounted = AwaitedSeat.objects.filter(player__user=OuterRef("pk"))
    old = old.exclude(Exists(reported)).exclude(Exists(puzzled)).exclude(Exists(uncounted))
    guests = list(
        old.exclude(Exists(lately)).select_for_update().values_list("pk", flat=True)[:BATCH]
    )
    people = Player.objects.filter(game=OuterRef("game"), user__isnull=False)
    alone = Player.objects.filter(~Exists(people.exclude(user=OuterRef("user"))), user__in=guests)
    # They may have finished alone a match that began with other people.
    rivals = SeriesPlayer.objects.filter(series__games__game=OuterRef("game"), user__isnull=False)
    alone = alone.filter(~Exists(rivals.exclude(user=OuterRef("user"))))
    theirs = list(Series.objects.filter(players__user__in=guests).values_list("pk", flat=True))
    Game.objects.filter(pk__in=alone.values("game")).only("pk").delete()
    Series.objects.filter(pk__in=theirs, games=None).delete()
    Award.objects.filter(user__in=guests).delete()
    CountedPerson.objects.filter(user__in=guests).delete()
    User.objects.filter(~Exists(seats), pk__in=guests).delete()
    User.objects.filter(pk__in=guests).update(is_active=False)
    return len(guests)


def _delete_some(rows: QuerySet[Any]) -> int:
    some = list(rows.values_list("pk", flat=True)[:BATCH])
    rows.filter(pk__in=some).delete()
    return len(some)


# Each returns how many rows it cleared, and is called again until that is none.
CHORES: tuple[Callable[[], int], ...] = (
    expired_sessions,
    abandoned_tables,
    old_slow_searches,
    old_lessons,
    old_puzzle_tables,
    old_tried_decisions,
    unplayed_tournaments,
    old_strikes,
    old_notices,
    old_inbox_items,
    old_feedback,
    counts_of_deleted_accounts,
    logged_out_devices,
    old_challenges_and_invitations,
    old_table_chat,
    old_parties,
    old_guests,
)
