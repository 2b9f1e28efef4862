"""Shuffles that anyone can repeat from the seed, in any language."""

from collections.abc import Iterable
from hashlib import sha256

from games.engine.cards import Card, Cards


def shuffled(cards: Iterable[Card], seed: str, number: int) -> Cards:
    """The game's shuffle `number` of these cards, top card first."""
    ordered = sorted(card.picked_up() for card in cards)
    keys = [sha256(f"{seed}:{number}:{at}".encode()).digest() for at in range(len(ordered))]
    return tuple(card for _, card in sorted(zip(keys, ordered, strict=True)))


def fingerprint(seed: str) -> str:
    """Shown from the first move, to prove later that the seed never changed."""
    return sha256(seed.encode()).hexdigest()
