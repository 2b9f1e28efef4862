"""A position as a row of small counts, which is cheap to copy, edit and stack into arrays.

A row has one block for the table, then one for each seat still playing, the viewer's first.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache

from games.bots.memory import Memory
from games.engine.banks import Banks, Kind
from games.engine.cards import FACES, FULL_DECK, PLAYED_STEAL, STEAL, SUITS, WILD, Card, wild_as
from games.engine.house_rules import STEAL_FROM_HAND
from games.engine.perspective import Perspective

Sketch = bytearray

HAND_CARDS = (*FACES, WILD, STEAL)
SLOT = {card: at for at, card in enumerate(HAND_CARDS)}
SLOT |= {wild_as(face.number, face.suit): SLOT[WILD] for face in FACES}
SLOT[PLAYED_STEAL] = SLOT[STEAL]

# The table's block. ON_OFFER is the slot of the card that can be picked up, or NO_CARD.
UNSEEN, ON_OFFER, STAGE, ROUND, DECK, HOUSE_RULE = 0, 50, 51, 52, 53, 54
FULL_HAND, TABLE_SIZE = 55, 56
NO_CARD = len(HAND_CARDS)
# A seat's block. BANKED counts real faces in any bank, which is what a thief would get.
HAND, HIDDEN, BANKED, RUN, SET, SUIT, WILDS = 0, 50, 51, 99, 111, 123, 127
DECLINED, VICTIM, SEAT_SIZE = 130, 142, 143

_COPIES = bytes(FULL_DECK.count(card) for card in HAND_CARDS)
_WILDS_IN = {kind: WILDS + at for at, kind in enumerate(Kind)}


class Stage(IntEnum):
    """What the viewer has still to do this turn."""

    ENDED = 0
    PLAYING = 1
    STEALING = 2
    SWAPPING = 3
    DRAWING = 4


def seats_from(view: Perspective) -> list[int]:
    """The seats still playing, in turn order from the seat to act."""
    around = ((view.seat + step) % view.setup.players for step in view.setup.seats)
    return [seat for seat in around if seat not in view.left]


def block(place: int) -> int:
    return TABLE_SIZE + SEAT_SIZE * place


def sketch_of(view: Perspective, memory: Memory, stage: Stage) -> Sketch:
    seats = seats_from(view)
    row = bytearray(block(len(seats)))
    row[UNSEEN:ON_OFFER] = _COPIES
    row[ON_OFFER] = on_offer(view.discard)
    row[STAGE] = stage
    row[ROUND] = view.turns // view.setup.players
    row[DECK] = view.deck_size
    row[HOUSE_RULE] = STEAL_FROM_HAND in view.setup.house_rules
    row[FULL_HAND] = view.setup.hand_size
    seen = [SLOT[card] for card in view.discard]
    for place, seat in enumerate(seats):
        start, held = block(place), memory.held[seat]
        row[start : start + SEAT_SIZE], banked = _laid_out(view.banks[seat])
        in_hand = [SLOT[card] for card in held]
        for slot in in_hand:
            row[start + HAND + slot] += 1
        row[start + HIDDEN] = view.hand_sizes[seat] - len(held)
        for number in memory.declined[seat]:
            row[start + DECLINED + number - 1] = 1
        seen += in_hand
        seen += banked
    for slot in seen:
        if row[UNSEEN + slot]:
            row[UNSEEN + slot] -= 1
    return row


def on_offer(discard: Sequence[Card]) -> int:
    return SLOT[discard[-1]] if discard and discard[-1] != PLAYED_STEAL else NO_CARD


def change_bank(row: Sketch, start: int, kind: Kind, card: Card, change: int) -> None:
    """Add a card to a bank of the seat whose block begins at `start`, or with -1 remove it."""
    for count in bank_counts(kind, card):
        row[start + count] += change


@cache
def bank_counts(kind: Kind, card: Card) -> tuple[int, int]:
    """The two places in a seat's block that count a card in a bank: as loot, and as a member."""
    loot = _WILDS_IN[kind] if card.declared else BANKED + SLOT[card]
    if kind is Kind.SUIT:
        return loot, SUIT + SUITS.index(card.suit)
    return loot, (RUN if kind is Kind.RUN else SET) + card.number - 1


@lru_cache(maxsize=4096)
def _laid_out(banks: Banks) -> tuple[bytes, tuple[int, ...]]:
    """A seat's block with nothing but its banks, and the slots of the cards in them."""
    row = bytearray(SEAT_SIZE)
    for kind, cards in banks:
        for card in cards:
            change_bank(row, 0, kind, card, 1)
    return bytes(row), tuple(SLOT[card] for card in banks.cards)
