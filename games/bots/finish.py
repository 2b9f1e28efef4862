"""Finding a win that the hand already holds. No level overlooks one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from games.engine.banks import BANK_SIZE, WINDOWS, Bank, Banks, Kind
from games.engine.cards import NUMBERS, SUITS, WILD, Card, Cards, in_order, wild_as
from games.engine.moves import Drop, Fortify, TurnMove
from games.engine.perspective import Perspective
from games.engine.state import Phase


class Gap(NamedTuple):
    """A card that a bank still lacks, known by its number or by its suit."""

    owner: int
    kind: Kind
    number: int = 0
    suit: str = ""

    def filled_by(self, card: Card) -> bool:
        return card.number == self.number or card.suit == self.suit

    @property
    def wild(self) -> Card:
        return wild_as(self.number or NUMBERS[-1], self.suit or SUITS[-1])


def winning_move(view: Perspective) -> TurnMove | None:
    """The next step of a win with the cards in hand, if one can be made in this phase."""
    if view.phase not in (Phase.DRAW, Phase.PLAY):
        return None
    filling = winning_cards(view.hand, view.banks, view.seat, view.setup.side(view.seat))
    if not filling:
        return None
    for gap, card in filling:
        if view.banks[gap.owner].of(gap.kind).takes(card):
            return Fortify(gap.owner, gap.kind, card)
    if view.phase is Phase.DRAW:
        return None
    kind = filling[0][0].kind
    return Drop(kind, in_order(card for gap, card in filling if gap.kind is kind))


def winning_cards(
    hand: Cards, banks: Sequence[Banks], seat: int, side: Sequence[int]
) -> list[tuple[Gap, Card]] | None:
    """A card from the hand for every gap in the side's banks, or None if it falls short."""
    if any(not bank.cards for owner in side if owner != seat for bank in banks[owner]):
        return None
    faces = [card for card in hand if card.suit]
    wilds = hand.count(WILD)
    if sum(max(0, BANK_SIZE - len(bank.cards)) for bank in banks[seat]) > len(faces) + wilds:
        return None
    choices = []
    for owner in side:
        for bank in banks[owner]:
            if not bank.complete:
                choices.append(list(_ways_to_complete(owner, bank, faces, wilds)))
                if not choices[-1]:
                    return None
    for ways in product(*choices):
        if sum(short for short, _ in ways) > wilds:
            continue
        gaps = [gap for _, way in ways for gap in way]
        filled = _matched(gaps, faces)
        if len(gaps) - len(filled) <= wilds:
            return [(gap, filled.get(at, gap.wild)) for at, gap in enumerate(gaps)]
    return None


def _ways_to_complete(
    owner: int, bank: Bank, faces: list[Card], wilds: int
) -> Iterator[tuple[int, list[Gap]]]:
    """Each way within reach, with the fewest wilds that it could need."""
    lacking = BANK_SIZE - len(bank.cards)
    if bank.kind is Kind.RUN:
        laid = {card.number for card in bank.cards}
        held = {card.number for card in faces}
        for window in WINDOWS:
            numbers = set(window) - laid
            short = len(numbers - held)
            if short <= wilds and (not laid or len(numbers) < BANK_SIZE):
                yield short, [Gap(owner, bank.kind, number) for number in sorted(numbers)]
    elif bank.kind is Kind.SET:
        by_number = Counter(card.number for card in faces)
        for number in [bank.cards[0].number] if bank.cards else by_number or NUMBERS[:1]:
            if (short := max(0, lacking - by_number[number])) <= wilds:
                yield short, [Gap(owner, bank.kind, number)] * lacking
    else:
        by_suit = Counter(card.suit for card in faces)
        for suit in [bank.cards[0].suit] if bank.cards else SUITS:
            if (short := max(0, lacking - by_suit[suit])) <= wilds:
                yield short, [Gap(owner, bank.kind, suit=suit)] * lacking


def _matched(gaps: list[Gap], faces: list[Card]) -> dict[int, Card]:
    """A largest matching of gaps to cards, since one card often fits several banks."""
    gap_of: dict[int, int] = {}

    def place(gap: int, tried: set[int]) -> bool:
        for at, card in enumerate(faces):
            if at not in tried and gaps[gap].filled_by(card):
                tried.add(at)
                if at not in gap_of or place(gap_of[at], tried):
                    gap_of[at] = gap
                    return True
        return False

    for gap in range(len(gaps)):
        place(gap, set())
    return {gap: faces[at] for at, gap in gap_of.items()}
