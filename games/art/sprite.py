"""Assembles one deck's drawings into a sprite with a symbol for every card."""

from typing import Protocol

from games.art import stock
from games.art.svg import XMLNS, group, tag, use
from games.engine.cards import FACES, Card


class Look(Protocol):
    """The drawings in which decks differ."""

    def parts(self) -> list[str]: ...

    def face(self, card: Card) -> str: ...

    def declared(self, card: Card) -> str:
        """A wild that stands for this face."""

    def wild_art(self) -> str: ...

    def steal_art(self) -> str: ...


def _symbol(name: str, drawing: str) -> str:
    return tag(
        "symbol", drawing, id=name, viewBox="0 0 60 84", preserveAspectRatio="xMinYMin slice"
    )


def sprite(look: Look) -> str:
    drawings = {
        **{f"c{card}": look.face(card) for card in FACES},
        **{f"w{card}": look.declared(card) for card in FACES},
        "cW": stock.wild(look.wild_art()),
        "cX": stock.steal(use("thief")),
        "cXp": stock.played_steal(use("thief")),
        "cB": stock.back(),
    }
    parts = [*stock.parts(), *look.parts(), group(look.steal_art(), id="kthief")]
    lines = [tag("defs", *parts), *(_symbol(name, drawing) for name, drawing in drawings.items())]
    body = "\n" + "\n".join(lines) + "\n"
    return (
        tag("svg", body, xmlns=XMLNS, class_="sprite", aria_hidden="true", width=0, height=0) + "\n"
    )
