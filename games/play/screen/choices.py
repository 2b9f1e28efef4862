"""What the viewer could do with their hand and their selection, for lighting things up."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from games.engine import legality, moves, options
from games.engine.banks import BANK_SIZE, Bank, Banks, Kind
from games.engine.cards import STEAL, Card, Cards, in_order, without
from games.engine.errors import Illegal
from games.engine.perspective import Perspective
from games.engine.state import Phase
from games.play.screen import fortifying, plans
from games.play.screen.scene import Scene
from games.play.screen.sharing import Sharing

Found = TypeVar("Found")
MOST_TRIED = 126  # every five of nine cards


class Choices(NamedTuple):
    fitting: frozenset[Card] = frozenset()  # cards in hand that a bank takes
    ready: tuple[tuple[Kind, Cards], ...] = ()  # banks that can be dropped, with their cards
    drops: tuple[Kind, ...] = ()  # what the selection makes
    why_no_drop: Illegal | None = None
    targets: frozenset[tuple[int, Kind]] = frozenset()  # banks that take the selection
    can_draw_deck: bool = False
    can_draw_discard: bool = False
    can_steal: bool = False
    can_discard: bool = False
    can_end: bool = False
    steal_card_seats: tuple[int, ...] = ()  # whom a Steal card in the hand can be played on

    @property
    def can_only_end(self) -> bool:
        return self.can_end and not (self.fitting or self.ready or self.steal_card_seats)


def choices_in(scene: Scene) -> Choices:
    view, selected = scene.view, scene.selected
    if not scene.is_playing:
        return Choices()
    fitting = options.fitting_cards(view)
    if not view.to_act:
        return Choices(fitting)
    choices = Choices(
        fitting,
        _worth_pointing_out(scene) if view.phase is Phase.PLAY else (),
        can_draw_deck=legality.refusal(view, moves.DrawDeck()) is None,
        can_draw_discard=legality.refusal(view, moves.DrawDiscard()) is None,
        can_end=legality.refusal(view, moves.End()) is None,
        steal_card_seats=_steal_card_seats(view) if STEAL in view.hand else (),
    )
    if not selected:
        return choices
    drops, why_no_drop = _attempt(plans.drops, view, selected)
    return choices._replace(
        drops=tuple(dict.fromkeys(plan.moves[0].kind for plan in drops or ())),
        why_no_drop=why_no_drop,
        targets=_attempt(fortifying.targets, view, selected)[0] or frozenset(),
        can_steal=bool(_attempt(plans.steal_card_uses, view, selected)[0]),
        can_discard=bool(_attempt(plans.discard, view, selected)[0]),
    )


def _steal_card_seats(view: Perspective) -> tuple[int, ...]:
    looking, partner = view._replace(phase=Phase.LOOK), view.setup.partner(view.seat)
    opponents = () if legality.refusal(view, moves.Steal()) else view.opponents(view.seat)
    seats = [seat for seat in opponents if not legality.refusal(looking, moves.Look(seat))]
    if partner is not None and not legality.refusal(view, moves.Swap()):
        seats.append(partner)
    return tuple(seats)


def _attempt(
    planner: Callable[[Perspective, Cards], Found], view: Perspective, selected: Cards
) -> tuple[Found | None, Illegal | None]:
    try:
        return planner(view, selected), None
    except Illegal as illegal:
        return None, illegal


def _worth_pointing_out(scene: Scene) -> tuple[tuple[Kind, Cards], ...]:
    """A lesson lights only the bank that it is asking for."""
    view = scene.view
    if not scene.script:
        partner = view.setup.partner(view.seat)
        theirs = () if partner is None else view.banks[partner]
        return ready_to_drop(view.hand, view.banks[view.seat], theirs)
    move = scene.advice.move if scene.advice else None
    return (
        ((move.kind, scene.advice.cards),) if scene.advice and isinstance(move, moves.Drop) else ()
    )


@lru_cache(maxsize=1024)  # asked again for every card that the player selects
def ready_to_drop(
    hand: Cards, banks: Banks, partners: tuple[Bank, ...]
) -> tuple[tuple[Kind, Cards], ...]:
    """For each kind, five cards that leave a win or a second drop in the hand, if any do.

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
        fives = dict.fromkeys(in_order(map(Card.picked_up, cards)) for cards in cheapest_first)
        # The whole hand is tried first, which spares the search when no five could lead on.
        hopeful = _leads_on(hand, banks, kind, partners)
        leading_on = (
            five
            for five in islice(fives, MOST_TRIED if hopeful else 0)
            if _leads_on(without(hand, *five), banks, kind, partners)
        )
        ready.append((kind, next(leading_on, next(iter(fives)))))
    return tuple(ready)


def _leads_on(rest: Cards, banks: Banks, dropped: Kind, partners: tuple[Bank, ...]) -> bool:
    others = [bank for bank in banks if bank.kind is not dropped]
    if not all(bank.cards for bank in others):
        again = options.drops(rest, banks.holding(Bank(dropped, rest)))  # any cards fill its place
        return len(rest) >= BANK_SIZE and next(again, None) is not None
    short = [bank for bank in (*others, *partners) if not bank.complete]
    return all(bank.cards for bank in short) and Sharing(short, rest).mending_all() is not None
