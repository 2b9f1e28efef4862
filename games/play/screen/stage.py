"""What takes over the middle of the table: a steal, a swap, a preview, or the end."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.decks import Deck
from games.engine import legality, moves
from games.engine.banks import Bank, Kind
from games.engine.cards import NUMBERS, SUITS, Card, wild_as, without
from games.engine.errors import Illegal
from games.engine.state import Phase
from games.models import Game
from games.play.screen import fortifying, plans
from games.play.screen.bank_picture import BankPicture, picture_of
from games.play.screen.fragments import fragment, render, render_template
from games.play.screen.plan import Plan
from games.play.screen.prompt import verdict
from games.play.screen.scene import Intent, Scene
from games.templatetags.cards import spoken

NOTHING = SafeString("")
# Up to this many rows of this many cards, a phone has room to show a steal's cards large.
ROOMY_ROWS, ROOMY_ROW = 2, 6


class Take(NamedTuple):
    card: Card
    move: moves.Take
    breaks: bool = False


class Wild(NamedTuple):
    """A wild whose free half (a Suit's number, any other bank's suit) may still be changed."""

    card: Card
    alternatives: list[Card]


class Preview(NamedTuple):
    button: str
    banks: list[tuple[str, BankPicture, str]]  # a partner's name, the bank, and what it gains
    moves: str  # joined by semicolons, with {} for each wild
    wilds: list[Wild]


def stage(scene: Scene) -> SafeString:
    if scene.is_replay:
        return NOTHING
    if scene.status != Game.Status.LIVE:
        return _end(scene)
    if not scene.can_move:
        return NOTHING
    match scene.view.phase:
        case Phase.LOOK:
            return _look(scene)
        case Phase.TAKE:
            return _take(scene)
        case Phase.TRADE:
            return _trade(scene)
    try:
        return _intended(scene, scene.intent) if scene.intent else NOTHING
    except Illegal:
        return NOTHING


def _pictures(scene: Scene, seat: int) -> list[BankPicture]:
    return [picture_of(bank, scene.deck) for bank in scene.view.banks[seat]]


def _look(scene: Scene) -> SafeString:
    view = scene.view
    opponents = [
        (moves.Look(seat), scene.name(seat), view.hand_sizes[seat], _pictures(scene, seat))
        for seat in view.opponents(view.seat)
    ]
    return render("look", opponents=opponents, deck=scene.deck)


def _take(scene: Scene) -> SafeString:
    view, deck = scene.view, scene.deck
    assert view.victim is not None
    banks = [bank for bank in view.banks[view.victim] if bank.cards]
    in_reach = [it for it in view.shown if not legality.refusal(view, moves.TakeFromHand(it))]
    rows = sum(ceil(len(cards) / ROOMY_ROW) for cards in (in_reach, *(it.cards for it in banks)))
    return render(
        "take",
        roomy=rows <= ROOMY_ROWS,
        victim=scene.name(view.victim),
        shown=view.shown,
        from_hand=_buttons((Take(it, moves.TakeFromHand(it)) for it in in_reach), "hand", deck),
        banks=[(picture_of(it, deck), _buttons(_takes(it), it.kind.label, deck)) for it in banks],
        deck=deck,
    )


def _takes(bank: Bank) -> Iterator[Take]:
    for card in bank.cards:
        breaks = bank.complete and not bank.minus(card).complete
        yield Take(card, moves.TakeFromBank(bank.kind, card), breaks)


def _buttons(takes: Iterable[Take], place: str, deck: Deck) -> SafeString:
    return mark_safe(
        "".join(fragment("take_button", take=it, place=place, deck=deck) for it in takes)
    )


def _trade(scene: Scene) -> SafeString:
    view = scene.view
    partner = view.setup.partner(view.seat)
    assert partner is not None
    return render(
        "trade",
        partner=scene.name(partner),
        banks=_pictures(scene, partner),
        shown=view.shown,
        hand=view.hand,
        deck=scene.deck,
    )


def _intended(scene: Scene, intent: Intent) -> SafeString:
    view, selected = scene.view, scene.selected
    if intent.action == "steal":
        return render("steal_or_swap", uses=list(map(str, plans.steal_card_uses(view, selected))))
    if intent.action == "drop":
        found = plans.drops(view, selected)
    else:
        found = fortifying.fortifications(view, selected, intent.bank)
    previews = [_preview(scene, plan) for plan in found]
    return render("preview", action=intent.action, previews=previews, deck=scene.deck)


def _preview(scene: Scene, plan: Plan) -> Preview:
    wilds = [Wild(card, _alternatives(kind, card)) for kind, card in plan.laid if card.declared]
    notation = ";".join(map(str, plan.moves))
    for wild in wilds:
        notation = notation.replace(str(wild.card), "{}", 1)
    view = scene.view
    banks = [
        (
            "" if owner == view.seat else scene.name(owner),
            picture_of(bank, scene.deck),
            spoken(without(bank.cards, *view.banks[owner].of(bank.kind).cards), scene.deck.naming),
        )
        for owner, bank in plan.banks
    ]
    owner, first, _ = banks[0]
    if isinstance(plan.moves[0], moves.Drop):
        button = f"Drop {first.title} and win" if plan.wins else f"Drop {first.title}"
    elif plan.wins:
        button = "Fortify and win"
    elif len(banks) > 1:
        button = "Fortify these"
    else:
        button = f"Fortify partner's {first.title}" if owner else f"Fortify {first.title}"
    return Preview(button, banks, notation, wilds)


def _alternatives(kind: Kind, wild: Card) -> list[Card]:
    if kind is Kind.SUIT:
        return [wild_as(number, wild.suit) for number in NUMBERS]
    return [wild_as(wild.number, suit) for suit in SUITS]


def _end(scene: Scene) -> SafeString:
    view, winners = scene.view, scene.winners
    headline, reason = verdict(scene)
    players = [
        {
            "person": scene.people[seat],
            "won": seat in winners,
            "left": seat in scene.gave_up,
            "banks": _pictures(scene, seat),
            "hand": view.final_hands[seat]
            if view.final_hands
            else view.hand * (seat == view.viewer),
        }
        for seat in sorted(view.setup.seats, key=lambda seat: seat not in winners)
    ]
    context = {
        "won": view.viewer in winners,
        "scene": scene,
        "headline": headline,
        "reason": reason,
        "players": players,
        "deck": scene.deck,
    }
    return render_template(scene.kind.end_screen, context)
