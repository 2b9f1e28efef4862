"""Whether somebody can take on another game. Everything that deals one asks here.

A person may have many games in progress, but at most one that needs them now: one whose clock is
running, of a kind that calls its players. Being dealt such a game ends their search for another.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from accounts.models import User
from games.engine.errors import Refusal
from games.lobby.lock import lobby_locked
from games.lobby.ranked import tickets
from games.lobby.tables.waiting import withdraw_rematch_offers
from games.models import Player, Table

MOST_LIVE_GAMES = 20


@contextmanager
def room_for_a_game(user: User, *, needed_now: bool = False) -> Iterator[None]:
    """Deal inside this, so that requests at the same moment cannot pass the limit together."""
    with lobby_locked():
        check_room(user, asking=user)
        if needed_now:
            claim([user], asking=user)
        yield


def check_room(person: User, asking: User | None) -> None:
    if person.seats.in_progress().count() < MOST_LIVE_GAMES:
        return
    if person == asking:
        raise Refusal(f"You have {MOST_LIVE_GAMES} games in progress. Finish or resign one first.")
    raise Refusal(f"{person.name} has {MOST_LIVE_GAMES} games in progress, which is the limit.")


def busy_among(user_ids: Collection[int]) -> set[int]:
    seats = Player.objects.filter(user__in=user_ids).needed_now()
    return set(seats.values_list("user", flat=True))


def check_not_busy(person: User, asking: User | None) -> None:
    if not busy_among([person.pk]):
        return
    if person == asking:
        raise Refusal("You are already in a game whose clock is running. Finish that one first.")
    raise Refusal(f"{person.name} is in another game whose clock is running.")


def claim(people: Sequence[User], asking: User | None, table: Table | None = None) -> None:
    """For a game that will need them now. The caller holds the lobby's lock."""
    for person in people:
        check_not_busy(person, asking)
    tickets.withdraw([person.pk for person in people], tickets.BUSY)
    withdraw_rematch_offers([person.pk for person in people], apart_from=table)
