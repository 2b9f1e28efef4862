"""Randomness that repeats: the same Perspective rolls the same way in every process."""

from random import Random

from games.engine.perspective import Perspective


def dice(view: Perspective) -> Random:
    cards = view.hand + view.discard[-3:] + view.shown
    return Random(f"{view.turns} {view.phase} {view.deck_size} {' '.join(map(str, cards))}")
