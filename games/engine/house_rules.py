"""The named departures from the standard rules. A game is played by any list of them.

To add one, give it an entry here, and have the engine ask for it by name where it applies.
"""

from collections.abc import Iterable
from typing import NamedTuple

STEAL_FROM_HAND = "steal-from-hand"


class HouseRule(NamedTuple):
    name: str  # in records, so it never changes
    title: str  # in a table's terms
    explanation: str  # at the table, and in a replay
    normally: str  # what the standard rules say instead


RULES = {
    rule.name: rule
    for rule in [
        HouseRule(
            STEAL_FROM_HAND,
            title="Steal cards reach the hand",
            explanation="House rule: a Steal card may take from the hand.",
            normally="Normally a hand is safe once its owner has a bank.",
        ),
    ]
}


def are_known(names: Iterable[str]) -> bool:
    return all(name in RULES for name in names)


def named(names: Iterable[str]) -> list[HouseRule]:
    """One that only a newer release knows is described by its name."""
    return [RULES.get(name) or HouseRule(name, name, f"House rule: {name}.", "") for name in names]


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    """As a `Setup` holds them, so that the same rules are always the same value."""
    return tuple(sorted(set(names)))
