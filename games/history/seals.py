"""The one door to a game's secrets. Every address that shows them passes through it."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.engine.house_rules import are_known
from games.models import Game


def unsealed(view: Callable[[HttpRequest, Game], HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass the game to the view, or tell the visitor why nobody may see it yet."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str) -> HttpResponse:
        game = Game.objects.filter(pk=game_id).first()
        if game is None:
            raise Http404("There is no game at this address.")
        is_understood = are_known(game.state.setup.house_rules)  # a newer release may add one
        if game.is_sealed or not (game.kind.has_replay and is_understood):
            status = 403 if game.kind.has_replay else 404
            return render(request, game.kind.no_replay_page, {"game": game}, status=status)
        return view(request, game)

    return guarded
