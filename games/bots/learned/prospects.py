"""How near each seat is to three banks: `plans.best_plan` for many positions at once.

The last axis of every array runs over the positions, so that NumPy works on long rows.
"""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.learned import sketch
from games.bots.plans import COPIES, turns_away
from games.engine.banks import BANK_SIZE, WINDOWS
from games.engine.cards import NUMBERS

Array = NDArray[Any]

SET_CHOICES = 3
_MOST_WILDS = 6
_INDECISION = 1.2  # plans within about this many turns of the best still count
_NUMBER_BITS = (1 << np.arange(len(NUMBERS), dtype=np.uint16))[:, None]
_IN_WINDOW = np.array([[n in window for window in WINDOWS] for n in NUMBERS], np.float32)
_WINDOW_BITS = (_IN_WINDOW.astype(np.uint16) * _NUMBER_BITS).sum(0, dtype=np.uint16)[:, None]
_OTHER_SUITS = [[other for other in range(4) if other != suit] for suit in range(4)]


class Prospects(NamedTuple):
    turns: Array  # of the best plan
    soft_turns: Array  # fewer when several plans are nearly as good
    short: Array  # the fewest cards that any plan lacks, less the wilds in hand
    set_picks: Array  # [choice, number]: the likeliest numbers for the Set
    set_short: Array  # [choice]
    set_outs: Array  # [choice]
    run_short: Array  # in the likely plans
    suit_short: Array
    run_alone: Array  # the fewest gaps, were the Run to have first call on the hand
    run_laid_short: Array  # the fewest gaps on the table
    wants_for_set: Array  # [number]: from 0 to 1, how surely such a card would help
    wants_for_run: Array  # [number]
    wants_for_suit: Array  # [suit]
    advancing: Array  # [number, suit]: the faces that would lower `short`
    completing: Array  # [number, suit]: those that would give a first drop of a kind, with no wild


def prospects(seats: Array, outs: Array) -> Prospects:
    """`seats` holds one seat's block a column, and `outs` the unseen copies of each number."""
    hand = seats[sketch.HAND : sketch.HAND + 48].reshape(12, 4, -1)
    wilds = seats[sketch.HAND + 48]
    run, suit = seats[sketch.RUN : sketch.SET], seats[sketch.SUIT : sketch.WILDS]
    laid_set = seats[sketch.SET : sketch.SUIT]
    for_set, in_suits = total(hand, 1) + laid_set, total(hand, 0)

    picks = _likeliest_numbers(for_set, laid_set, outs)
    set_held, set_outs = total(picks * for_set, 1), total(picks * outs, 1)
    set_short = np.maximum(BANK_SIZE - set_held, 0)
    surplus = np.maximum(set_held - BANK_SIZE, 0)

    by_suit = ((hand > 0) * _NUMBER_BITS[:, None]).sum(0, dtype=np.uint16)
    held = np.bitwise_or.reduce(by_suit)
    off_suit = np.bitwise_or.reduce(by_suit[_OTHER_SUITS], 1)
    laid = ((run > 0) * _NUMBER_BITS).sum(0, dtype=np.uint16)
    wanted = _WINDOW_BITS & ~laid
    out_of_reach = ((wanted == _WINDOW_BITS) & (laid > 0)) * np.int8(BANK_SIZE)
    for_run = held & ~((picks * _NUMBER_BITS).sum(1, dtype=np.uint16) * (surplus == 0))
    gaps = np.maximum(_count(wanted & ~for_run[:, None]), out_of_reach)

    # From here the axes are [Set choice, suit, window].
    borrowed = _count((wanted & for_run[:, None])[:, None] & ~off_suit[:, None])
    kept_for_set = np.maximum(total(picks[:, :, None] * hand, 1) - surplus[:, None], 0)
    wrong_suit = ((suit == 0) & suit.any(0)) * np.int8(4 * BANK_SIZE)
    lacking = BANK_SIZE - suit - in_suits + kept_for_set + wrong_suit
    suit_short = np.clip(lacking[:, :, None] + borrowed, np.int8(0), np.int8(BANK_SIZE))

    row = (np.minimum(wilds, _MOST_WILDS).astype(np.int16) * 6 + set_short) * 9 + set_outs
    turns = _turns_table().take(((row[:, None] * 6 + gaps) * 6)[:, None] + suit_short)
    best = turns.min((0, 1, 2))
    odds = np.exp((best - turns) * np.float32(1 / _INDECISION))
    all_odds = odds.sum((0, 1, 2))
    odds /= all_odds
    by_window = odds.sum(1)
    missing = ((held | laid) & _NUMBER_BITS) == 0

    lacks = suit_short + (gaps + set_short[:, None])[:, None]
    least = lacks.min((0, 1, 2))
    nearest = lacks == least
    nearest_runs = nearest.any(1)
    advancing = _faces(
        numbers=_among(np.bitwise_or.reduce((wanted & ~for_run[:, None]) * nearest_runs, (0, 1)))
        | (picks * (nearest_runs.any(1) & (set_short > 0))[:, None]).any(0),
        suits=(nearest & (suit_short > 0)).any((0, 2)),
    )
    gaps_alone = _count(wanted & ~held)
    run_alone = np.maximum(gaps_alone, out_of_reach).min(0)
    one_off = np.bitwise_or.reduce((wanted & ~held) * (gaps_alone == 1))
    completing = _faces(
        numbers=_among(one_off * ((laid == 0) & (run_alone == 1)))
        | ((for_set == BANK_SIZE - 1) & ~laid_set.any(0)),
        suits=(in_suits == BANK_SIZE - 1) & ~suit.any(0),
    )
    return Prospects(
        turns=best,
        soft_turns=best - _INDECISION * np.log(all_odds),
        short=least - wilds,
        set_picks=picks,
        set_short=set_short,
        set_outs=set_outs,
        run_short=(by_window * gaps).sum((0, 1)),
        suit_short=(odds * suit_short).sum((0, 1, 2)),
        run_alone=run_alone,
        run_laid_short=_count(wanted).min(0),
        wants_for_set=(picks * (by_window.sum(1) * (set_short > 0))[:, None]).sum(0),
        wants_for_run=(_IN_WINDOW @ by_window.sum(0)) * missing,
        wants_for_suit=(odds * (suit_short > 0)).sum((0, 2)),
        advancing=advancing,
        completing=completing,
    )


def unmended(banks: Array, helpers: Array) -> Array:
    """How many cards each seat's banks would lack, if its helper laid every face that fits."""
    hand = helpers[sketch.HAND : sketch.HAND + 48].reshape(12, 4, -1)
    by_number = total(hand, 1)
    run, suit = banks[sketch.RUN : sketch.SET], banks[sketch.SUIT : sketch.WILDS]
    laid_set = banks[sketch.SET : sketch.SUIT]
    for_run = (((run + by_number * run.any(0)) > 0) * _NUMBER_BITS).sum(0, dtype=np.uint16)
    for_set = total(laid_set + by_number * (laid_set > 0), 0)
    for_suit = total(suit + total(hand, 0) * (suit > 0), 0)
    gaps = _count(_WINDOW_BITS & ~for_run).min(0)
    lacking: Array = gaps + np.maximum(BANK_SIZE - np.stack([for_set, for_suit]), 0).sum(0)
    return lacking


def _among(bits: Array) -> Array:
    among: Array = (bits & _NUMBER_BITS) > 0
    return among


def _faces(numbers: Array, suits: Array) -> Array:
    faces: Array = (numbers[:, None] | suits).view(np.int8)
    return faces


def total(counts: Array, axis: int) -> Array:
    summed: Array = counts.sum(axis, dtype=np.int8)
    return summed


def _count(bits: Array) -> Array:
    counts: Array = np.bitwise_count(bits).view(np.int8)
    return counts


def _likeliest_numbers(for_set: Array, laid_set: Array, outs: Array) -> Array:
    # Middle numbers lose ties, as a Run is likelier to want them.
    tie_break = np.array([11, 9, 7, 5, 3, 1, 0, 2, 4, 6, 8, 10], np.int16)[:, None]
    merit = (for_set.astype(np.int16) * 5 + outs + (laid_set > 0) * np.int16(99)) * 12 + tie_break
    undecided = ~laid_set.any(0)
    picks = []
    for _ in range(SET_CHOICES):
        picks.append(merit == merit.max(0))
        merit = merit - (picks[-1] & undecided) * np.int16(9999)
    return np.stack(picks).view(np.int8)


@cache
def _turns_table() -> Array:
    shorts = range(BANK_SIZE + 1)
    cases = product(range(_MOST_WILDS + 1), shorts, range(COPIES + 1), shorts, shorts)
    return np.array([turns_away(*case[1:], case[0]) for case in cases], np.float32)
