"""From selected cards to the moves that they could mean. The engine judges every one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.engine import legality, moves
from games.engine.banks import WINDOWS, Bank, Kind
from games.engine.cards import NUMBERS, STEAL, SUITS, WILD, Card, Cards, in_order, wild_as
from games.engine.errors import Illegal
from games.engine.perspective import Perspective
from games.play.screen.fortifying import fortifications
from games.play.screen.plan import Plan, wins_with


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
            declares = any(card.declared for _, card in first.laid)
            return [] if others or declares else first.moves
    drops(view, selected)
    return []


def discard(view: Perspective, selected: Cards) -> moves.Discard:
    legality.check_moment(view, moves.Discard)
    if len(selected) != 1:
        raise Illegal("Select the one card to discard.")
    move = moves.Discard(selected[0])
    legality.check(view, move)
    return move


def steal_card_uses(view: Perspective, selected: Cards) -> list[moves.Steal | moves.Swap]:
    legality.check(view, moves.Steal())
    if selected != (STEAL,):
        raise Illegal("Select your Steal card alone to play it.")
    uses: list[moves.Steal | moves.Swap] = [moves.Steal(), moves.Swap()]
    return [move for move in uses if legality.refusal(view, move) is None]


def drops(view: Perspective, selected: Cards, kind: Kind | None = None) -> list[Plan]:
    """Each bank that the cards make, or the reason against the one that they come nearest to."""
    legality.check_moment(view, moves.Drop)
    if not selected:
        raise Illegal("First select five cards that make a Run, a Set or a Suit.")
    attempts = [it for it in _drop_attempts(selected, view.hand) if kind in (None, it.kind)]
    legal = [move for move in attempts if legality.refusal(view, move) is None]
    if not legal:
        legality.check(view, max(attempts, key=lambda move: _likeness(move, view)))
    return [_drop_plan(view, move) for move in legal]


def _drop_plan(view: Perspective, move: moves.Drop) -> Plan:
    bank = Bank(move.kind, move.cards)
    return Plan((move,), ((view.seat, bank),), wins_with(view, {(view.seat, bank.kind): bank}))


def _drop_attempts(selected: Cards, hand: Cards) -> Iterator[moves.Drop]:
    others = tuple(card for card in selected if card != WILD)
    # Wilds alone stand for what the rest of the hand can best fortify.
    faces = [card for card in others or hand if card.has_face] or [Card(NUMBERS[-1], SUITS[-1])]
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
