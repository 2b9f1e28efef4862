"""The banks that a hand could drop, and which five cards to offer for each."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from games.engine import options
from games.engine.banks import BANK_SIZE, Bank, Banks, Kind
from games.engine.cards import Card, Cards, in_order, without
from games.play.screen.sharing import Sharing

MOST_TRIED = 126  # every five of nine cards


class Ready(NamedTuple):
    kind: Kind
    fives: tuple[Cards, ...]  # the best, and then one for each other card that could be in it


@lru_cache(maxsize=1024)  # asked again for every card that the player selects
def ready_to_drop(hand: Cards, banks: Banks, partners: tuple[Bank, ...]) -> tuple[Ready, ...]:
    """The best five cards leave a win or a second drop in the hand, if any do.

    Among those, they spend the fewest wilds and are the ones that other banks need least.
    """
    possible = list(options.drops(hand, banks))
    ready = []
    for kind in dict.fromkeys(drop.kind for drop in possible):
        shared = {card for other in possible if other.kind is not kind for card in other.cards}
        cheapest_first = sorted(
            (drop.cards for drop in possible if drop.kind is kind),
            key=lambda cards: (sum(it.declared for it in cards), len(shared.intersection(cards))),
        )
        fives = list(dict.fromkeys(in_order(map(Card.picked_up, it)) for it in cheapest_first))
        # The whole hand is tried first, which spares the search when no five could lead on.
        hopeful = len(fives) > 1 and _leads_on(hand, banks, kind, partners)
        leading_on = (
            five
            for five in islice(fives, MOST_TRIED if hopeful else 0)
            if _leads_on(without(hand, *five), banks, kind, partners)
        )
        ready.append(Ready(kind, _with_every_card(next(leading_on, fives[0]), fives)))
    return tuple(ready)


def _with_every_card(best: Cards, cheapest_first: Sequence[Cards]) -> tuple[Cards, ...]:
    offered, covered = [best], set(best)
    for five in cheapest_first:
        if not covered.issuperset(five):
            offered.append(five)
            covered.update(five)
    return tuple(offered)


def _leads_on(rest: Cards, banks: Banks, dropped: Kind, partners: tuple[Bank, ...]) -> bool:
    others = [bank for bank in banks if bank.kind is not dropped]
    if not all(bank.cards for bank in others):
        again = options.drops(rest, banks.holding(Bank(dropped, rest)))  # any cards fill its place
        return len(rest) >= BANK_SIZE and next(again, None) is not None
    short = [bank for bank in (*others, *partners) if not bank.complete]
    return all(bank.cards for bank in short) and Sharing(short, rest).mending_all() is not None
