"""The lab's kept results, and which of them still lack games."""

import time

from django.db.models import F, Q, QuerySet

from games.bots import experiments
from games.bots.experiments import Counts
from games.engine.state import Setup
from games.models import LabRun, Mode

MOST_TRIES = 3
CLAIM_LASTS = 10.0


def run_for(setup: Setup, level: str) -> LabRun:
    standard = run_for(setup._replace(house_rules=()), level) if setup.house_rules else None
    return LabRun.objects.get_or_create(
        mode=Mode.of(setup),
        level=level,
        house_rules=" ".join(setup.house_rules),
        edition=experiments.EDITION,
        defaults={"standard": standard},
    )[0]


def batch_size(run: LabRun) -> int:
    return min(experiments.BATCH, run.wanted - run.played)


def add_batch(run: LabRun, games: int, counts: Counts) -> None:
    """The games that follow those of `run`. If another process has added them, nothing changes."""
    LabRun.objects.filter(pk=run.pk, played=run.played).update(
        played=run.played + games,
        counts=experiments.added([run.counts, counts]),
        tries=0,
        claimed_at=None,
        served_at=time.time(),
    )


def waiting() -> QuerySet[LabRun]:
    """Queued or being played. One that has used up its tries waits for nothing."""
    short = LabRun.objects.filter(played__lt=F("wanted"), edition=experiments.EDITION)
    return short.exclude(unclaimed() & Q(tries__gte=MOST_TRIES))


def unclaimed() -> Q:
    return Q(claimed_at=None) | Q(claimed_at__lt=time.time() - CLAIM_LASTS)
