"""Setting up a position in the notation of records, with only the cards that a test is about."""

import pytest

from games.engine.banks import Bank, Banks, Kind
from games.engine.cards import in_order
from games.engine.errors import Illegal
from games.engine.notation import parse_move
from games.engine.rules import apply
from games.engine.snapshot import load_cards as cards
from games.engine.state import Phase, Setup, State

TEN = "1C 1D 2H 2S 4C 4D 8H 8S 11C 11D"  # a full hand that holds no bank
RUN = {"run": "3H 4S 5D 6C 7C"}
SET = {"set": "9C 9C 9D 9H 9S"}
SUIT = {"suit": "1H 5H 6H 10H 12H"}


def table(
    *hands, banks=(), deck="12S 12D 12C", discard="10C", players=2, teams=False, rules=(), **fields
):
    """Seat 0 has drawn and is to play. Seats that are not described hold TEN and no bank."""
    setup = Setup(4 if teams else players, teams, rules)
    hands = [*hands, *[TEN] * setup.players][: setup.players]
    banks = [*banks, *[{}] * setup.players][: setup.players]
    return State(
        setup=setup,
        seed="seed",
        hands=tuple(in_order(cards(hand)) for hand in hands),
        banks=tuple(
            Banks(*(Bank(kind, in_order(cards(laid.get(kind, "")))) for kind in Kind))
            for laid in banks
        ),
        deck=cards(deck),
        discard=cards(discard),
        **{"phase": Phase.PLAY} | fields,
    )


def play(state, *moves):
    for move in moves:
        state, _ = apply(state, parse_move(move))
    return state


def events_of(state, move):
    return apply(state, parse_move(move))[1]


def refusal(state, move):
    """The reason given for a move that must be refused."""
    with pytest.raises(Illegal) as refused:
        play(state, move)
    return str(refused.value)
