"""Saying something at a table, and who gets to hear it."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.broadcast import announce, game_group
from games.engine.errors import Refusal
from games.models import ChatLine
from games.social.typed_text import one_line

PHRASES = ("Hello!", "Good luck!", "Nice steal!", "Ouch!", "Thanks!", "Well played!", "Good game!")
MOST_LINES, WITHIN = 6, timedelta(seconds=20)
LINES_SHOWN = 60


class Remark(NamedTuple):
    id: int
    author_id: int
    name: str
    text: str
    from_spectator: bool

    @classmethod
    def of(cls, line: ChatLine) -> "Remark":
        return cls(line.pk, line.author_id, line.author.name, line.text, line.from_spectator)


class Hearing(NamedTuple):
    """What one viewer may hear."""

    ignored: frozenset[int]
    is_playing: bool  # spectators could tell a player what they think of the cards

    def hears(self, remark: Remark) -> bool:
        hushed = self.is_playing and remark.from_spectator
        return not hushed and remark.author_id not in self.ignored


@transaction.atomic
def say(game_id: str, user_id: int, text: str, from_spectator: bool) -> None:
    author, text = User.objects.select_for_update(no_key=True).get(pk=user_id), one_line(text)
    if author.is_silenced:
        raise Refusal(
            f"A moderator has silenced you until {author.silenced_until:%d %B, %H:%M} UTC."
        )
    if not text:
        raise Refusal("Type something first.")
    if len(text) > ChatLine.LONGEST:
        raise Refusal(f"A line may have {ChatLine.LONGEST} characters, and that has {len(text)}.")
    if author.is_guest and text not in PHRASES:
        raise Refusal("Guests can use the phrases. Sign up to type your own.")
    now = timezone.now()  # a line is in the future if the clock has been set back
    if author.chat_lines.filter(said_at__range=(now - WITHIN, now)).count() >= MOST_LINES:
        raise Refusal(f"Slow down a little: {MOST_LINES} lines in {WITHIN.seconds} seconds.")
    line = ChatLine.objects.create(
        game_id=game_id, author=author, text=text, from_spectator=from_spectator
    )
    announce(game_group(game_id), "chat", remark=list(Remark.of(line)))


def overheard(
    game_id: str, user: User | None, is_playing: bool
) -> tuple[frozenset[int], list[Remark]]:
    """Whom the user ignores, and the latest lines that they may hear, oldest first."""
    ignored: frozenset[int] = frozenset()
    if user:
        muted = user.mutes.values_list("muted", flat=True)
        ignored = frozenset(muted.union(user.blocks.values_list("blocked", flat=True)))
    lines = ChatLine.objects.filter(game=game_id).exclude(author__in=ignored)
    if is_playing:
        lines = lines.filter(from_spectator=False)
    latest = lines.select_related("author").order_by("-pk")[:LINES_SHOWN]
    return ignored, [Remark.of(line) for line in latest][::-1]
