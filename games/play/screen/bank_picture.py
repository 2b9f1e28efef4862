"""A bank as it is drawn: its cards, a Run's gaps, and what would mend it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.decks import Deck
from games.engine.banks import BANK_SIZE, Bank, Kind, shortest_ways_to_a_run
from games.engine.cards import Card
from games.engine.naming import Naming, listed
from games.templatetags.cards import spoken

RECIPES = {Kind.RUN: "5 in a row", Kind.SET: "5 of a number", Kind.SUIT: "5 of a suit"}


class BankPicture(NamedTuple):
    kind: str
    title: str
    condition: str  # empty, broken or complete
    note: str
    places: tuple[Card | None, ...]  # None is a gap in a Run
    description: str


@lru_cache(maxsize=4096)
def picture_of(bank: Bank, deck: Deck) -> BankPicture:
    title = bank.kind.label
    if not bank.cards:
        return BankPicture(bank.kind, title, "empty", RECIPES[bank.kind], (), f"{title}, empty")
    condition, note = ("complete", "") if bank.complete else ("broken", _needs(bank, deck))
    state = ", ".join(filter(None, (title, condition, note)))
    description = f"{state}: {spoken(bank.cards, deck.naming)}"
    return BankPicture(bank.kind, title, condition, note, _places(bank), description)


def _places(bank: Bank) -> tuple[Card | None, ...]:
    if bank.kind is not Kind.RUN:
        return bank.cards
    by_number = {card.number: card for card in bank.cards}
    return tuple(map(by_number.get, range(min(by_number), max(by_number) + 1)))


def _needs(bank: Bank, deck: Deck) -> str:
    naming, first = deck.naming, bank.cards[0]
    short = BANK_SIZE - len(bank.cards)
    if bank.kind is Kind.RUN:
        ways = shortest_ways_to_a_run([card.number for card in bank.cards])
        short = len(ways[0])
        if short == 1:
            return _needs_numbers([way[0] for way in ways], "or", naming)
        if short == 2 and len(ways) == 1:
            return _needs_numbers(ways[0], "and", naming)
    elif bank.kind is Kind.SET and short == 1:
        return _needs_numbers([first.number], "or", naming)
    return f"needs {short} more"


def _needs_numbers(numbers: Sequence[int], conjunction: str, naming: Naming) -> str:
    """With an article, since "needs 4" reads as four more cards."""
    names = [naming.a_number(numbers[0]), *map(naming.number, numbers[1:])]
    return f"needs {listed(names, conjunction)}"
