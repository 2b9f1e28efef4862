"""Why a move is good, in words that any deck's Naming can fill in later."""

import re
from dataclasses import dataclass

from games.bots.finish import winning_cards, winning_move
from games.bots.mending import helps_mend
from games.bots.plans import Plan, best_plan, spare_cards, visible_outs
from games.bots.shortlists import banks_in_reach, hand_is_open, is_only_a_look, thrifty_drops
from games.engine import moves
from games.engine.banks import BANK_SIZE, Kind
from games.engine.cards import STEAL, WILD, Card
from games.engine.house_rules import NO_HAND_STEALS, STEAL_FROM_HAND
from games.engine.legality import can_draw_from
from games.engine.moves import TurnMove
from games.engine.naming import Naming
from games.engine.notation import parse_card
from games.engine.options import legal_moves
from games.engine.perspective import Perspective

_BLANK = re.compile(r"\[(card|number|suit) (\S+?)\]")


@dataclass(frozen=True)
class Reason:
    """Text with blanks such as `[card 7H]`, `[number 7]` and `[suit H]`."""

    template: str

    def worded(self, naming: Naming) -> str:
        def name(blank: re.Match[str]) -> str:
            sort, value = blank.groups()
            if sort == "card":
                return naming.a_card(parse_card(value))
            return naming.number(int(value)) if sort == "number" else naming.suit(value)

        return _BLANK.sub(name, self.template)


def reason_for(view: Perspective, move: TurnMove) -> Reason:
    """One or two sentences for the seat to act, from what that seat can see."""
    if move == winning_move(view) and isinstance(move, moves.Drop | moves.Fortify):
        return Reason(f"You hold all you need to win this turn. {_laying(view, move)}.")
    return Reason(_explained(view, move))


def _explained(view: Perspective, move: TurnMove) -> str:
    match move:
        case moves.DrawDeck():
            return _blind_draw(view)
        case moves.DrawDiscard():
            return f"Pick up [card {view.discard[-1]}]: {_use(view, view.discard[-1])}."
        case moves.Drop():
            return f"{_laying(view, move)}. {_drop_reward(view, move)}"
        case moves.Fortify():
            return f"{_laying(view, move)}: {_fortify_reward(view, move)}."
        case moves.Steal():
            return f"Play your Steal card: {_prospect(view, view.opponents(view.seat), True)}."
        case moves.Swap():
            return "Play your Steal card to swap: one card each way can help both of your hands."
        case moves.Look(victim):
            prospect = _prospect(view, [victim], view.by_steal_card)
            return f"Steal from {_placed(view, victim)}: {prospect}."
        case moves.TakeFromBank():
            return _bank_take(view, move)
        case moves.TakeFromHand(card):
            return _hand_take(view, card)
        case moves.TakeNothing() if legal_moves(view) == [move]:
            return "Take nothing: there is no card here that you may take."
        case moves.TakeNothing():
            return "Take nothing: no card here is worth a place in your hand."
        case moves.Trade(given, taken):
            return (
                f"Give [card {given}] and take [card {taken}]. "
                "That leaves your two hands closest to six banks."
            )
        case moves.Discard(card):
            return _discard(view, card)
    return f"End your turn and keep your cards. {_holding_back(view) or _aim(view)}"


def _blind_draw(view: Perspective) -> str:
    if not can_draw_from(view.discard):
        return "Draw from the deck: the discard pile has nothing that you may pick up."
    top = view.discard[-1]
    if bank := next((bank for bank in view.banks[view.seat] if helps_mend(bank, top)), None):
        return (
            f"Draw from the deck. The discard would help to mend your {bank.kind.label}, "
            "but a new card may be one that is harder to find."
        )
    return f"Draw from the deck: a new card promises more than [card {top}]."


def _placed(view: Perspective, seat: int) -> str:
    steps = (seat - view.seat) % view.setup.players
    if steps == 1:
        return "the next player"
    return "the player before you" if steps == view.setup.players - 1 else "the player opposite"


def _holding_back(view: Perspective) -> str:
    """Why not to do what the table is pointing out."""
    banks = view.banks[view.seat]
    if drop := next(thrifty_drops(view.hand, banks, BANK_SIZE, each=1), None):
        if any(card.declared for card in drop.cards):
            return f"Your {drop.kind.label} would need a wild, which could then be stolen."
        return f"Your {drop.kind.label} can wait until its steal would win more."
    if any(helps_mend(bank, card) for bank in banks for card in view.hand):
        return "Mending can wait: a card is safe in your hand, and on the table it could be stolen."
    return ""


def _plan(view: Perspective, *extra: Card) -> Plan:
    return best_plan((*view.hand, *extra), view.banks[view.seat], visible_outs(view))


def _use(view: Perspective, card: Card) -> str:
    """What a card that is not yet in the hand would be good for."""
    hand, banks, side = (*view.hand, card), view.banks[view.seat], view.setup.side(view.seat)
    if winning_cards(hand, view.banks, view.seat, side):
        return "with it you can win this turn"
    if card == WILD:
        return "it can stand for any card, and a Set is hard to finish without one"
    if card == STEAL:
        return "it gives you a steal whenever you want one"
    for owner in side:
        for bank in view.banks[owner]:
            if helps_mend(bank, card):
                return f"it helps to mend {_whose(view, owner)} {bank.kind.label}"
    plan = _plan(view, card)
    alike = sum(other.number == card.number for other in hand)
    if not banks.set.cards and alike > 1 and card.number == plan.number:
        return f"you will hold {alike} cards of that number, towards a Set"
    if not banks.run.cards and alike == 1 and card.number in plan.window:
        return f"it fits a Run from [number {plan.window[0]}] to [number {plan.window[-1]}]"
    if not banks.suit.cards and card.suit == plan.suit:
        return f"it builds your Suit of [suit {card.suit}]"
    if not banks.set.cards and alike > 1:
        return "it matches a number that you hold, which gives you another way to a Set"
    if any(bank.takes(card) for bank in banks):
        return "it fits one of your banks, as a spare in case of a steal"
    return "it keeps your options open, and keeps the card from your opponents"


def _whose(view: Perspective, owner: int) -> str:
    return "your" if owner == view.seat else "your partner's"


def _laying(view: Perspective, move: moves.Drop | moves.Fortify) -> str:
    if isinstance(move, moves.Fortify):
        return f"Add [card {move.card}] to {_whose(view, move.owner)} {move.kind.label}"
    first, last = move.cards[0], move.cards[-1]
    return {
        Kind.RUN: f"Drop your Run from [number {first.number}] to [number {last.number}]",
        Kind.SET: f"Drop your Set of [number {first.number}]s",
        Kind.SUIT: f"Drop your Suit of [suit {first.suit}]",
    }[move.kind] + _with_wilds(sum(card.declared for card in move.cards))


def _with_wilds(wilds: int) -> str:
    return "" if not wilds else ", using a wild" if wilds == 1 else f", using {wilds} wilds"


def _drop_reward(view: Perspective, drop: moves.Drop) -> str:
    victims = view.opponents(view.seat)
    if any(card.declared for seat in victims for card in banks_in_reach(view, seat).cards):
        return "It earns a steal, and there is a wild on the table for you to take."
    reward = "a look" if is_only_a_look(view, victims, by_steal_card=False) else "a steal"
    keeps_a_wild = view.hand.count(WILD) > sum(card.declared for card in drop.cards)
    banks_shield = {STEAL_FROM_HAND, NO_HAND_STEALS}.isdisjoint(view.setup.house_rules)
    if keeps_a_wild and banks_shield and not view.banks[view.seat].cards:
        return f"It earns {reward}, and with a bank down nobody can take from your hand."
    return f"It earns {reward} and makes room in your hand."


def _fortify_reward(view: Perspective, move: moves.Fortify) -> str:
    bank = view.banks[move.owner].of(move.kind)
    if helps_mend(bank, move.card):
        mended = bank.plus(move.card).complete
        return "that makes it complete again" if mended else "that brings it closer to mended"
    if bank.broken:
        return "that opens another way to mend it, and frees a place in your hand"
    return "an extra card guards it against a steal, and frees a place in your hand"


def _prospect(view: Perspective, victims: list[int], by_steal_card: bool) -> str:
    if is_only_a_look(view, victims, by_steal_card):
        return "a house rule leaves nothing to take, but you will see a whole hand"
    cards = [card for victim in victims for card in banks_in_reach(view, victim).cards]
    if any(card.declared for card in cards):
        return "there is a wild on the table for you to take"
    if any(hand_is_open(view, victim, by_steal_card) for victim in victims):
        return "you can see a whole hand and take the best card in it"
    best = min(cards, key=lambda card: _plan(view, card).turns)
    if _plan(view, best).turns < _plan(view).turns:
        return f"[card {best}] is there to take, and {_use(view, best)}"
    return "taking a card from a bank will slow its owner down"


def _hand_take(view: Perspective, card: Card) -> str:
    taking = f"Take [card {card}] from their hand"
    alike = sum(other.number == card.number for other in view.shown)
    if card.has_face and alike >= 3:
        return f"{taking}: they hold {alike} of that number, and are close to a Set."
    return f"{taking}: {_use(view, card)}."


def _bank_take(view: Perspective, move: moves.TakeFromBank) -> str:
    assert view.victim is not None
    bank, card = view.banks[view.victim].of(move.kind), move.card.picked_up()
    taking = f"Take [card {card}] from their {move.kind.label}"
    breaks = bank.complete and not bank.minus(move.card).complete
    if card == WILD or _plan(view, card).turns < _plan(view).turns:
        return f"{taking}: {_use(view, card)}." + " It also breaks their bank." * breaks
    if breaks:
        return f"{taking}: that breaks it, and they cannot win until it is mended."
    return f"{taking}: that leaves the bank weaker."


def _discard(view: Perspective, card: Card) -> str:
    spare = card in spare_cards(view.hand, view.banks[view.seat], _plan(view))
    why = "your banks do not need it" if spare else "it is the card that you will miss least"
    return f"Discard [card {card}]: {why}. {_holding_back(view) or _aim(view)}"


def _aim(view: Perspective) -> str:
    banks, plan = view.banks[view.seat], _plan(view)
    if not banks.set.cards and sum(card.number == plan.number for card in view.hand) > 1:
        return f"Look out for another [number {plan.number}] for your Set."
    if broken := [bank for bank in banks if bank.broken]:
        return f"Look out for a card to mend your {broken[0].kind.label}."
    if not banks.run.cards:
        return f"Aim for a Run from [number {plan.window[0]}] to [number {plan.window[-1]}]."
    if not banks.suit.cards:
        return f"Collect [suit {plan.suit}] for your Suit."
    if not banks.set.cards:
        return "Collect cards of one number for your Set."
    return "Your banks are complete, so look out for cards that your partner needs."
