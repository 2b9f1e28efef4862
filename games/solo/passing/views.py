from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.visitors import visitor_or_new_guest
from games import kinds
from games.lobby.availability import room_for_a_game
from games.models import Game, Mode
from games.play.start import Entrant, start_game
from games.replies import telling_refusals
from games.solo.passing.forms import PlayersForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    form = PlayersForm(request.POST if request.method == "POST" else None)
    with telling_refusals(request):
        if "again" in request.POST:
            return redirect(_deal_again(visitor_or_new_guest(request), request.POST["again"]))
        if form.is_valid():
            mode = Mode(form.cleaned_data["mode"])
            return redirect(_deal(visitor_or_new_guest(request), mode, form.names()))
    form = PlayersForm() if "again" in request.POST else form
    return render(request, "solo/passing/new_game.html", {"form": form})


def _deal_again(user: User, game_id: str) -> Game:
    """The lead moves on by one seat, which keeps partners opposite."""
    own = Game.objects.filter(host=user, kind_key=kinds.PASS_AND_PLAY.key)
    last = get_object_or_404(own, pk=game_id)
    first, *others = last.players.order_by("seat").values_list("nickname", flat=True)
    return _deal(user, Mode(last.mode), [*others, first])


def _deal(user: User, mode: Mode, names: list[str]) -> Game:
    seated = [Entrant(None if seat else user, nickname=name) for seat, name in enumerate(names)]
    with room_for_a_game(user):
        return start_game(mode.setup(), seated, kind=kinds.PASS_AND_PLAY, host=user)
