"""The rows of a player's history. They are read as plain columns, as models cost too much."""

from typing import Any, NamedTuple

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games import kinds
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
    has_replay: bool
    sealed_note: str  # blank once the replay is open


def past_games(user: User, game_ids: list[str]) -> list[PastGame]:
    """These games of a user's, in the order given."""
    tables: dict[str, list[Any]] = {game_id: [] for game_id in game_ids}
    seats = Player.objects.filter(game__in=game_ids).annotate(
        change=F("rating_change__after") - F("rating_change__before")
    )
    for seat in seats.order_by("seat").values_list(
        "game_id", "seat", "user_id", "user__username", "user__kind", "bot", "mode", "ladder",
        "result", "left", "finished_at", "change", "game__kind_key", "game__daily",
        "game__created_at", "user__nickname", named=True,
    ):  # fmt: skip
        tables[seat.game_id].append(seat)
    return [_seen_by(user, table) for table in tables.values()]


def _seen_by(user: User, table: list[Any]) -> PastGame:
    own = next(seat for seat in table if seat.user_id == user.pk)
    mode, kind = Mode(own.mode), kinds.of(own.game__kind_key, own.ladder, daily=own.game__daily)
    across = mode.setup().partner(own.seat)
    details = [
        mode.label,
        kind.tag,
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
        kind.has_replay,
        kind.seal.note if kind.seal and _is_still_on(kind.seal, own) else "",
    )


def _is_still_on(seal: kinds.Seal, seat: Any) -> bool:
    game = Game(
        created_at=seat.game__created_at, finished_at=seat.finished_at, daily=seat.game__daily
    )
    return timezone.now() < seal.until(game)


def _name(seat: Any) -> str:
    if not seat.user_id:
        return bot_name(seat.bot)
    return player_link(seat.user__username, seat.user__kind, seat.user__nickname)
