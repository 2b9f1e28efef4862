"""One seat's regions: who sits there, what the viewer can see of their hand, and their banks."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.decks import Deck
from games.engine import legality, moves, protection
from games.engine.banks import Banks, Kind
from games.engine.cards import Cards
from games.engine.perspective import Perspective
from games.engine.state import Phase, Setup
from games.models import Game
from games.play.screen import picks
from games.play.screen.bank_picture import bank_html, picture_of
from games.play.screen.choices import Choices
from games.play.screen.fragments import (
    BLANK,
    NOTHING,
    SECOND_BLANK,
    THIRD_BLANK,
    filled,
    fragment,
)
from games.play.screen.ready import Ready
from games.play.screen.scene import Scene
from games.templatetags.cards import fan
from games.templatetags.people import face_address

Regions = dict[str, SafeString]
PHONES_ROW = 8  # of cards that can each be tapped; a steal of more rows is drawn more tightly


class Score(NamedTuple):
    """Complete banks: the seat's own, then its side's."""

    own: int
    team: str
    completed: int
    needed: int
    is_theirs: bool

    @property
    def is_one_short(self) -> bool:
        return self.completed == self.needed - 1


def seat_regions(scene: Scene, choices: Choices) -> Regions:
    view, drawn = scene.view, Regions()
    completed = tuple(banks.completed for banks in view.banks)
    our_side = view.setup.side(view.viewer) if scene.is_playing and view.viewer is not None else ()
    open_seat = _open_seat(scene)
    for seat in view.setup.seats:
        drawn[f"who-{seat}"] = _who(scene, seat, _score(view.setup, view.viewer, seat, completed))
        is_open = seat == open_seat
        drawn[f"seat-{seat}"] = _open_hand(scene, seat) if is_open else _held(scene, seat, choices)
        ready = choices.ready if seat == view.viewer else ()
        drawn |= _banks(seat, view.banks[seat], ready, seat in our_side, scene.deck)
        if is_open and view.phase is Phase.TAKE:
            drawn |= _open_banks(scene, seat)
    return drawn


def _open_seat(scene: Scene) -> int | None:
    view = scene.view
    if not scene.can_move:
        return None
    return view.setup.partner(view.seat) if view.phase is Phase.TRADE else view.victim


def _who(scene: Scene, seat: int, score: Score) -> SafeString:
    view, sitting = scene.view, scene.sitting
    gave_up = seat in scene.gave_up
    role = ""
    if seat == view.viewer and not scene.is_replay:
        role = "you"
    elif view.viewer is not None and seat == view.setup.partner(view.viewer):
        role = "partner"
    elif view.viewer is None and view.setup.teams:
        role = f"team {'AB'[seat % 2]}"
    in_play = scene.status == Game.Status.LIVE and view.phase is not Phase.OVER
    person = scene.people[seat]
    is_online = sitting is not None and person.user_id is not None and not scene.kind.one_device
    html = fragment(
        "who",
        name=BLANK,
        rating=SECOND_BLANK if person.rating else "",
        face=THIRD_BLANK,
        role=role,
        to_move=in_play and seat == view.seat,
        is_robbed=in_play and seat == view.victim,
        gave_up=gave_up,
        stood_in=gave_up and scene.has_stand_in(seat),
        away=seat in scene.away,
        shows_presence=is_online,
        reserve=round(sitting.seat_states[seat].reserve) if sitting and is_online else 0,
        cards=view.hand_sizes[seat],
        backs=range(view.hand_sizes[seat] * (seat != view.viewer)),
        score=score,
    )
    return _named(html, person.name, person.rating, person.face)


@lru_cache(maxsize=4096)  # a seat looks the same through most of a turn
def _named(html: str, name: str, rating: str, face: str) -> SafeString:
    return filled(html, name, rating, face_address(face))


@lru_cache(maxsize=4096)
def _score(setup: Setup, viewer: int | None, seat: int, by_seat: tuple[int, ...]) -> Score:
    side = setup.side(seat)
    completed, needed = sum(by_seat[member] for member in side), len(Kind) * len(side)
    team = "team" if viewer is None else "us" if viewer in side else "them"
    return Score(by_seat[seat], team if setup.teams else "", completed, needed, viewer not in side)


def _held(scene: Scene, seat: int, choices: Choices) -> SafeString:
    """The cards known to be in the hand, and a button over the seat if it can be chosen."""
    view = scene.view
    cards = scene.known[seat] if scene.known and seat != view.viewer else ()
    known = _known(cards, scene.deck) if cards else NOTHING
    if seat in choices.steal_card_seats:
        verb = "Swap with" if seat in view.setup.side(view.seat) else _steal_verb(view, seat, True)
        aim = fragment("aim", seat=seat, name=BLANK, verb=verb)
    elif view.phase is Phase.LOOK and scene.can_move and seat in (victims := _victims(scene)):
        verb, is_first = _steal_verb(view, seat, view.by_steal_card), seat == victims[0]
        aim = fragment("look", move=moves.Look(seat), name=BLANK, verb=verb, is_first=is_first)
    else:
        return known
    return filled(aim, scene.name(seat)) + known


def _steal_verb(view: Perspective, victim: int, by_steal_card: bool) -> str:
    return "Only look at" if protection.of_steal(view, victim, by_steal_card) else "Steal from"


def _victims(scene: Scene) -> list[int]:
    view = scene.view
    return [it for it in view.opponents(view.seat) if not legality.refusal(view, moves.Look(it))]


def _open_hand(scene: Scene, seat: int) -> SafeString:
    view, takes = scene.view, picks.from_hand(scene)
    html = fragment(
        "open_hand",
        name=BLANK,
        swaps=view.phase is Phase.TRADE,
        rows=sum(ceil(len(bank.cards) / PHONES_ROW) for bank in view.banks[seat]),
        picks=takes and SECOND_BLANK,
        shown=SECOND_BLANK if view.shown else "",
    )
    return filled(html, scene.name(seat), takes or fan(view.shown, scene.deck))


def _open_banks(scene: Scene, seat: int) -> Regions:
    drawn = Regions()
    for bank in scene.view.banks[seat]:
        if takes := picks.from_bank(scene, bank):
            outline = picture_of(bank, scene.deck)._replace(fan="", description="")
            html = fragment("open_bank", bank=outline, picks=BLANK)
            drawn[f"bank-{seat}-{bank.kind}"] = filled(html, takes)
    return drawn


@lru_cache(maxsize=4096)
def _banks(
    seat: int, banks: Banks, ready: tuple[Ready, ...], takes_cards: bool, deck: Deck
) -> Regions:
    fives, drawn = {it.kind: it.fives for it in ready}, Regions()
    for bank in banks:
        region = f"bank-{seat}-{bank.kind}"
        drawn[region] = bank_html(bank, deck, region * takes_cards, fives.get(bank.kind, ()))
    return drawn


@lru_cache(maxsize=4096)
def _known(cards: Cards, deck: Deck) -> SafeString:
    return filled(fragment("known", cards=BLANK), fan(cards, deck))
