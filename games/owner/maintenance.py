"""Stopping new games. `start_game` enforces it, and this sees to those who were about to play."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_noop

from games import kinds, switches
from games.lobby.lock import lobby_locked
from games.lobby.ranked import matches, queue, tickets
from games.models import Game, Series
from games.models.choices import LIVE_CLOCKS
from games.replies import is_refresh, refused

STOPPED = tickets.Why(
    *[gettext_noop("Your ranked search ended because new games are stopped for maintenance.")] * 2
)


def stop_games() -> None:
    with lobby_locked():  # so that no deal is half made
        switches.change(games_stopped=True)
    empty_queue()


def allow_games() -> None:
    switches.change(games_stopped=False)


def empty_queue() -> None:
    """The ticker does this in place of pairing, since an aborted game puts its players back."""
    if queue.queued().exists():
        with lobby_locked():
            if switches.games_are_stopped():
                tickets.withdraw(list(queue.queued().values_list("user", flat=True)), STOPPED)
    matches.end_due()


def under_way() -> dict[str, Any]:
    """What closing the site would interrupt."""
    patient = kinds.keys(lambda kind: not kind.needs_player_now)
    timed = Game.objects.live_but_not_slow().filter(clock__in=LIVE_CLOCKS)
    return {
        "timed_games": timed.exclude(kind_key__in=patient).count(),
        "timed_matches": Series.objects.filter(
            players__playing=True, players__user__isnull=False, needs_players_now=True
        )
        .distinct()
        .count(),
    }


class GamesStoppedMiddleware(MiddlewareMixin):
    """Whichever button would have dealt a game, its page comes back and says why it did not."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, switches.GamesStopped):
            return None
        if is_refresh(request):
            return refused(str(error))
        messages.error(request, str(error))
        return HttpResponseRedirect(page_before(request) or "/")


def page_before(request: HttpRequest) -> str:
    """The path of the site's own page from which the request came, if the browser says."""
    referer = request.headers.get("referer", "")
    if not url_has_allowed_host_and_scheme(referer, {request.get_host()}):
        return ""
    path = urlsplit(referer).path
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""
