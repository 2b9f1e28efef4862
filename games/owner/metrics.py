"""/metrics, for Prometheus. Every figure is read from the database, so any process can answer."""

import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import kinds, outbox, switches
from games.counts import Delivery, Of
from games.database import in_database
from games.lobby.ranked import queue
from games.models import Backup, DailyCount, Game, OutboxItem, ProcessReading, Pulse, Report, Server
from games.models.choices import new_id
from games.owner import disk, feedback
from games.owner.people import Step
from games.sockets import presence
from games.sockets.site_consumer import SiteConsumer

if TYPE_CHECKING:
    from prometheus_client import Metric

SLOW_GAMES_KEPT = 300  # seconds for their count, since there may be too many to read at each scrape
STALE_AFTER = 30.0  # seconds, by when a running process has given another reading
_process = new_id()


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        cause = "Send the header `Authorization: Bearer` with the site's metrics token.\n"
        return HttpResponse(cause, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    from prometheus_client.exposition import choose_encoder  # most sites never need it

    encode, content_type = choose_encoder(request.headers.get("accept", ""))
    return HttpResponse(encode(Collector()), content_type)


async def share_reading() -> None:
    if settings.METRICS_TOKEN:
        await in_database(_store_reading, len(SiteConsumer.open))


def _store_reading(sockets: int) -> None:
    ProcessReading(_process, time.time(), sockets, time.process_time()).save()
    ProcessReading.objects.filter(at__lt=time.time() - STALE_AFTER).delete()


class Collector:
    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        for name, meaning, label, values in _figures():
            family = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
            metric = family(f"fifththirds_{name}", meaning, labels=[label] if label else [])
            for key, value in values.items():
                metric.add_metric([key] if label else [], value)
            yield metric


Figure = tuple[str, str, str, Mapping[str, float]]  # a name, its meaning, a label, and the values


def _figures() -> Iterator[Figure]:
    def single(name: str, meaning: str, value: float) -> Figure:
        return name, meaning, "", {"": value}

    now = time.time()
    yield "live_games", "Games in progress. Slow ones lag by up to 5 min.", "kind", _live_games()
    yield "games_total", "Games dealt to people.", "kind", _totals(Of.GAMES, kinds.KINDS)
    sign_ups = _totals(Of.NEWCOMERS, [Step.SIGNED_UP])[Step.SIGNED_UP]
    yield single("sign_ups_total", "Accounts made.", sign_ups)
    online = presence.current().values("user").distinct().count()
    yield single("users_online", "Guests and members with a page open.", online)
    yield single("users_queueing", "People in the ranked queue.", queue.queued().count())
    yield single("games_stopped", "1 while new games are stopped.", switches.games_are_stopped())

    running = Server.objects.filter(seen_at__gt=now - presence.SILENT_FOR).count()
    yield single("processes", "Server processes that are running.", running)
    readings = ProcessReading.objects.filter(at__gt=now - STALE_AFTER)
    yield "sockets", "Open WebSockets.", "process", {it.id: it.sockets for it in readings}
    seconds = {it.id: it.cpu_seconds for it in readings}
    yield "cpu_seconds_total", "Processor time.", "process", seconds
    pulse = Pulse.objects.values_list("at", flat=True).first() or 0
    yield single("ticker_timestamp_seconds", "When any process last ran the clocks.", pulse)
    overdue = Game.objects.filter(due_at__lt=now).order_by("due_at")
    oldest = overdue.values_list("due_at", flat=True).first() or now
    yield single("overdue_seconds", "How late the latest bot or timeout is.", now - oldest)

    due = OutboxItem.objects.filter(due_at__lte=now).count()
    yield single("outbox_due", "Outbox items that wait for their turn.", due)
    yield single("outbox_stuck", "Outbox items that are long overdue.", outbox.stuck().count())
    yield "emails_total", "Tries at sending an email.", "outcome", _totals(Of.MAIL, Delivery)
    yield "pushes_total", "Tries at sending a push.", "outcome", _totals(Of.PUSH, Delivery)
    backup = Backup.objects.filter(size__isnull=False).order_by("pk").last()
    backed_up = backup.began_at.timestamp() if backup else 0
    yield single("backup_timestamp_seconds", "When the last good backup began.", backed_up)
    yield single("database_bytes", "The size of the database.", disk.size_of_database())
    free = {it.holds: it.free for it in disk.disks()}
    yield "disk_free_bytes", "Room on the machine that answered.", "holds", free
    reports = Report.objects.filter(outcome=Report.Outcome.OPEN).count()
    yield single("open_reports", "Reports that wait for a moderator.", reports)
    yield single("open_feedback", "Feedback that is not closed.", feedback.still_open().count())


def _live_games() -> dict[str, int]:
    def by_kind(games: QuerySet[Game]) -> dict[str, int]:
        return dict(games.values_list("kind_key").annotate(Count("pk")))

    slow = Game.objects.filter(status=Game.Status.LIVE, ending_posted=True)
    kept = cache.get_or_set("slow-games-by-kind", lambda: by_kind(slow), SLOW_GAMES_KEPT) or {}
    return dict.fromkeys(kinds.KINDS, 0) | kept | by_kind(Game.objects.live_but_not_slow())


def _totals(of: Of, keys: Iterable[str]) -> dict[str, int]:
    found = DailyCount.objects.filter(of=of).values_list("key").annotate(Sum("count"))
    return dict.fromkeys(map(str, keys), 0) | dict(found)
