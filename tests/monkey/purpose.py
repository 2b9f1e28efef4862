"""Which control a player would tap next. Random taps alone would never finish a game."""

from collections import Counter
from functools import lru_cache

from games.bots.levels import choose
from games.engine import moves
from games.engine.cards import STEAL
from games.play import due

BUTTONS = {moves.Drop: "#do-drop", moves.Fortify: "#do-fortify", moves.Discard: "#do-finish"}
BACK = "#do-back"


@lru_cache(maxsize=8)
def good_move(game):
    if game.terms.script:
        return game.terms.script.beat_at(game.sitting.moves).move
    return choose("medium", due.remembering(game, game.state.seat))


def selectors_towards(move, selected):
    """In order of preference: the first one that can be tapped is the next step."""
    itself = f'[data-move="{move}"]'
    match move:
        case moves.Trade(given, taken):
            return [*_picking(f'[value="{taken}"]'), *_toggles([given], selected), "#do-take"]
        case moves.TakeFromBank() | moves.TakeFromHand():
            return [*_picking(f'[data-takes="{move}"]'), "#do-take"]
        case moves.TakeNothing():
            return ["#confirm-yes", itself]
        case moves.Drop(kind, cards):
            plan, place = f'.plan[data-move^="drop {kind}"]', f'.near .aimed[data-place$="{kind}"]'
        case moves.Fortify(owner, kind, card):
            bank, cards = f"bank-{owner}-{kind}", [card]
            plan, place = f'.plan[data-to="{bank}"]', f'.aimed[data-place="{bank}"]'
        case moves.Discard(card):
            plan, place, cards = itself, "#discard.aimed", [card]
        case moves.Steal() | moves.Swap():
            plan, place, cards = itself, itself, [STEAL]
        case _:
            return [itself, BACK]
    if toggles := _toggles(cards, selected):
        return [*toggles, BACK]
    return [plan, ".plan", place, BUTTONS.get(type(move), "#do-steal")]


def _picking(wanted):
    return [f".chair:not(:has({wanted}:checked)) .pick:has({wanted})"]


def _toggles(cards, selected):
    wanted, held = Counter(str(card.picked_up()) for card in cards), Counter(selected)
    return [
        f'#hand [data-card="{card}"][aria-pressed="{is_pressed}"]'
        for some, is_pressed in ((held - wanted, "true"), (wanted - held, "false"))
        for card in some
    ]
