"""Keeping count of who is owed the lead. The caller holds the lobby's lock."""

import secrets

from games.lobby.lead import Claim, seat_order
from games.models import Game, LeadClaim, Match

_chance = secrets.SystemRandom()


def in_seat_order(match: Match) -> list[int]:
    """Asked only at the deal, so there is no seat to learn of before everybody has accepted."""
    return seat_order(match.sides, _claims(match), _chance)


def count(match: Match, game: Game) -> None:
    """Once the game is aborted, or no longer can be. An abort changes only the aborter's claim."""
    claims, sides, changed = _claims(match), len(match.sides), {}
    for user, seat, left in game.players.filter(user__is_active=True).values_list(
        "user", "seat", "left"
    ):
        claim = claims.get(user, Claim())
        if game.status != Game.Status.ABORTED:
            changed[user] = claim.after_playing(led=seat % sides == 0, sides=sides)
        elif left:
            changed[user] = claim._replace(aborted=True)
    LeadClaim.objects.bulk_create(
        [
            LeadClaim(user_id=user, ladder=match.ladder, **it._asdict())
            for user, it in changed.items()
        ],
        update_conflicts=True,
        unique_fields=["user", "ladder"],
        update_fields=Claim._fields,
    )


def _claims(match: Match) -> dict[int, Claim]:
    rows = LeadClaim.objects.filter(user__in=match.user_ids, ladder=match.ladder)
    return {row.user_id: Claim(row.owed, row.aborted) for row in rows}
