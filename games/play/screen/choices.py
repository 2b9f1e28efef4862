"""What the viewer could do with their hand and their selection, for lighting things up."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from games.engine import legality, moves, options
from games.engine.banks import Banks, Kind
from games.engine.cards import Card, Cards, in_order
from games.engine.errors import Illegal
from games.engine.perspective import Perspective
from games.engine.state import Phase
from games.play.screen import plans
from games.play.screen.scene import Scene

Found = TypeVar("Found")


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
    )
    if not selected:
        return choices
    drops, why_no_drop = _attempt(plans.drops, view, selected)
    fortifications = _attempt(plans.fortifications, view, selected)[0]
    return choices._replace(
        drops=tuple(dict.fromkeys(plan.moves[0].kind for plan in drops or ())),
        why_no_drop=why_no_drop,
        targets=frozenset(
            (owner, bank.kind) for plan in fortifications or () for owner, bank in plan.banks
        ),
        can_steal=bool(_attempt(plans.steal_card_uses, view, selected)[0]),
        can_discard=bool(_attempt(plans.discard, view, selected)[0]),
    )


def _attempt(
    planner: Callable[[Perspective, Cards], Found], view: Perspective, selected: Cards
) -> tuple[Found | None, Illegal | None]:
    try:
        return planner(view, selected), None
    except Illegal as illegal:
        return None, illegal


def _worth_pointing_out(scene: Scene) -> tuple[tuple[Kind, Cards], ...]:
    """A lesson lights only the bank that it is asking for."""
    if not scene.lesson:
        return _ready(scene.view.hand, scene.view.banks[scene.view.seat])
    move = scene.advice.move if scene.advice else None
    return (
        ((move.kind, scene.advice.cards),) if scene.advice and isinstance(move, moves.Drop) else ()
    )


@lru_cache(maxsize=1024)  # asked again for every card that the player selects
def _ready(hand: Cards, banks: Banks) -> tuple[tuple[Kind, Cards], ...]:
    """For each kind, the five cards that spend the fewest wilds and that other banks need least."""
    possible = list(options.drops(hand, banks))

    def cost(drop: moves.Drop) -> tuple[int, int]:
        shared = {card for other in possible if other.kind is not drop.kind for card in other.cards}
        return sum(card.declared for card in drop.cards), len(shared.intersection(drop.cards))

    cheapest = [
        min(same_kind, key=cost)
        for kind in Kind
        if (same_kind := [drop for drop in possible if drop.kind is kind][:60])
    ]
    return tuple((drop.kind, in_order(map(Card.picked_up, drop.cards))) for drop in cheapest)
