"""Positions for the bots' tests: written out by hand, or met in seeded games."""

from functools import cache

from games.bots.selfplay import play_game
from games.engine.banks import Bank, Banks, Kind
from games.engine.cards import in_order
from games.engine.notation import parse_card
from games.engine.perspective import perspective
from games.engine.state import STEAL_FROM_HAND, Phase, Setup, deal

DUEL = Setup(2)
TEAMS = Setup(4, teams=True)
SETUPS = [DUEL, Setup(3), Setup(4), TEAMS, Setup(2, house_rules=(STEAL_FROM_HAND,))]
RUN, SET, SUIT = "1C 2D 3H 4S 5C", "9C 9D 9H 9S 9S", "1D 3D 6D 8D 12D"


def cards(text):
    return in_order(map(parse_card, text.split()))


def banks(run="", set="", suit=""):
    return Banks(
        *(Bank(kind, cards(text)) for kind, text in zip(Kind, (run, set, suit), strict=True))
    )


def view_of(hand, *tables, setup=DUEL, phase=Phase.PLAY, discard="6S", history=(), **changes):
    """Seat 0's view. `tables` are the first seats' banks; the other hands are as dealt."""
    state = deal(setup, "any")
    state = state._replace(
        hands=(cards(hand), *state.hands[1:]),
        banks=(*tables, *state.banks[len(tables) :]),
        discard=cards(discard),
        phase=phase,
        turns=3 * setup.players,
    )
    return perspective(state, 0, history)._replace(**changes)


@cache
def sample_game(setup):
    return play_game(setup, "sample", ["expert", "medium", "easy", "medium"][: setup.players])


def moments(record):
    """Each position before the end, with the history so far."""
    history = []
    for state, events in record.steps():
        history = history + events
        if state.phase is not Phase.OVER:
            yield state, history
