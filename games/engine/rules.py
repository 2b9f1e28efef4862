"""What each move does."""

from typing import assert_never

from games.engine import moves
from games.engine.banks import Bank, Banks
from games.engine.cards import PLAYED_STEAL, STEAL, Card, Cards, in_order, without
from games.engine.events import Did, Event
from games.engine.legality import check
from games.engine.moves import Move
from games.engine.perspective import perspective
from games.engine.state import Ending, Phase, State
from games.engine.turns import Outcome, finished, leave, pass_turn, won_if_complete


def apply(state: State, move: Move) -> Outcome:
    """The state after the move and what happened, or `Illegal` with the reason."""
    seat = state.seat
    check(perspective(state, seat), move)
    match move:
        case moves.DrawDeck():
            card = state.deck[0]
            state = state._replace(hands=_given(state, card), deck=state.deck[1:], phase=Phase.PLAY)
            return state, [Event(Did.DRAW_DECK, seat, cards=(card,), witnesses=(seat,))]
        case moves.DrawDiscard():
            card, rest = state.discard[-1], state.discard[:-1]
            state = state._replace(hands=_given(state, card), discard=rest, phase=Phase.PLAY)
            return state, [Event(Did.DRAW_DISCARD, seat, cards=(card,))]
        case moves.Drop():
            return _drop(state, Bank(move.kind, in_order(move.cards)))
        case moves.Fortify():
            return _fortify(state, move)
        case moves.Steal():
            state = _play_steal_card(state)._replace(phase=Phase.LOOK, by_steal_card=True)
            return state, [Event(Did.PLAY_STEAL, seat)]
        case moves.Swap():
            partner = _partner(state)
            event = Event(Did.PLAY_SWAP, seat, partner, None, state.hands[partner], (seat,))
            return _play_steal_card(state)._replace(phase=Phase.TRADE), [event]
        case moves.Look(victim):
            event = Event(Did.LOOK, seat, victim, None, state.hands[victim], (seat,))
            return state._replace(phase=Phase.TAKE, victim=victim), [event]
        case moves.TakeFromBank() | moves.TakeFromHand() | moves.TakeNothing():
            state, events = _take(state, move)
            return state._replace(phase=Phase.PLAY, victim=None, by_steal_card=False), events
        case moves.Trade():
            return _trade(state, move)
        case moves.Discard(card):
            state = state._replace(hands=_spent(state, card), discard=(*state.discard, card))
            return pass_turn(state, Event(Did.DISCARD, seat, cards=(card,)))
        case moves.End():
            return pass_turn(state, Event(Did.END, seat))
        case moves.Leave():
            return leave(state, move.seat)
        case moves.Agree():
            return finished(state, Ending.AGREED), []
    assert_never(move)


def _drop(state: State, bank: Bank) -> Outcome:
    seat = state.seat
    state = state._replace(
        hands=_spent(state, *bank.cards), banks=_placed(state, seat, bank), phase=Phase.LOOK
    )
    return won_if_complete(state), [Event(Did.DROP, seat, seat, bank.kind, bank.cards)]


def _fortify(state: State, move: moves.Fortify) -> Outcome:
    before = state.banks[move.owner].of(move.kind)
    after = before.plus(move.card)
    events = [Event(Did.FORTIFY, state.seat, move.owner, move.kind, (move.card,))]
    if after.complete and not before.complete:
        events.append(Event(Did.MEND, state.seat, move.owner, move.kind))
    state = state._replace(hands=_spent(state, move.card), banks=_placed(state, move.owner, after))
    return won_if_complete(state), events


def _take(state: State, move: moves.Take) -> Outcome:
    seat, victim = state.seat, state.victim
    assert victim is not None
    if isinstance(move, moves.TakeNothing):
        return state, [Event(Did.TAKE_NOTHING, seat, victim)]
    if isinstance(move, moves.TakeFromHand):
        event = Event(Did.TAKE_HAND, seat, victim, None, (move.card,), (seat, victim))
        return _handed(state, move.card, victim, seat), [event]
    before = state.banks[victim].of(move.kind)
    after = before.minus(move.card)
    events = [Event(Did.TAKE_BANK, seat, victim, move.kind, (move.card,))]
    if before.complete and not after.complete:
        events.append(Event(Did.BREAK, seat, victim, move.kind))
    hands = _given(state, move.card.picked_up())
    return state._replace(hands=hands, banks=_placed(state, victim, after)), events


def _trade(state: State, move: moves.Trade) -> Outcome:
    seat, partner = state.seat, _partner(state)
    state = _handed(_handed(state, move.given, seat, partner), move.taken, partner, seat)
    event = Event(Did.TRADE, seat, partner, None, (move.given, move.taken), (seat, partner))
    return state._replace(phase=Phase.PLAY), [event]


def _play_steal_card(state: State) -> State:
    return state._replace(hands=_spent(state, STEAL), discard=(*state.discard, PLAYED_STEAL))


def _partner(state: State) -> int:
    partner = state.setup.partner(state.seat)
    assert partner is not None
    return partner


def _given(state: State, card: Card) -> tuple[Cards, ...]:
    hands = list(state.hands)
    hands[state.seat] = in_order((*hands[state.seat], card))
    return tuple(hands)


def _spent(state: State, *cards: Card) -> tuple[Cards, ...]:
    hands = list(state.hands)
    hands[state.seat] = without(hands[state.seat], *(card.picked_up() for card in cards))
    return tuple(hands)


def _handed(state: State, card: Card, giver: int, taker: int) -> State:
    hands = list(state.hands)
    hands[giver] = without(hands[giver], card)
    hands[taker] = in_order((*hands[taker], card))
    return state._replace(hands=tuple(hands))


def _placed(state: State, owner: int, bank: Bank) -> tuple[Banks, ...]:
    banks = list(state.banks)
    banks[owner] = banks[owner].holding(bank)
    return tuple(banks)
