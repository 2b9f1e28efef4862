"""The rows of a player's history. They are read as plain columns, as models cost too much."""

from typing import Any, NamedTuple

from django.db.models import F

from accounts.models import User
from games.models import Game, Mode, Player
from games.models.choices import bot_name
from games.templatetags.standings import player_link


class PastGame(NamedTuple):
    id: str
    result: str
    change: int | None
    partner: str
    opponents: list[str]
    details: str
    is_sealed: bool


def past_games(user: User, game_ids: list[str]) -> list[PastGame]:
    """These games of a user's, in the order given."""
    tables: dict[str, list[Any]] = {game_id: [] for game_id in game_ids}
    seats = Player.objects.filter(game__in=game_ids).annotate(
        change=F("rating_change__after") - F("rating_change__before")
    )
    for seat in seats.order_by("seat").values_list(
        "game_id", "seat", "user_id", "user__username", "user__kind", "bot", "mode", "ladder",
        "result", "left", "finished_at", "change", "game__daily", named=True,
    ):  # fmt: skip
        tables[seat.game_id].append(seat)
    return [_seen_by(user, table) for table in tables.values()]


def _seen_by(user: User, table: list[Any]) -> PastGame:
    own = next(seat for seat in table if seat.user_id == user.pk)
    mode, daily = Mode(own.mode), own.game__daily
    across = mode.setup().partner(own.seat)
    details = [
        mode.label,
        own.ladder and "ranked",
        daily and "daily deal",
        own.left and "left",
        f"{own.finished_at.day} {own.finished_at:%b %Y}",
    ]
    return PastGame(
        own.game_id,
        own.result,
        own.change,
        "" if across is None else _name(table[across]),
        [_name(seat) for seat in table if seat.seat not in (own.seat, across)],
        " · ".join(filter(None, details)),
        is_sealed=bool(daily) and Game(status=Game.Status.FINISHED, daily=daily).is_sealed,
    )


def _name(seat: Any) -> str:
    return player_link(seat.user__username, seat.user__kind) if seat.user_id else bot_name(seat.bot)
