"""What a move did, for logs, animations and bots' memories."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.banks import Kind
from games.engine.cards import Cards


class Did(StrEnum):
    DRAW_DECK = "draw-deck"
    DRAW_DISCARD = "draw-discard"
    DROP = "drop"
    FORTIFY = "fortify"
    MEND = "mend"  # follows a FORTIFY that made a broken bank complete
    PLAY_STEAL = "play-steal"
    LOOK = "look"  # cards: the hand seen
    TAKE_BANK = "take-bank"
    BREAK = "break"  # follows a TAKE_BANK that left a complete bank broken
    TAKE_HAND = "take-hand"
    TAKE_NOTHING = "take-nothing"
    PLAY_SWAP = "play-swap"  # cards: the partner's hand
    TRADE = "trade"  # cards: given, taken
    DISCARD = "discard"
    END = "end"
    RESHUFFLE = "reshuffle"  # cards: the discards that became the deck
    LEAVE = "leave"


class Event(NamedTuple):
    did: Did
    seat: int
    other: int | None = None  # the victim, the partner, or the bank's owner
    kind: Kind | None = None
    cards: Cards = ()
    witnesses: tuple[int, ...] | None = None  # who saw the cards; None is everybody

    def seen_by(self, viewer: int | None) -> "Event":
        """The event as one seat, or a spectator, knows it."""
        if self.witnesses is None or viewer in self.witnesses:
            return self
        return Event(self.did, self.seat, self.other, self.kind, (), self.witnesses)
