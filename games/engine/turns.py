"""Passing the turn, and the ways a game ends."""

from games.engine.banks import Banks, Kind
from games.engine.events import Did, Event
from games.engine.legality import can_draw_from
from games.engine.shuffle import shuffled
from games.engine.state import Ending, Phase, State

Outcome = tuple[State, list[Event]]


def finished(state: State, ending: Ending, winners: tuple[int, ...] = ()) -> State:
    return state._replace(
        phase=Phase.OVER, ending=ending, winners=winners, victim=None, by_steal_card=False
    )


def won_if_complete(state: State) -> State:
    """The win is immediate: it comes before any reward or discard."""
    side = state.setup.side(state.seat)
    if all(state.banks[seat].completed == len(Kind) for seat in side):
        return finished(state, Ending.BANKS, side)
    return state


def pass_turn(state: State, *events: Event) -> Outcome:
    happened = list(events)
    state = state._replace(turns=state.turns + 1, victim=None, by_steal_card=False)
    if state.turns >= state.setup.turn_limit:
        return finished(state, Ending.TURN_LIMIT), happened
    seat = (state.seat + 1) % state.setup.players
    while seat in state.left:
        seat = (seat + 1) % state.setup.players
    if not state.deck and len(state.discard) > 1:
        buried, number = state.discard[:-1], state.shuffles + 1
        deck = shuffled(buried, state.seed, number)
        state = state._replace(deck=deck, discard=state.discard[-1:], shuffles=number)
        happened.append(Event(Did.RESHUFFLE, seat, cards=buried))
    can_draw = state.deck or can_draw_from(state.discard)
    return state._replace(seat=seat, phase=Phase.DRAW if can_draw else Phase.PLAY), happened


def leave(state: State, leaver: int) -> Outcome:
    event = Event(Did.LEAVE, leaver)
    state = state._replace(left=(*state.left, leaver))
    out = state.left + state.setup.side(leaver)
    staying = tuple(seat for seat in state.setup.seats if seat not in out)
    if staying == state.setup.side(staying[0]):
        return finished(state, Ending.LEFT, staying), [event]

    returned = state.hands[leaver] + state.banks[leaver].cards + state.deck
    state = state._replace(
        hands=(*state.hands[:leaver], (), *state.hands[leaver + 1 :]),
        banks=(*state.banks[:leaver], Banks(), *state.banks[leaver + 1 :]),
        deck=shuffled(returned, state.seed, state.shuffles + 1),
        shuffles=state.shuffles + 1,
    )
    if leaver == state.seat:
        return pass_turn(state, event)
    if leaver == state.victim:
        state = state._replace(phase=Phase.LOOK, victim=None)
    return state, [event]
