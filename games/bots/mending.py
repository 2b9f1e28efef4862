"""How far a bank on the table is from complete."""

from functools import lru_cache

from games.engine.banks import BANK_SIZE, Bank, Kind, shortest_ways_to_a_run
from games.engine.cards import Card

# Roughly how long each missing card takes to find.
MENDING_TURNS = {Kind.RUN: 2.5, Kind.SET: 6.0, Kind.SUIT: 1.0}


@lru_cache(maxsize=4096)
def cards_lacking(bank: Bank) -> int:
    if bank.kind is Kind.RUN:
        return len(shortest_ways_to_a_run({card.number for card in bank.cards})[0])
    return max(0, BANK_SIZE - len(bank.cards))


def helps_mend(bank: Bank, card: Card) -> bool:
    return bank.broken and bank.takes(card) and cards_lacking(bank.plus(card)) < cards_lacking(bank)
