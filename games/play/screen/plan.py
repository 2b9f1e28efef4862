"""One meaning of a selection: its moves, and what they lead to."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine import moves
from games.engine.banks import Bank, Kind
from games.engine.cards import Card
from games.engine.perspective import Perspective


class Plan(NamedTuple):
    moves: tuple[moves.Drop | moves.Fortify, ...]
    banks: tuple[tuple[int, Bank], ...]  # each owner and bank that it changes, as it will be
    wins: bool = False

    @property
    def laid(self) -> list[tuple[Kind, Card]]:
        return [
            (move.kind, card)
            for move in self.moves
            for card in (move.cards if isinstance(move, moves.Drop) else (move.card,))
        ]

    @property
    def targets(self) -> list[tuple[int, Kind]]:
        return [(owner, bank.kind) for owner, bank in self.banks]


def wins_with(view: Perspective, changed: Mapping[tuple[int, Kind], Bank]) -> bool:
    return all(
        changed.get((owner, bank.kind), bank).complete
        for owner in view.setup.side(view.seat)
        for bank in view.banks[owner]
    )
