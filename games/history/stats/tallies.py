"""Counting each finished game once into the running totals, a batch at a time.

The count follows games and is no part of finishing one, so moves never wait on a shared row.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.models import User
from games.engine import moves
from games.engine.notation import parse_move
from games.engine.state import Ending, State
from games.models import AwaitedGame, Game, Move, Player, Tally, TallyMark

Question = Tally.Question
Key = tuple[bool, str, str, str]
BATCH = 200
# PostgreSQL may commit ids out of order, so the count stays this far behind the newest game.
COMMIT_TIME = timedelta(seconds=5)


def count_more(batch: int = BATCH) -> bool:
    """Whether there may be more to count. Of two processes that try at once, one is let through."""
    mark = TallyMark.objects.get_or_create(pk=1)[0]
    dealt = _dealt_since(mark.reached, batch)
    is_live = Exists(Game.objects.filter(pk=OuterRef("game"), status=Game.Status.LIVE))
    ended = list(AwaitedGame.objects.filter(~is_live).values_list("game", flat=True)[:batch])
    if not dealt and not ended:
        return False
    counts, live = _count([*dealt.values(), *ended])
    with transaction.atomic():
        unmoved = TallyMark.objects.filter(pk=1, version=mark.version)
        if unmoved.update(reached=max(dealt, default=mark.reached), version=F("version") + 1):
            AwaitedGame.objects.filter(game__in=ended).delete()
            AwaitedGame.objects.bulk_create(AwaitedGame(game_id=game_id) for game_id in live)
            _add(counts)
    return batch in (len(dealt), len(ended))


def _dealt_since(player_id: int, batch: int) -> dict[int, str]:
    """The next games, each by the id of its first player."""
    leaders = Player.objects.filter(pk__gt=player_id, seat=0).order_by("pk")
    rows = list(leaders.values_list("pk", "game", "game__created_at")[:batch])
    if connection.vendor == "postgresql":
        settled = timezone.now() - COMMIT_TIME
        rows = list(takewhile(lambda row: row[2] < settled, rows))
    return {leader: game_id for leader, game_id, _ in rows}


def _count(game_ids: list[str]) -> tuple[Counter[Key], list[str]]:
    """What these games add, and which of them are still live."""
    not_people = Q(user=None) | Q(user__kind=User.Kind.DEMO)
    last_move = Move.objects.filter(game=OuterRef("pk")).order_by("-number").values("notation")
    wanted = Game.objects.filter(pk__in=game_ids)
    live = list(wanted.filter(status=Game.Status.LIVE).values_list("pk", flat=True))
    # Lessons and daily deals repeat one deal from one seat, which would tilt every figure.
    finished = wanted.filter(status=Game.Status.FINISHED, lesson="", daily=None)
    # One that has finished since it was found live is counted next time, and not now as well.
    games = finished.exclude(pk__in=live).annotate(
        with_bots=Exists(Player.objects.filter(not_people, game=OuterRef("pk"))),
        last_move=Subquery(last_move[:1]),
    )
    counts: Counter[Key] = Counter()
    for game in games:
        if game.last_move:
            answers = _answers(game.state, game.last_move)
            counts.update((game.with_bots, game.mode, *answer) for answer in answers)
    return counts, live


def _answers(state: State, last_move: str) -> Iterator[tuple[str, str]]:
    yield Question.ENDING, str(state.ending)
    if state.winners:
        yield Question.WINNER, str(min(state.winners))
    if state.ending is Ending.BANKS:
        yield Question.TURNS, str(state.turns + 1)
        if isinstance(move := parse_move(last_move), moves.Drop | moves.Fortify):
            yield Question.LAST_BANK, move.kind.value


def _add(counts: Counter[Key]) -> None:
    fields = ("with_bots", "mode", "question", "answer")
    totals = {(*key,): games for *key, games in Tally.objects.values_list(*fields, "games")}
    Tally.objects.bulk_create(
        [
            Tally(**dict(zip(fields, key, strict=True)), games=totals.get(key, 0) + added)
            for key, added in counts.items()
        ],
        update_conflicts=True,
        unique_fields=fields,
        update_fields=["games"],
    )
