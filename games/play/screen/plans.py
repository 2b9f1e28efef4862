"""From selected cards to the moves that they could mean. The engine judges every one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import legality, moves
from games.engine.banks import WINDOWS, Bank, Kind, check_fortify
from games.engine.cards import NUMBERS, STEAL, SUITS, WILD, Card, Cards, in_order, wild_as, without
from games.engine.errors import Illegal
from games.engine.options import ways_in
from games.engine.perspective import Perspective

MOST_PLANS = 8


class Plan(NamedTuple):
    moves: tuple[moves.Drop | moves.Fortify, ...]
    banks: tuple[tuple[int, Bank], ...]  # each owner and bank that it changes, as it will be

    @property
    def laid(self) -> list[tuple[Kind, Card]]:
        return [
            (move.kind, card)
            for move in self.moves
            for card in (move.cards if isinstance(move, moves.Drop) else (move.card,))
        ]


def only_meaning(
    view: Perspective, selected: Cards, action: str, bank: tuple[int, Kind] | None
) -> Sequence[moves.TurnMove]:
    """The moves to play at once, or none if the player must first confirm or choose."""
    match action:
        case "discard":
            return [discard(view, selected)]
        case "steal":
            uses = steal_card_uses(view, selected)
            return [] if view.setup.teams else uses
        case "fortify":
            first, *others = fortifications(view, selected, bank)
            return [] if others or len(first.banks) > 1 or WILD in selected else first.moves
    drops(view, selected)
    return []


def discard(view: Perspective, selected: Cards) -> moves.Discard:
    legality.check_moment(view, moves.Discard)
    if len(selected) != 1:
        raise Illegal("Select the one card to discard, then press Discard.")
    move = moves.Discard(selected[0])
    legality.check(view, move)
    return move


def steal_card_uses(view: Perspective, selected: Cards) -> list[moves.Steal | moves.Swap]:
    legality.check(view, moves.Steal())
    if selected != (STEAL,):
        raise Illegal("Select your Steal card alone to play it.")
    uses: list[moves.Steal | moves.Swap] = [moves.Steal(), moves.Swap()]
    return [move for move in uses if legality.refusal(view, move) is None]


def drops(view: Perspective, selected: Cards) -> list[Plan]:
    """Each bank that the cards make, or the reason against the one that they come nearest to."""
    legality.check_moment(view, moves.Drop)
    if not selected:
        raise Illegal("Select five cards that make a Run, a Set or a Suit, then press Drop.")
    attempts = list(_drop_attempts(selected))
    legal = [move for move in attempts if legality.refusal(view, move) is None]
    if not legal:
        legality.check(view, max(attempts, key=lambda move: _likeness(move, view)))
    return [Plan((move,), ((view.seat, Bank(move.kind, move.cards)),)) for move in legal]


def _drop_attempts(selected: Cards) -> Iterator[moves.Drop]:
    others = tuple(card for card in selected if card != WILD)
    faces = [card for card in others if card.has_face] or [Card(NUMBERS[-1], SUITS[-1])]
    wilds = len(selected) - len(others)
    number = Counter(card.number for card in faces).most_common(1)[0][0]
    suit = Counter(card.suit for card in faces).most_common(1)[0][0]

    held = {card.number for card in others if card.has_face}
    for numbers in _wild_numbers(held, wilds):
        yield moves.Drop(Kind.RUN, in_order((*others, *(wild_as(n, suit) for n in numbers))))
    for kind in (Kind.SET, Kind.SUIT):
        yield moves.Drop(kind, in_order(others + (wild_as(number, suit),) * wilds))


def _wild_numbers(held: set[int], wilds: int) -> list[list[int]]:
    """Where the wilds can stand in a Run. If nowhere, they fill what gaps they can."""
    length = len(held) + wilds
    rows = [range(low, low + length) for low in NUMBERS if low + length - 1 in NUMBERS]
    fitting = [[n for n in row if n not in held] for row in rows if held <= set(row)]
    gaps = [n for n in range(min(held, default=0), max(held, default=0)) if n not in held]
    return fitting or [gaps[:wilds]]


def _likeness(move: moves.Drop, view: Perspective) -> tuple[int, bool]:
    faces = [card for card in move.cards if card.has_face and not card.declared]
    groups: Sequence[int]
    if move.kind is Kind.RUN:
        groups = [len({card.number for card in faces} & set(window)) for window in WINDOWS]
    else:
        traits = Counter(card.number if move.kind is Kind.SET else card.suit for card in faces)
        groups = list(traits.values())
    return max(groups, default=0), not view.banks[view.seat].of(move.kind).cards


def fortifications(
    view: Perspective, selected: Cards, only: tuple[int, Kind] | None = None
) -> list[Plan]:
    """Each way to add all the cards: to one bank if any takes them all, or else spread about."""
    legality.check_moment(view, moves.Fortify)
    side = sorted(view.setup.side(view.seat), key=lambda seat: seat != view.seat)
    banks = [(owner, bank) for owner in side for bank in view.banks[owner] if bank.cards]
    if only:
        banks = [(owner, bank) for owner, bank in banks if (owner, bank.kind) == only]
    if not banks:
        raise Illegal("Fortifying adds cards to a bank on the table. Drop a bank first.")
    if not selected:
        raise Illegal("Select the cards to add to a bank, then press Fortify.")
    banks.sort(key=lambda place: place[1].complete)
    plans = [plan for owner, bank in banks for plan in _into(owner, bank, selected)]
    return plans[:MOST_PLANS] or [_spread(view, banks, selected)]


def _into(owner: int, bank: Bank, cards: Cards) -> list[Plan]:
    ways: dict[Bank, tuple[tuple[moves.Fortify, ...], Cards]] = {bank: ((), cards)}
    for _ in cards:
        ways = {
            grown.plus(card): ((*made, moves.Fortify(owner, bank.kind, card)), without(rest, held))
            for grown, (made, rest) in ways.items()
            # A real card that fits goes first, so that no wild takes its number.
            for held in [next((card for card in rest if grown.takes(card)), WILD)]
            if held in rest
            for card in ways_in(grown, held)
        }
    best_first = sorted(ways, key=lambda grown: not grown.complete)
    return [Plan(ways[grown][0], ((owner, grown),)) for grown in best_first[:MOST_PLANS]]


def _spread(view: Perspective, banks: list[tuple[int, Bank]], cards: Cards) -> Plan:
    grown, made = list(banks), []
    while cards:
        fits = (
            (at, held, card)
            for held in cards
            for at, (_, bank) in enumerate(grown)
            for card in ways_in(bank, held)
        )
        if (fit := next(fits, None)) is None:
            if len(grown) == 1 or cards[0] == STEAL:
                check_fortify(grown[0][1], cards[0])
            whose = "your side's" if view.setup.teams else "your"
            raise Illegal(f"None of {whose} banks takes {{card}}.", cards[0])
        at, held, card = fit
        owner, bank = grown[at]
        grown[at], cards = (owner, bank.plus(card)), without(cards, held)
        made.append(moves.Fortify(owner, bank.kind, card))
    return Plan(tuple(made), tuple(place for place in grown if place not in banks))
