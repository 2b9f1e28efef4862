"""The one door to a game's secrets. Every address that shows them passes through it."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.models import Game


def unsealed(view: Callable[[HttpRequest, Game], HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass the game to the view, or tell the visitor why nobody may see it yet."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str) -> HttpResponse:
        game = Game.objects.filter(pk=game_id).first()
        if game is None:
            raise Http404("There is no game at this address.")
        if game.lesson:
            return render(request, "history/no_replay.html", {"why": "lesson"}, status=404)
        if game.is_sealed:
            why = "live" if game.status == Game.Status.LIVE else "daily"
            context = {"why": why, "table": game.get_absolute_url()}
            return render(request, "history/no_replay.html", context, status=403)
        return view(request, game)

    return guarded
