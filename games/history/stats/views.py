from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.history.stats import balance, tallies

CACHE_KEY = "stats"
KEEP_FOR = 10
KEEP_WHILE_COUNTING = 1


@require_safe
def stats(request: HttpRequest) -> HttpResponse:
    figures = cache.get(CACHE_KEY) or _fresh_figures()
    return render(request, "history/stats/stats.html", figures)


def _fresh_figures() -> dict[str, Any]:
    still_counting = tallies.count_more()
    figures = {
        "still_counting": still_counting,
        "people": balance.balances(with_bots=False),
        "bots": balance.balances(with_bots=True),
    }
    cache.set(CACHE_KEY, figures, KEEP_WHILE_COUNTING if still_counting else KEEP_FOR)
    return figures
