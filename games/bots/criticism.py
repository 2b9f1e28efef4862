"""What was wrong with a move, where the player could have seen it, and what was better."""

from collections import Counter

from games.bots.finish import winning_move
from games.bots.memory import recall
from games.bots.mending import helps_mend
from games.bots.plans import best_plan, spare_cards, visible_outs
from games.bots.reasons import Reason, reason_for
from games.engine import moves
from games.engine.cards import STEAL, WILD, Card, without
from games.engine.moves import TurnMove
from games.engine.naming import listed
from games.engine.perspective import Perspective


def reason_against(view: Perspective, played: TurnMove, better: TurnMove) -> Reason:
    advice = reason_for(view, better)
    fault = None if better == winning_move(view) else _fault(view, played, better)
    return Reason(f"{fault} {advice.template}") if fault else advice


def _fault(view: Perspective, played: TurnMove, better: TurnMove) -> str | None:
    match played:
        case moves.Discard(card):
            return _discard_fault(view, card)
        case moves.Drop(_, cards) if any(card.declared for card in cards):
            if not isinstance(better, moves.Drop) or not any(c.declared for c in better.cards):
                return "This drop put a wild on the table, where the next steal can take it."
        case moves.Fortify(card=card) if card.declared:
            return "A wild is safer in your hand than on the table, where a steal can take it."
        case moves.Fortify(card=card) if not isinstance(better, moves.Drop | moves.Steal):
            return f"It was better to keep [card {card}] in your hand, where it had other uses."
        case moves.Steal() if not isinstance(better, moves.Drop | moves.Swap):
            return "A Steal card keeps, and this one was likely to win more later."
        case moves.TakeNothing():
            return "A steal is free, and this one went unused."
    if isinstance(played, moves.Drop):
        if isinstance(better, moves.Drop):
            return _spent_wrongly(played, better)
        return f"This {played.kind.label} could have waited: its steal would win more later."
    return None


def _spent_wrongly(played: moves.Drop, better: moves.Drop) -> str:
    if played.kind is not better.kind:
        return f"The {better.kind.label} was a better bank to drop than the {played.kind.label}."
    kept = Counter(map(Card.picked_up, played.cards)) - Counter(map(Card.picked_up, better.cards))
    names = listed([f"[card {card}]" for card in kept])
    return (
        f"It was better to keep {names} out of this bank."
        if kept
        else "The wilds were better declared otherwise."
    )


def _discard_fault(view: Perspective, card: Card) -> str | None:
    if card in (WILD, STEAL):
        return f"Discarding [card {card}] offers the next player one of the best cards there is."
    follower = view.opponents(view.seat)[0]
    theirs = view.banks[follower]
    for bank in theirs:
        if helps_mend(bank, card):
            return f"The next player could use [card {card}] to mend their {bank.kind.label}."
    alike = sum(other.number == card.number for other in recall(view).held[follower])
    if alike >= 2 and not theirs.set.cards:
        return f"You had seen the next player with {alike} cards of the number that you discarded."
    if not _is_spare(view, card):
        return f"Your own banks needed [card {card}]."
    return _second_chance(view, card)


def _second_chance(view: Perspective, card: Card) -> str | None:
    """How a card outside the best plan might still have come in useful."""
    banks, others = view.banks[view.seat], without(view.hand, card)
    if not banks.set.cards and any(other.number == card.number for other in others):
        return f"You gave up [card {card}], one of a pair that might have grown into a Set."
    if not banks.suit.cards and sum(other.suit == card.suit for other in others) >= 2:
        return f"You gave up [card {card}], and with it a second way to a Suit."
    if not banks.run.cards and all(other.number != card.number for other in others):
        return f"You gave up [card {card}], and with it a second way to a Run."
    return None


def _is_spare(view: Perspective, card: Card) -> bool:
    banks = view.banks[view.seat]
    return card in spare_cards(view.hand, banks, best_plan(view.hand, banks, visible_outs(view)))
