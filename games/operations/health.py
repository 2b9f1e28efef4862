"""/healthz: whether this process can do its job."""

import asyncio
import time

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.database import in_database
from games.models import Pulse
from games.play import due
from games.sockets.local_groups import local_groups

LONGEST_WAIT = 2.0


@require_safe
@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    parts = {
        "database": await _database_answers(),
        "channel_layer": local_groups.relay.is_up,
        "ticker": time.monotonic() - due.looked_at < due.DOWNTIME,
    }
    report = {part: "ok" if works else "down" for part, works in parts.items()}
    return JsonResponse(report, status=200 if all(parts.values()) else 503)


async def _database_answers() -> bool:
    """Through the threads that moves use, so that a jam there counts too."""
    try:
        await asyncio.wait_for(in_database(Pulse.objects.exists), LONGEST_WAIT)
    except (Error, TimeoutError):
        return False
    return True
