"""What a seat can remember of the other hands, from the events that it saw."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cards import STEAL, Card
from games.engine.events import Did, Event
from games.engine.perspective import Perspective
from games.engine.state import Phase

# Sets, because this loop runs over a whole game for every decision and they are quick to test.
_BLIND_DRAWS = frozenset({Did.DRAW_DECK})
_DISCARDS = frozenset({Did.DISCARD})
_OPEN_GAINS = frozenset({Did.DRAW_DISCARD, Did.TAKE_BANK})
_LAYINGS = frozenset({Did.DROP, Did.FORTIFY})
_STEAL_CARD_PLAYS = frozenset({Did.PLAY_STEAL, Did.PLAY_SWAP})
_SHOWINGS = frozenset({Did.LOOK, Did.PLAY_SWAP})


class Memory(NamedTuple):
    held: list[list[Card]]  # by seat: cards that are certainly in that hand
    declined: list[set[int]]  # by seat: numbers that it discarded, or left on the pile


def recall(view: Perspective) -> Memory:
    return Notebook(view.setup.players).recall(view)


class Notebook:
    """One seat's notes on one game. Kept from move to move, it reads each event only once."""

    def __init__(self, players: int) -> None:
        self._held: list[list[Card]] = [[] for _ in range(players)]
        self._declined: list[set[int]] = [set() for _ in range(players)]
        self._on_offer: list[int] = []
        self._events_read = 0

    def recall(self, view: Perspective) -> Memory:
        self.read(view.history[self._events_read :])
        self._events_read = len(view.history)
        held = self.held(view.hand_sizes)
        if view.viewer is not None:
            held[view.viewer] = list(view.hand)
        open_seat = view.setup.partner(view.seat) if view.phase is Phase.TRADE else view.victim
        if view.shown and open_seat is not None:
            held[open_seat] = list(view.shown)
        return Memory(held, [numbers.copy() for numbers in self._declined])

    def held(self, hand_sizes: tuple[int, ...]) -> list[list[Card]]:
        # Too many cards mean that the seat has left, or the history is not the whole game's.
        sizes = zip(self._held, hand_sizes, strict=True)
        return [cards[:] if len(cards) <= size else [] for cards, size in sizes]

    def read(self, events: Iterable[Event]) -> None:
        """Each must be as this seat saw it."""
        held, declined = self._held, self._declined
        for did, seat, other, _, cards, _ in events:
            if did in _BLIND_DRAWS:
                declined[seat].update(self._on_offer)
            elif did in _DISCARDS:
                _forget(held[seat], *cards)
                self._on_offer = [card.number for card in cards if card.suit]
                declined[seat].update(self._on_offer)
            elif did in _OPEN_GAINS:
                held[seat].append(cards[0].picked_up())
                self._on_offer = []
            elif did in _LAYINGS:
                _forget(held[seat], *cards)
            elif did in _STEAL_CARD_PLAYS:
                _forget(held[seat], STEAL)
                self._on_offer = []
            if other is None:
                continue
            if cards and did in _SHOWINGS:
                held[other] = list(cards)
            elif did is Did.TAKE_HAND:
                _hand_over(held[other], held[seat], cards)
            elif did is Did.TRADE:
                _hand_over(held[seat], held[other], cards[:1])
                _hand_over(held[other], held[seat], cards[1:])


def _forget(hand: list[Card], *cards: Card) -> None:
    for card in cards:
        if hand and (spent := card.picked_up()) in hand:
            hand.remove(spent)


def _hand_over(giver: list[Card], taker: list[Card], cards: tuple[Card, ...]) -> None:
    if cards:
        _forget(giver, *cards)
        taker += cards
    else:  # any card may have gone, so none is certain any longer
        giver.clear()
