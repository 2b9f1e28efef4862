"""Which Run, Set and Suit a hand should aim for, and roughly how many turns away they are."""

from functools import cache
from typing import NamedTuple

from games.engine.banks import BANK_SIZE, WINDOWS, Banks
from games.engine.cards import NUMBERS, SUITS, WILD, Cards
from games.engine.perspective import Perspective

Outs = tuple[int, ...]  # by number: the copies that could still be drawn

COPIES = 8
_WINDOW_BITS = [(window, sum(1 << number for number in window)) for window in WINDOWS]
_RUN_TURNS = (0.0, 3.5, 5.8, 7.8, 9.6, 11.2)  # by gaps: any of them may be filled first
_SUIT_TURNS = 1.7
_SPARE_WILD_TURNS = 1.5
# The three banks are collected at once, so the slowest counts for more than its share.
_OVERLAP = 1.4


class Plan(NamedTuple):
    turns: float
    number: int
    suit: str
    window: range


def visible_outs(view: Perspective) -> Outs:
    """Counted from the hand and the table alone, with no memory of earlier turns."""
    outs = [COPIES] * (NUMBERS[-1] + 1)
    for cards in (view.hand, view.discard, *(banks.cards for banks in view.banks)):
        for card in cards:
            if card.suit and not card.declared:
                outs[card.number] -= 1
    return tuple(outs)


def best_plan(hand: Cards, banks: Banks, outs: Outs) -> Plan:
    """The quickest plan. A card that fits several banks goes to the Set, or else the Run."""
    wilds = hand.count(WILD)
    by_number = [0] * len(outs)
    by_suit: dict[str, list[int]] = {suit: [] for suit in SUITS}
    bits = dict.fromkeys(SUITS, 0)
    for number, suit, _ in hand:
        if suit:
            by_number[number] += 1
            by_suit[suit].append(number)
            bits[suit] |= 1 << number
    held = _union(bits)
    laid = sum(1 << card.number for card in banks.run.cards)
    runs = [
        (window, wanted & ~laid) for window, wanted in _WINDOW_BITS if wanted & laid or not laid
    ]
    fewest = min((wanted & ~held).bit_count() for _, wanted in runs)
    runs = [run for run in runs if (run[1] & ~held).bit_count() <= fewest + 1]
    set_lacks = max(0, BANK_SIZE - len(banks.set.cards))
    suit_lacks = BANK_SIZE - len(banks.suit.cards)
    numbers = _set_numbers(banks, by_number)

    best = Plan(float("inf"), 0, "", WINDOWS[0])
    for suit in _suits(banks, by_suit):
        off_suit = _union(bits, but=suit)
        for number in numbers:
            surplus = max(0, by_number[number] - set_lacks)
            set_short = max(0, set_lacks - by_number[number])
            for_run = held if surplus else held & ~(1 << number)
            for_suit = len(by_suit[suit]) - max(0, by_suit[suit].count(number) - surplus)
            for window, wanted in runs:
                gaps = (wanted & ~for_run).bit_count()
                borrowed = (wanted & for_run & ~off_suit).bit_count()
                suit_short = max(0, suit_lacks - for_suit + borrowed)
                turns = turns_away(set_short, outs[number], gaps, suit_short, wilds)
                if turns < best.turns:
                    best = Plan(turns, number, suit, window)
    return best


def spare_cards(hand: Cards, banks: Banks, plan: Plan) -> Cards:
    """The numbered cards for which the plan has no place."""
    spare = sorted((card for card in hand if card.suit), key=lambda card: card.suit == plan.suit)
    laid = {card.number for card in banks.run.cards}
    numbers = [plan.number] * (BANK_SIZE - len(banks.set.cards))
    for number in numbers + [number for number in plan.window if number not in laid]:
        if card := next((card for card in spare if card.number == number), None):
            spare.remove(card)
    suited = [card for card in spare if card.suit == plan.suit]
    suited.sort(key=lambda card: sum(other.number == card.number for other in hand))
    for card in suited[: max(0, BANK_SIZE - len(banks.suit.cards))]:
        spare.remove(card)
    return tuple(spare)


def _union(bits: dict[str, int], but: str = "") -> int:
    union = 0
    for suit, numbers in bits.items():
        if suit != but:
            union |= numbers
    return union


def _set_numbers(banks: Banks, by_number: list[int]) -> list[int]:
    if banks.set.cards:
        return [banks.set.cards[0].number]
    most = max(by_number)
    enough = most if most <= 2 else most - 1
    return [number for number in NUMBERS if by_number[number] >= enough]


def _suits(banks: Banks, by_suit: dict[str, list[int]]) -> list[str]:
    if banks.suit.cards:
        return [banks.suit.cards[0].suit]
    most = max(map(len, by_suit.values()))
    return [suit for suit in SUITS if len(by_suit[suit]) >= most - 1]


@cache
def turns_away(set_short: int, set_outs: int, gaps: int, suit_short: int, wilds: int) -> float:
    if wilds:
        shorts = [
            (set_short - 1, gaps, suit_short),
            (set_short, gaps - 1, suit_short),
            (set_short, gaps, suit_short - 1),
        ]
        uses = [turns_away(a, set_outs, b, c, wilds - 1) for a, b, c in shorts if min(a, b, c) >= 0]
        # A wild is worth a little more than the card it stands for: it can change its mind.
        return min(uses) - 0.3 if uses else -_SPARE_WILD_TURNS * wilds
    set_turns = sum(40 / (max(0, set_outs - found) + 3.5) for found in range(set_short))
    parts = (set_turns, _RUN_TURNS[gaps], _SUIT_TURNS * suit_short)
    return float(sum(part**_OVERLAP for part in parts) ** (1 / _OVERLAP))
