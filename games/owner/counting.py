"""Reading new users, seats and slow moves into the owner's figures, a batch at a time.

The ticker follows each table by its ids, so no move and no deal does anything for this, and an
upgraded site's past is counted just as its present is. A batch moves the mark in the transaction
that adds to the totals, so each row counts once.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games import kinds
from games.counts import Of
from games.models import AwaitedSeat, CountMark, Game, Move, Player
from games.owner.people import People, Step, began_lesson, finished_lesson
from games.play.live_game import steps_from

BATCH = 100  # users or seats in one transaction, between which moves get their turn
MOVES_FOR_A_SEAT = 50  # nearly all are passed over inside the database
SEATS_WATCHED = 500  # at one look for endings, however many slow games are waiting
LONGEST_TRANSACTION = timedelta(seconds=30)
PEOPLE = (User.Kind.MEMBER, User.Kind.GUEST, User.Kind.DELETED)

_NEWEST = (
    "SELECT (SELECT max(id) FROM accounts_user), (SELECT max(id) FROM games_player),"
    " (SELECT max(id) FROM games_move)"
)


def count_all(batch: int = BATCH) -> None:
    while count_some(batch):
        pass
    after = 0
    while after := count_endings_after(after):
        pass


def count_some(batch: int = BATCH) -> bool:
    """True if there may be more. With nothing new it only reads."""
    _count_endings_among(AwaitedSeat.objects.order_by("-pk"))
    mark = CountMark.objects.first()
    if mark and (mark.users, mark.seats, mark.moves) == _newest():
        return False
    with transaction.atomic():
        mark = lock()
        users, seats, moves = _newest()
        # After a restore, the ids of the last rows that were deleted are given out again.
        mark.users, mark.seats = min(mark.users, users), min(mark.seats, seats)
        mark.moves = min(mark.moves, moves)
        has_more = (
            _count_users(mark, batch)
            or _count_seats(mark, batch)
            or _count_slow_moves(mark, moves, batch * MOVES_FOR_A_SEAT)
        )
        mark.save()
    return has_more


def count_endings_after(seat_id: int) -> int:
    """A step of a tour of all awaited seats. Returns where to go on from, or 0 after the last.

    Looking finds every ending, even of a game that was deleted, or that release 1.0 finished.
    """
    seen = _count_endings_among(AwaitedSeat.objects.filter(pk__gt=seat_id).order_by("pk"))
    return seen[-1] if len(seen) == SEATS_WATCHED else 0


def count_endings_of(user: User) -> None:
    _count_endings_among(AwaitedSeat.objects.filter(player__user=user).order_by("-pk"))


def lock() -> CountMark:
    """Earlier moves are passed over: they are very many, and release 1.0 had no slow games."""
    marks = CountMark.objects.select_for_update()
    return marks.get_or_create(pk=1, defaults={"moves": lambda: _newest()[2]})[0]


def share_counted() -> float:
    """Of all seats. It is well below 1 only while an upgraded site's past is being read."""
    mark, newest = CountMark.objects.first() or CountMark(), _newest()[1]
    return 1.0 if newest - mark.seats <= 10 * BATCH else mark.seats / newest


def _newest() -> tuple[int, ...]:
    with connection.cursor() as cursor:
        cursor.execute(_NEWEST)
        return tuple(newest or 0 for newest in cursor.fetchone())


def _settled(mark: int, rows: Sequence[tuple[int, datetime]]) -> Sequence[tuple[int, datetime]]:
    """Up to a fresh gap in the ids, which on PostgreSQL may be a row that is not committed yet."""
    if connection.vendor == "sqlite":
        return rows
    now = timezone.now()
    for number, (row_id, made_at) in enumerate(rows):
        if mark and row_id > mark + 1 and abs(now - made_at) < LONGEST_TRANSACTION:
            return rows[:number]
        mark = row_id
    return rows


def _count_users(mark: CountMark, batch: int) -> bool:
    later = User.objects.filter(pk__gt=mark.users).order_by("pk")
    if rows := _settled(mark.users, list(later.values_list("pk", "date_joined")[:batch])):
        People([user_id for user_id, _ in rows]).save()
        mark.users = rows[-1][0]
    return len(rows) == batch


def _count_seats(mark: CountMark, batch: int) -> bool:
    later = Player.objects.filter(pk__gt=mark.seats).order_by("pk")
    if rows := _settled(mark.seats, list(later.values_list("pk", "game__created_at")[:batch])):
        seats = _of_people(later.filter(pk__lte=rows[-1][0]))
        people = People({seat.user_id for seat in seats})
        awaited = [seat for seat in seats if seat.user_id in people and _count_seat(seat, people)]
        AwaitedSeat.objects.bulk_create(
            (AwaitedSeat(player_id=seat.pk) for seat in awaited), ignore_conflicts=True
        )
        people.save()
        mark.seats = rows[-1][0]
    return len(rows) == batch


def _of_people(seats: QuerySet[Player]) -> list[Any]:
    before = Player.objects.filter(
        game=OuterRef("game"), seat__lt=OuterRef("seat"), user__kind__in=PEOPLE
    )
    found = seats.filter(user__kind__in=PEOPLE).annotate(is_first=~Exists(before)).values_list(
        "pk", "user_id", "is_first", "left", "result", "ladder", "game__kind_key", "game__lesson",
        "game__daily", "game__status", "game__created_at", named=True,
    )  # fmt: skip
    return list(found)


def _kind_of(seat: Any) -> kinds.GameKind:
    return kinds.of(seat.game__kind_key, seat.ladder, seat.game__lesson, seat.game__daily)


def _count_seat(seat: Any, people: People) -> bool:
    """True if its game's end is worth waiting for."""
    kind, day, lesson = _kind_of(seat), seat.game__created_at.date(), seat.game__lesson
    key = seat.game__kind_key or kind.key
    if seat.is_first:
        people.amounts[Of.GAMES, day, key] += 1
    people.play(seat.user_id, day, key)
    if not (lesson or kind.has_result):
        return False
    people.reach(seat.user_id, began_lesson(lesson) if lesson else Step.BEGAN_GAME)
    if seat.game__status == Game.Status.LIVE:
        return people.lacks(seat.user_id, finished_lesson(lesson) if lesson else Step.STAYED_TO_END)
    _count_ending(seat, people)
    return False


def _count_ending(seat: Any, people: People) -> None:
    if seat.game__status != Game.Status.FINISHED:
        return
    if seat.game__lesson:
        people.reach(seat.user_id, finished_lesson(seat.game__lesson))
    elif seat.result:
        people.reach(seat.user_id, Step.FINISHED_GAME)
        if not seat.left:
            people.reach(seat.user_id, Step.STAYED_TO_END)


def _count_endings_among(awaited: QuerySet[AwaitedSeat]) -> list[int]:
    """Returns the seats that it looked at, which are at most `SEATS_WATCHED`."""
    live = Player.objects.filter(pk=OuterRef("pk"), game__status=Game.Status.LIVE)
    seen = dict(awaited.values_list("pk", Exists(live))[:SEATS_WATCHED])
    if ended := [seat_id for seat_id, is_live in seen.items() if not is_live]:
        _count_endings(ended)
    return list(seen)


@transaction.atomic
def _count_endings(seat_ids: Sequence[int]) -> None:
    lock()
    seats = _of_people(Player.objects.filter(pk__in=seat_ids))
    people = People({seat.user_id for seat in seats})
    for seat in seats:
        if seat.user_id in people:
            _count_ending(seat, people)
    people.save()
    AwaitedSeat.objects.filter(pk__in=seat_ids).delete()


def _count_slow_moves(mark: CountMark, newest: int, batch: int) -> bool:
    """Whoever has only slow games plays every day, and is seldom dealt one.

    No gap is waited for, since a turn has several moves and any one of them will do.
    """
    first, mark.moves = mark.moves, min(mark.moves + batch, newest)
    slow = Game.objects.filter(pk=OuterRef("game"), kind_key__in=kinds.keys(lambda it: it.is_slow))
    new = Move.objects.filter(Exists(slow), pk__gt=first, pk__lte=mark.moves).order_by("pk")
    moves = new.filter(made_by=Move.By.PERSON).values_list(
        "game", "game__kind_key", "made_at", "notation", "events", "made_by"
    )
    if moves:
        seats = Player.objects.filter(game__in={game for game, *_ in moves})
        users = {(game, seat): it for game, seat, it in seats.values_list("game", "seat", "user")}
        people = People(set(filter(None, users.values())))
        for game, key, made_at, *stored in moves:
            for event in steps_from([stored])[0].events[:1]:
                if (user_id := users.get((game, event.seat))) and user_id in people:
                    people.play(user_id, datetime.fromtimestamp(made_at, UTC).date(), key)
        people.save()
    return mark.moves < newest
