from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.visitors import visitor, visitor_or_new_guest
from games import kinds
from games.lessons.course import COURSE, LESSONS
from games.lessons.script import TUTOR, Lesson
from games.models import Game
from games.play import actions, store
from games.play.start import Entrant, start_game


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    finished = Game.objects.filter(players__user=user, status=Game.Status.FINISHED)
    taken = finished.filter(lesson__in=LESSONS)
    done = set(taken.values_list("lesson", flat=True)) if user else set()
    upcoming = next((lesson for lesson in COURSE if lesson.key not in done), None)
    return render(
        request, "solo/lessons/learn.html", {"course": COURSE, "done": done, "next": upcoming}
    )


@require_POST
def start_lesson(request: HttpRequest, key: str) -> HttpResponse:
    if key not in LESSONS:
        raise Http404("There is no such lesson.")
    return redirect(_deal(LESSONS[key], visitor_or_new_guest(request)))


@transaction.atomic
def _deal(lesson: Lesson, user: User) -> Game:
    """Of earlier tries, one finished game is kept: it is how the lesson shows as done."""
    earlier = Game.objects.filter(players__user=user, lesson=lesson.key)
    kept = earlier.filter(status=Game.Status.FINISHED).values_list("pk", flat=True).first()
    earlier.exclude(pk=kept).delete()
    seated = [Entrant(user), *[Entrant(bot=TUTOR)] * (lesson.setup.players - 1)]
    game = start_game(lesson.setup, seated, kind=kinds.LESSON, deck=lesson.deck, lesson=lesson.key)
    now = store.read(game.id)
    while now.sitting.moves < len(lesson.opening):
        move = lesson.script[now.sitting.moves].move
        now = actions.play(actions.Actor(game.id, now.state.seat), now.version, [move]).live
    return game
