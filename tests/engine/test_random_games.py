"""What must hold at every step of any game."""

import json
import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import moves
from games.engine.cards import FULL_DECK, in_order
from games.engine.events import Did
from games.engine.legality import refusal
from games.engine.notation import parse_move
from games.engine.options import legal_moves, plain_move
from games.engine.perspective import perspective
from games.engine.records import Record, parse_record
from games.engine.rules import apply
from games.engine.snapshot import dump_event, dump_state, load_event, load_state
from games.engine.state import Phase, Setup, deal

SETUPS = [
    Setup(players, teams, rules)
    for players, teams in ((2, False), (3, False), (4, False), (4, True))
    for rules in (
        (),
        ("hand-of-12", "safe-until-first-turn", "steal-from-hand"),
        ("hand-of-8", "no-first-round-take", "no-hand-steals"),
    )
]
quickly = settings(max_examples=18, derandomize=True, deadline=None, database=None)


def random_game(setup, seed, length):
    """A record and its steps. The sort of move is chosen first, so that rare sorts come up."""
    rng = random.Random(seed)
    steps, played = [(deal(setup, str(seed)), [])], []
    while (state := steps[-1][0]).phase is not Phase.OVER and len(played) < length:
        sorts = {}
        for move in legal_moves(perspective(state, state.seat)):
            sorts.setdefault(type(move), []).append(move)
        move = rng.choice(rng.choice(list(sorts.values())))
        if rng.random() < 0.004:
            move = moves.Leave(rng.choice([it for it in setup.seats if it not in state.left]))
        played.append(str(move))
        steps.append(apply(state, move))
    return Record(setup, str(seed), tuple(played)), steps


games = st.builds(
    random_game, st.sampled_from(SETUPS), st.integers(0, 10**6), st.sampled_from([400, 150, 40])
)


@quickly
@given(games)
def test_the_108_cards_are_conserved(game):
    for state, _ in game[1]:
        places = (*state.hands, *(banks.cards for banks in state.banks), state.deck, state.discard)
        assert in_order(card.picked_up() for place in places for card in place) == FULL_DECK


@quickly
@given(games)
def test_an_unfinished_game_always_has_a_legal_move_and_the_plain_move_is_one(game):
    for state, _ in game[1]:
        if state.phase is not Phase.OVER:
            view = perspective(state, state.seat)
            assert refusal(view, plain_move(view)) is None
            assert plain_move(view) in legal_moves(view)


@quickly
@given(games)
def test_a_record_replays_to_its_snapshot(game):
    record, steps = game
    stored = json.dumps(
        [dump_state(steps[-1][0]), [dump_event(it) for _, events in steps for it in events]]
    )
    snapshot, log = json.loads(stored)

    replayed = parse_record(json.loads(json.dumps(record.as_json()))).replay()

    assert replayed == (load_state(snapshot), list(map(load_event, log)))


@quickly
@given(games)
def test_every_move_on_offer_parses_back_from_its_notation(game):
    for state, _ in game[1][::3]:
        for move in legal_moves(perspective(state, state.seat)):
            assert parse_move(str(move)) == move


def redealt(state, viewer, rng):
    """The same table with a new seed, and the cards hidden from the viewer in new places."""
    seen = {viewer}
    if viewer == state.seat:
        seen.add((viewer + 2) % 4 if state.phase is Phase.TRADE else state.victim)
    hidden = [seat for seat in state.setup.seats if seat not in seen]
    pile = [*state.deck, *(card for seat in hidden for card in state.hands[seat])]
    rng.shuffle(pile)
    hands = tuple(
        in_order(pile.pop() for _ in hand) if seat in hidden else hand
        for seat, hand in enumerate(state.hands)
    )
    return state._replace(seed="another", hands=hands, deck=tuple(pile))


def retold(event, viewer, rng):
    """The event with other cards, if the rules keep its cards from the viewer."""
    actor, both = [event.seat], [event.seat, event.other]
    knowing = {
        Did.DRAW_DECK: actor,
        Did.LOOK: actor,
        Did.PLAY_SWAP: actor,
        Did.TAKE_HAND: both,
        Did.TRADE: both,
    }
    if viewer in knowing.get(event.did, [viewer]):
        return event
    return event._replace(cards=tuple(rng.sample(FULL_DECK, len(event.cards))))


@quickly
@given(games)
def test_a_perspective_does_not_change_when_unseen_cards_are_redealt(game):
    record, steps = game
    rng = random.Random(record.seed)
    for viewer in (None, *record.setup.seats):
        history, other_history = [], []
        for state, events in steps[:150]:
            history += events
            other_history += [retold(event, viewer, rng) for event in events]
            if state.phase in (Phase.TAKE, Phase.TRADE) or rng.random() < 0.1:
                if state.phase is Phase.OVER:
                    break  # all hands are shown at the end
                other = perspective(redealt(state, viewer, rng), viewer, other_history)
                assert perspective(state, viewer, history) == other


def test_random_games_reach_every_kind_of_event():
    seen = Counter(
        event.did
        for seed, setup in enumerate(SETUPS * 2)
        for _, events in random_game(setup, seed, 400)[1]
        for event in events
    )

    assert set(seen) == set(Did)
