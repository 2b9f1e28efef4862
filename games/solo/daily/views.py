from datetime import UTC, date, datetime, time

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import visitor
from games import outbox, tasks
from games.models import DailyAttempt
from games.replies import telling_refusals
from games.solo.daily import board, deal

EARLIEST = date(2000, 1, 1)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request, deal.today())
    user = visitor(request)
    if user and not user.is_guest:
        with telling_refusals(request):
            return redirect("game", deal.attempt_today(user).game_id)
    return redirect("daily")


@require_safe
@never_cache
def past_day(request: HttpRequest, day: str) -> HttpResponse:
    try:
        wanted = date.fromisoformat(day)
    except ValueError:
        raise Http404("That is not a date. Write it like 2031-01-31.") from None
    if not EARLIEST <= wanted <= deal.today():
        raise Http404("There is no deal for that day.")
    return _show(request, wanted)


def _show(request: HttpRequest, day: date) -> HttpResponse:
    outbox.work_off(tasks.RECORD_DAILY_ATTEMPT)  # a reader can be here before the ticker
    user, today = visitor(request), deal.today()
    member = user if user and not user.is_guest else None
    if member:
        deal.record_attempts_of(member)  # even if the ticker has just claimed it
    attempt = DailyAttempt.objects.filter(user=member, day=day).first() if member else None
    streaks = deal.streaks_of(member, day) if member else None
    earlier, later = board.neighbours(day, today)
    context = {
        "day": day,
        "is_today": day == today,
        "midnight": datetime.combine(today + deal.DAY, time(), UTC),
        "member": member,
        "attempt": attempt,
        "rank": board.rank_of(attempt) if attempt else None,
        "streaks": streaks,
        "winners": board.winners(day, request.GET.get("page")),
        "finishers": board.finishers(day),
        "recent": board.days_before(day, member),
        "earlier": earlier,
        "later": later,
    }
    if attempt and streaks and attempt.outcome in deal.COUNTED:
        link = request.build_absolute_uri(reverse("daily"))
        context["to_share"] = deal.line_to_share(attempt, streaks, link)
    return render(request, "solo/daily/daily.html", context)
