"""The table as named pieces of HTML. A push holds only the pieces that changed."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.decks import Deck
from games.engine.banks import Banks, Kind
from games.engine.cards import STEAL, WILD, Card, Cards
from games.engine.snapshot import dump_cards
from games.engine.state import HAND_SIZE, Phase, Setup
from games.models import Game
from games.play.screen.bank_picture import picture_of
from games.play.screen.choices import Choices, choices_in
from games.play.screen.fragments import BLANK, SECOND_BLANK, filled, fragment
from games.play.screen.notes import note
from games.play.screen.prompt import prompt
from games.play.screen.scene import Person, Scene
from games.play.screen.stage import NOTHING, stage

Regions = dict[str, SafeString]
# Clockwise from the viewer, who is at the bottom.
SIDES = {2: ("near", "far"), 3: ("near", "left", "right"), 4: ("near", "left", "far", "right")}


class Chair(NamedTuple):
    seat: int
    side: str
    name: str
    who: SafeString
    cards: SafeString
    banks: list[tuple[str, SafeString]]


class Score(NamedTuple):
    """Complete banks: the seat's own, then its side's."""

    own: int
    team: str
    completed: int
    needed: int
    is_threat: bool


def regions(scene: Scene) -> Regions:
    """Each is the inner HTML of the element with that id."""
    view, choices = scene.view, choices_in(scene)
    drawn = {
        "stage": stage(scene),
        "piles": _piles(scene, choices),
        "prompt": filled(
            fragment("prompt", text=BLANK, yours=scene.can_move), prompt(scene, choices)
        ),
        "advice": fragment("advice", advice=scene.advice) if scene.advice else NOTHING,
        "offer": note(scene),
        "hand": _hand(scene, choices),
        "controls": _controls(scene, choices),
    }
    completed = tuple(banks.completed for banks in view.banks)
    for seat in view.setup.seats:
        drawn[f"who-{seat}"] = _who(scene, seat, _score(view.setup, view.viewer, seat, completed))
        ready = choices.ready if seat == view.viewer else ()
        drawn |= _banks(seat, view.banks[seat], ready, choices.targets, scene.deck)
    return drawn


# A table's spectators are told of a move one after another, and most of them see the same.
regions_for_spectators = lru_cache(maxsize=16)(regions)


def table_context(scene: Scene) -> dict[str, object]:
    """What `play/_table.html` needs to draw a whole table."""
    drawn, setup = regions(scene), scene.view.setup
    chairs = []
    for step, side in enumerate(SIDES[setup.players]):
        seat = ((scene.view.viewer or 0) + step) % setup.players
        ids = [f"bank-{seat}-{bank.kind}" for bank in scene.view.banks[seat]]
        is_open = scene.open_hands and seat != scene.view.viewer
        cards = fragment("fan", cards=scene.open_hands[seat], deck=scene.deck) if is_open else None
        banks = [(region, drawn[region]) for region in ids]
        who = drawn[f"who-{seat}"]
        chairs.append(Chair(seat, side, scene.name(seat), who, cards or NOTHING, banks))
    return {"scene": scene, "regions": drawn, "near": chairs[0], "others": chairs[1:]}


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
    anybody = Person(BLANK, 1 if person.user_id else None, SECOND_BLANK if person.rating else "")
    html = fragment(
        "who",
        person=anybody,
        role=role,
        to_move=in_play and seat == view.seat,
        gave_up=gave_up,
        stood_in=gave_up and scene.has_stand_in(seat),
        away=seat in scene.away,
        shows_presence=sitting is not None and person.user_id is not None,
        reserve=round(sitting.seat_states[seat].reserve) if sitting else 0,
        cards=view.hand_sizes[seat],
        backs=range(view.hand_sizes[seat] * (seat != view.viewer)),
        score=score,
    )
    return filled(html, person.name, person.rating)


@lru_cache(maxsize=4096)
def _score(setup: Setup, viewer: int | None, seat: int, by_seat: tuple[int, ...]) -> Score:
    side = setup.side(seat)
    completed, needed = sum(by_seat[member] for member in side), len(Kind) * len(side)
    team = "team" if viewer is None else "us" if viewer in side else "them"
    is_threat = completed == needed - 1 and viewer not in side
    return Score(by_seat[seat], team if setup.teams else "", completed, needed, is_threat)


@lru_cache(maxsize=4096)
def _banks(
    seat: int,
    banks: Banks,
    ready: tuple[tuple[Kind, Cards], ...],
    targets: frozenset[tuple[int, Kind]],
    deck: Deck,
) -> Regions:
    cards = dict(ready)
    return {
        f"bank-{seat}-{bank.kind}": fragment(
            "bank",
            bank=picture_of(bank, deck),
            ready=dump_cards(cards.get(bank.kind, ())),
            wilds=cards.get(bank.kind, ()).count(WILD),
            target=f"{seat} {bank.kind}" if (seat, bank.kind) in targets else "",
        )
        for bank in banks
    }


def _piles(scene: Scene, choices: Choices) -> SafeString:
    view = scene.view
    deck_pile = fragment(
        "deck_pile", size=view.deck_size, lit=choices.can_draw_deck, live=scene.is_playing
    )
    discard_pile = fragment(
        "discard_pile",
        top=view.discard[-1] if view.discard else None,
        lit=choices.can_draw_discard,
        live=scene.is_playing,
        deck=scene.deck,
    )
    return deck_pile + discard_pile


def _hand(scene: Scene, choices: Choices) -> SafeString:
    if not scene.is_playing and not scene.is_replay:
        return NOTHING
    advised = scene.advice.cards if scene.advice else ()
    hand, live = scene.view.hand, scene.is_playing
    return _marked_hand(hand, scene.newest, advised, choices.fitting, live, scene.deck)


@lru_cache(maxsize=4096)
def _marked_hand(
    hand: Cards,
    newest: Card | None,
    advised: Cards,
    fitting: frozenset[Card],
    live: bool,
    deck: Deck,
) -> SafeString:
    """Of twins, only as many are marked new or advised as are meant."""
    cards, unmarked = [], list(advised)
    for card in hand:
        is_new, is_advised = card == newest, card in unmarked
        if is_new:
            newest = None
        if is_advised:
            unmarked.remove(card)
        marks = ("new",) * is_new + ("advised",) * is_advised + ("fits",) * (card in fitting)
        cards.append(fragment("held_card", card=card, marks=marks, live=live, deck=deck))
    return mark_safe("".join(cards))


def _controls(scene: Scene, choices: Choices) -> SafeString:
    if not scene.is_playing:
        return NOTHING
    view = scene.view
    is_past_the_draw = view.to_act and view.phase is not Phase.DRAW
    return fragment(
        "controls",
        drop=bool(choices.drops),
        fortify=bool(choices.targets),
        holds_steal=STEAL in view.hand,
        steal=choices.can_steal,
        ends=is_past_the_draw and len(view.hand) <= HAND_SIZE,
        finish=choices.can_discard or choices.can_end,
    )
