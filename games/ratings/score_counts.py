"""How many players hold each score. Every rank and page boundary follows from that."""

import time
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Any

from django.db.models import Count, Q, QuerySet

# Counting takes time in proportion to the board, so a large one's count is reused for a while.
LARGE = 5000
KEPT_SECONDS = 15


class ScoreCounts:
    def __init__(self, counts: list[tuple[int, int]]) -> None:
        """Each score, from the highest down, with the number who hold it."""
        self._negated_scores = [-score for score, _ in counts]
        self._above = [0, *accumulate(count for _, count in counts)]
        self.total = self._above[-1]

    def above(self, score: int) -> int:
        return self._above[bisect_left(self._negated_scores, -score)]

    def score_at(self, index: int) -> int:
        return -self._negated_scores[bisect_right(self._above, index) - 1]


kept: dict[object, tuple[float, ScoreCounts, ScoreCounts]] = {}


def count_scores(
    board: object, entries: QuerySet[Any], score: str, has_rank: Q
) -> tuple[ScoreCounts, ScoreCounts]:
    """Of the entries that have a rank, and of the others, in one pass over an index."""
    now = time.monotonic()
    if (earlier := kept.get(board)) and now - earlier[0] < KEPT_SECONDS:
        return earlier[1:]
    groups = entries.values_list(score).annotate(
        all=Count("*"), ranked=Count("pk", filter=has_rank)
    )
    counts = list(groups.order_by(f"-{score}"))
    ranked = ScoreCounts([(value, with_rank) for value, _, with_rank in counts])
    others = ScoreCounts([(value, everybody - with_rank) for value, everybody, with_rank in counts])
    if ranked.total + others.total >= LARGE:
        kept[board] = now, ranked, others
    return ranked, others
