"""The named departures from the standard rules. A game is played by any list that agrees.

To add one, give it an entry here, and have the engine ask for it by name where it applies.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

STEAL_FROM_HAND = "steal-from-hand"
NO_HAND_STEALS = "no-hand-steals"
NO_FIRST_ROUND_TAKE = "no-first-round-take"
SAFE_UNTIL_FIRST_TURN = "safe-until-first-turn"
HAND_SIZES = {f"hand-of-{size}": size for size in (8, 9, 11, 12)}
SIZE_WORDS = {8: "eight", 9: "nine", 10: "ten", 11: "eleven", 12: "twelve"}


class HouseRule(NamedTuple):
    name: str  # in records, so it never changes
    title: str  # in a table's terms
    explanation: str  # at the table, and in a replay
    normally: str  # what the standard rules say instead
    settles: str = ""  # two rules that settle the same question contradict each other


RULES = {
    rule.name: rule
    for rule in [
        HouseRule(
            SAFE_UNTIL_FIRST_TURN,
            title="Nobody is robbed before their first turn",
            explanation="House rule: a steal from a player who has not had a turn is only a look.",
            normally="Normally the first player can take any card before its owner has played.",
        ),
        HouseRule(
            NO_FIRST_ROUND_TAKE,
            title="No take in the first round",
            explanation="House rule: a steal in your first turn is only a look.",
            normally="Normally a steal takes a card from the very first turn.",
        ),
        HouseRule(
            NO_HAND_STEALS,
            title="No stealing from hands",
            explanation="House rule: a steal may take from a bank, but never from a hand.",
            normally="Normally a hand can be robbed while its owner has no bank.",
            settles="whether hands are safe",
        ),
        HouseRule(
            STEAL_FROM_HAND,
            title="Steal cards reach the hand",
            explanation="House rule: a Steal card may take from the hand.",
            normally="Normally a hand is safe once its owner has a bank.",
            settles="whether hands are safe",
        ),
        *(
            HouseRule(
                name,
                title=f"Hands of {SIZE_WORDS[size]}",
                explanation=(
                    f"House rule: everybody is dealt {SIZE_WORDS[size]} cards, "
                    f"and discards only with more than {SIZE_WORDS[size]}."
                ),
                normally="Normally everybody is dealt ten cards, and may keep ten.",
                settles="the size of a hand",
            )
            for name, size in HAND_SIZES.items()
        ),
    ]
}


class Preset(NamedTuple):
    title: str
    rules: tuple[str, ...]  # in order


PRESETS = {
    "standard": Preset("Standard rules", ()),
    "even-start": Preset("Even start", (NO_HAND_STEALS,)),
}


def are_known(names: Iterable[str]) -> bool:
    return all(name in RULES for name in names)


def named(names: Iterable[str]) -> list[HouseRule]:
    """One that only a newer release knows is described by its name."""
    return [RULES.get(name) or HouseRule(name, name, f"House rule: {name}.", "") for name in names]


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    """As a `Setup` holds them, so that the same rules are always the same value."""
    return tuple(sorted(set(names)))


def contradiction(names: Iterable[str]) -> tuple[HouseRule, HouseRule] | None:
    """Two of these that no game can follow at once."""
    pairs = combinations(named(in_order(names)), 2)
    return next(((a, b) for a, b in pairs if a.settles and a.settles == b.settles), None)


def summary(names: Iterable[str]) -> str:
    rules = in_order(names)
    presets = (preset.title for preset in PRESETS.values() if preset.rules == rules)
    return next(presets, None) or " · ".join(rule.title for rule in named(rules))
