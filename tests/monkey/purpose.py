"""Which control a player would tap next. Random taps alone would never finish a game."""

from collections import Counter
from functools import lru_cache

from games.bots.levels import choose
from games.engine import moves
from games.engine.cards import STEAL
from games.play import due

BUTTONS = {moves.Drop: "#do-drop", moves.Fortify: "#do-fortify", moves.Discard: "#do-finish"}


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
            fields = (("give", given), ("take", taken))
            unchosen = [
                f'label:has([name={it}][value="{card}"]:not(:checked))' for it, card in fields
            ]
            chosen = [f':not(:has([name={it}][value="{card}"]:checked))' for it, card in fields]
            return [
                *(f".trade{a} {b}" for a, b in zip(chosen, unchosen, strict=True)),
                ".trade .primary",
            ]
        case moves.Drop(kind, cards):
            plan = f'.plan[data-moves^="drop {kind}"] .primary'
        case moves.Fortify(owner, kind, card):
            plan, cards = f'.plan[data-moves^="fortify {owner} {kind}"] .primary', [card]
        case moves.Discard(card):
            plan, cards = itself, [card]
        case moves.Steal() | moves.Swap():
            plan, cards = itself, [STEAL]
        case _:
            return [itself, '#stage [data-send="select"]']
    wanted, held = Counter(str(card.picked_up()) for card in cards), Counter(selected)
    toggles = [
        f'#hand [data-card="{card}"][aria-pressed="{is_pressed}"]'
        for some, is_pressed in ((held - wanted, "true"), (wanted - held, "false"))
        for card in some
    ]
    if toggles:
        return [*toggles, '#stage [data-send="select"]']
    return [plan, ".plan .primary", BUTTONS.get(type(move), "#do-steal")]
