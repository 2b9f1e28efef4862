"""What happens to a guest's tables and games when they sign up or log in."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from games.broadcast import announce, game_group
from games.engine.errors import Refusal
from games.lobby.tables import seating
from games.models import Game, Table


def hand_over(guest: User, member: User) -> None:
    """The two are the same user if the guest has signed up."""
    if guest.pk != member.pk:
        _move_seats(guest, member)
    for game_id in member.seats.filter(playing=True).values_list("game", flat=True):
        announce(game_group(game_id), "refresh")  # the seat has a new name


def _move_seats(guest: User, member: User) -> None:
    """Nobody can be the guest again. Finished games stay behind: the computer may be shared."""
    waiting = Table.objects.filter(seats__user=guest, game=None)
    for table_id in list(waiting.values_list("pk", flat=True)):
        with suppress(Refusal):  # it closed or started in the meantime
            seating.hand_over(table_id, guest, member)
    with transaction.atomic():
        seats = guest.seats.filter(playing=True).exclude(game__in=member.seats.values("game"))
        games = list(seats.values_list("game", flat=True))
        Game.objects.filter(pk__in=games, host=guest).update(host=member)
        guest.seats.filter(game__in=games).update(user=member)
