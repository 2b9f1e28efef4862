"""States and events as compact JSON values, for storage. Stored games depend on this layout."""

from typing import Any

from games.engine.banks import Bank, Banks, Kind
from games.engine.cards import Cards
from games.engine.events import Did, Event
from games.engine.notation import CARDS_BY_NAME
from games.engine.state import Ending, Phase, Setup, State

_NAMES = {card: name for name, card in CARDS_BY_NAME.items()}
STATE_KEYS = frozenset(("players", "teams", "rules", *State._fields[1:]))  # those of `dump_state`


def dump_cards(cards: Cards) -> str:
    return " ".join(map(_NAMES.__getitem__, cards))


def load_cards(text: str) -> Cards:
    return tuple(map(CARDS_BY_NAME.__getitem__, text.split()))


def dump_state(state: State) -> dict[str, Any]:
    return {
        "players": state.setup.players,
        "teams": state.setup.teams,
        "rules": list(state.setup.house_rules),
        "seed": state.seed,
        "hands": [dump_cards(hand) for hand in state.hands],
        "banks": [[dump_cards(bank.cards) for bank in banks] for banks in state.banks],
        "deck": dump_cards(state.deck),
        "discard": dump_cards(state.discard),
        "phase": state.phase.value,
        "seat": state.seat,
        "turns": state.turns,
        "shuffles": state.shuffles,
        "victim": state.victim,
        "by_steal_card": state.by_steal_card,
        "left": list(state.left),
        "winners": list(state.winners),
        "ending": state.ending and state.ending.value,
    }


def load_state(data: dict[str, Any]) -> State:
    return State(
        setup=Setup(data["players"], data["teams"], tuple(data["rules"])),
        seed=data["seed"],
        hands=tuple(map(load_cards, data["hands"])),
        banks=tuple(Banks(*map(Bank, Kind, map(load_cards, banks))) for banks in data["banks"]),
        deck=load_cards(data["deck"]),
        discard=load_cards(data["discard"]),
        phase=Phase(data["phase"]),
        seat=data["seat"],
        turns=data["turns"],
        shuffles=data["shuffles"],
        victim=data["victim"],
        by_steal_card=data["by_steal_card"],
        left=tuple(data["left"]),
        winners=tuple(data["winners"]),
        ending=data["ending"] and Ending(data["ending"]),
    )


def dump_event(event: Event) -> list[Any]:
    did, seat, other, kind, cards, witnesses = event
    seen_by = None if witnesses is None else list(witnesses)
    return [did.value, seat, other, kind and kind.value, dump_cards(cards), seen_by]


def load_event(data: list[Any]) -> Event:
    did, seat, other, kind, cards, seen_by, *_ = data  # a newer release may append more
    witnesses = None if seen_by is None else tuple(seen_by)
    return Event(Did(did), seat, other, kind and Kind(kind), load_cards(cards), witnesses)
