"""The site's own estimate of what seats are worth, which each finished ranked game refines."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from games.models import Mode, Player, SeatWorth
from games.ratings.advantage import Estimate, prior

# How many results from before seats were rated a mode's first estimate reads.
EARLIER_RESULTS = 4000


def current(mode: str) -> Estimate:
    row = SeatWorth.objects.filter(mode=mode).first()
    return Estimate(tuple(row.worth), row.games) if row else prior(mode)


def learn_from(game_id: str) -> None:
    """An outbox task, so that the ends of games never wait for each other at this one row."""
    seats = _results(Player.objects.filter(game=game_id, seat_offset__isnull=False))
    if not seats:
        return
    mode = seats[0].mode
    rows = SeatWorth.objects.select_for_update()
    row, is_new = rows.get_or_create(mode=mode, defaults=prior(mode)._asdict())
    estimate = Estimate(tuple(row.worth), row.games)
    if is_new:
        earlier = Player.objects.filter(mode=mode, seat_offset=None)
        estimate = _refined(estimate, Mode(mode), _results(earlier))
    row.worth, row.games = _refined(estimate, Mode(mode), seats)
    row.save()


def _results(seats: QuerySet[Player]) -> list[Any]:
    """The latest, oldest first. Bots made the demo accounts' moves, so those say nothing."""
    rated = seats.filter(rating_change__isnull=False).exclude(user__kind=User.Kind.DEMO)
    columns = ("game_id", "seat", "mode", "result", "rating_change__before")
    latest = rated.order_by("-rating_change__id").values_list(*columns, named=True)
    return list(latest[:EARLIER_RESULTS])[::-1]


def _refined(estimate: Estimate, mode: Mode, results: Sequence[Any]) -> Estimate:
    setup = mode.setup()
    sides = [setup.side(leader) for leader in range(len(estimate.worth))]
    for _, rows in groupby(results, key=lambda row: row.game_id):
        seats = {row.seat: row for row in rows}
        if len(seats) == setup.players:
            estimate = estimate.refined(
                [sum(seats[seat].rating_change__before for seat in side) for side in sides],
                [any(seats[seat].result == Player.Result.WIN for seat in side) for side in sides],
            )
    return estimate
