"""The engine's moves, narrowed to those worth weighing."""

from collections.abc import Iterable, Iterator

from games.engine import protection
from games.engine.banks import BANK_SIZE, WINDOWS, Bank, Banks, Kind
from games.engine.cards import SUITS, WILD, Cards, without
from games.engine.moves import Drop, TakeFromBank
from games.engine.options import drops
from games.engine.perspective import Perspective

_LAID = Bank(Kind.RUN, (WILD,))  # stands in for the kinds that `drops` should skip


def thrifty_drops(hand: Cards, banks: Banks, most_wilds: int, each: int) -> Iterator[Drop]:
    """For each kind, a few drops that spend the fewest wilds and break up the fewest pairs."""
    faces = tuple([card for card in hand if card.suit])
    numbers, suits = [card.number for card in faces], [card.suit for card in faces]
    present = set(numbers)

    def regret(drop: Drop) -> float:
        spent = [card for card in drop.cards if not card.declared]
        suited = 0 if banks.suit.cards else sum([suits.count(card.suit) for card in spent])
        return sum([numbers.count(card.number) ** 2 for card in spent]) + suited / 2

    def most_held(kind: Kind) -> int:
        if kind is Kind.RUN:
            return max(map(len, map(present.intersection, WINDOWS)))
        if kind is Kind.SET:
            return max(map(numbers.count, present), default=0)
        return max(map(suits.count, SUITS))

    usable = min(most_wilds, hand.count(WILD))
    for bank in banks:
        if not bank.cards and (wilds := max(0, BANK_SIZE - most_held(bank.kind))) <= usable:
            only = Banks(*(bank if other is bank else _LAID for other in banks))
            found = dict.fromkeys(drops(faces + (WILD,) * wilds, only))
            yield from sorted(found, key=regret)[:each]


def after_drop(hand: Cards, banks: Banks, drop: Drop) -> tuple[Cards, Banks]:
    rest = without(hand, *(card.picked_up() for card in drop.cards))
    return rest, banks.holding(Bank(drop.kind, drop.cards))


def hand_is_open(view: Perspective, victim: int, by_steal_card: bool) -> bool:
    """Whether a steal that has yet to begin would reach this opponent's hand."""
    return not protection.of_hand(view, victim, by_steal_card)


def banks_in_reach(view: Perspective, victim: int) -> Banks:
    return Banks() if protection.of_player(view, victim) else view.banks[victim]


def is_only_a_look(view: Perspective, victims: Iterable[int], by_steal_card: bool) -> bool:
    """Whether house rules leave such a steal nothing to take."""
    return all(protection.of_steal(view, victim, by_steal_card) for victim in victims)


def bank_takes(banks: Banks) -> list[TakeFromBank]:
    return [TakeFromBank(bank.kind, card) for bank in banks for card in dict.fromkeys(bank.cards)]
