"""What one seat, or a spectator, may know. Pages and bots are given this and never a State."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.banks import Banks
from games.engine.cards import Cards
from games.engine.events import Event
from games.engine.state import Ending, Phase, Setup, State


class Perspective(NamedTuple):
    setup: Setup
    viewer: int | None  # None is a spectator
    hand: Cards
    hand_sizes: tuple[int, ...]
    banks: tuple[Banks, ...]
    deck_size: int
    discard: Cards  # every card in it was face up when it arrived
    phase: Phase
    seat: int
    turns: int
    victim: int | None
    by_steal_card: bool
    shown: Cards  # the victim's or partner's hand, while the viewer has it open
    left: tuple[int, ...]
    winners: tuple[int, ...]
    ending: Ending | None
    final_hands: tuple[Cards, ...]  # empty until the game is over
    history: tuple[Event, ...]

    @property
    def to_act(self) -> bool:
        return self.viewer == self.seat and self.phase is not Phase.OVER

    def opponents(self, seat: int) -> list[int]:
        """That seat's opponents who are still playing, in turn order from it."""
        gone = self.setup.side(seat) + self.left
        around = ((seat + step) % self.setup.players for step in self.setup.seats)
        return [other for other in around if other not in gone]


def perspective(state: State, viewer: int | None, history: Iterable[Event] = ()) -> Perspective:
    """Built up from what the viewer may know. Pass the game's events to give it a memory."""
    open_seat = _open_seat(state) if viewer == state.seat else None
    return Perspective(
        setup=state.setup,
        viewer=viewer,
        hand=() if viewer is None else state.hands[viewer],
        hand_sizes=tuple(map(len, state.hands)),
        banks=state.banks,
        deck_size=len(state.deck),
        discard=state.discard,
        phase=state.phase,
        seat=state.seat,
        turns=state.turns,
        victim=state.victim,
        by_steal_card=state.by_steal_card,
        shown=() if open_seat is None else state.hands[open_seat],
        left=state.left,
        winners=state.winners,
        ending=state.ending,
        final_hands=state.hands if state.phase is Phase.OVER else (),
        history=tuple([event.seen_by(viewer) for event in history]),
    )


def _open_seat(state: State) -> int | None:
    if state.phase is Phase.TRADE:
        return state.setup.partner(state.seat)
    return state.victim
