"""A beginner: it knows what to collect, but spends its wilds and Steal cards at once."""

from games.bots import medium
from games.bots.chance import dice
from games.bots.finish import winning_move
from games.bots.mending import helps_mend
from games.bots.shortlists import is_only_a_look, thrifty_drops
from games.bots.style import Style
from games.engine import moves
from games.engine.cards import STEAL
from games.engine.moves import TurnMove
from games.engine.options import fortifications, legal_moves
from games.engine.perspective import Perspective
from games.engine.state import Phase

_OVERLOOKS_THE_DISCARD = 0.3
# After these it mends with care in 2v2, or the teams would pass one wild to and fro for ever.
_RASH_ROUNDS = 14
_STEALS_AIMLESSLY = 0.3  # from then on
_STYLE = Style(spite=0.2, caution=0.0)


def choose(view: Perspective) -> TurnMove:
    if view.setup.teams and view.turns >= _RASH_ROUNDS * view.setup.players:
        return _aimless_take(view) or medium.choose(view)
    return winning_move(view) or _impulse(view) or medium.choose(view, _STYLE)


def _aimless_take(view: Perspective) -> TurnMove | None:
    """Two teams that always take the right card can block each other for good."""
    if view.phase is not Phase.TAKE or (luck := dice(view)).random() >= _STEALS_AIMLESSLY:
        return None
    takes = [move for move in legal_moves(view) if not isinstance(move, moves.TakeNothing)]
    return luck.choice(takes) if takes else None


def _impulse(view: Perspective) -> TurnMove | None:
    if view.phase is Phase.DRAW and view.deck_size:
        return moves.DrawDeck() if dice(view).random() < _OVERLOOKS_THE_DISCARD else None
    if view.phase is not Phase.PLAY:
        return None
    for move in fortifications(view):
        if helps_mend(view.banks[move.owner].of(move.kind), move.card):
            return move
    victims = view.opponents(view.seat)
    if STEAL in view.hand and not view.setup.teams and not is_only_a_look(view, victims, True):
        return moves.Steal()
    return next(thrifty_drops(view.hand, view.banks[view.seat], most_wilds=2, each=1), None)
