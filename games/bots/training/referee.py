"""Teaching the referee from the expert's training games."""

from collections.abc import Sequence
from math import log

import numpy as np

from games.bots.learned.features import describe
from games.bots.learned.network import Network
from games.bots.learned.prospects import Array
from games.bots.learned.referee import open_table, result
from games.bots.modes import side_count
from games.bots.training.fitting import Fitter
from games.engine.records import Record

# Each pass has its lambda and its rate. The first trusts only results, having no opinions yet.
_PASSES = ((1.0, 5e-4), (0.95, 1e-3), (0.9, 1e-3), (0.9, 1e-3), (0.9, 5e-4), (0.9, 3e-4))


def train_referee(player: Network, records: Sequence[Record], seed: int) -> Network:
    inputs, orders, moves_left, results = map(
        np.concatenate, zip(*map(_rows, records), strict=True)
    )
    fitter = Fitter(_start(player, side_count(records[0].setup)), np.random.default_rng(seed))
    for trace, rate in _PASSES:
        opinions = np.empty_like(results)
        np.put_along_axis(opinions, orders, fitter.average.chances(inputs), 1)
        targets = results.copy()
        for left in range(2, moves_left.max() + 1):
            at = np.flatnonzero(moves_left == left)
            targets[at] = trace * targets[at + 1] + (1 - trace) * opinions[at + 1]
        fitter.fit(inputs, np.take_along_axis(targets, orders, 1), len(inputs), rate)
    return fitter.average


def _rows(record: Record) -> tuple[Array, Array, Array, Array]:
    """For each position: its features, its order of sides, the moves to go, and the result."""
    *states, last = (state for state, _ in record.steps())
    tables = [open_table(state) for state in states]
    return (
        np.ascontiguousarray(describe([t.position for t in tables], record.setup.teams).inputs),
        np.array([table.sides for table in tables]),
        np.arange(len(states), 0, -1),
        np.array([result(last)] * len(states), np.float32),
    )


def _start(player: Network, sides: int) -> Network:
    """The player's network, with its one chance of losing shared among the other sides."""
    outputs = [0] + [1] * (sides - 1)
    bias = player.last_bias[outputs] - np.array(outputs, np.float32) * log(sides - 1)
    return player._replace(
        last=player.last[:, outputs], last_bias=bias, shortcut=player.shortcut[:, outputs]
    )
