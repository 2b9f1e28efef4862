"""Making up for release 1.0, whose processes may run beside this one during an upgrade.

They store no game's kind, and post nothing to the outbox when one ends.
"""

from django.db import transaction
from django.db.models import Q

from games import kinds, outbox
from games.models import Game

BATCH = 50


def complete_their_games() -> bool:
    """True if there may be more."""
    ours = Game.objects.filter(kind_key__in=["", *kinds.KINDS])
    unposted = ours.filter(ending_posted=False).defer("snapshot", "sitting")
    games = list(unposted.filter(Q(kind_key="") | ~Q(status=Game.Status.LIVE))[:BATCH])
    for game in games:
        with transaction.atomic():
            row = unposted.filter(pk=game.pk)
            row.filter(kind_key="").update(kind_key=game.kind.key)
            if row.exclude(status=Game.Status.LIVE).update(ending_posted=True):
                outbox.post(game.kind.after_end, game_id=game.id)
    return len(games) == BATCH
