"""Name each game's kind, and hand the statistics and the daily deal over to the outbox."""

from typing import Any

from django.db import migrations
from django.db.models import F, Q

PAST_EVERY_PLAYER = 2**63 - 1


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    games = rows("Game")

    def name_kinds(some: Any) -> None:
        for key, marked in (
            ("lesson", ~Q(lesson="")),
            ("daily", Q(daily__isnull=False)),
            ("ranked", ~Q(ladder="")),
            ("casual", Q()),
        ):
            some.filter(marked, kind_key="").update(kind_key=key)

    name_kinds(games.exclude(status="live"))

    # A released process may still be running. It adds nothing once the mark's version has changed.
    rows("TallyMark").get_or_create(pk=1)
    rows("TallyMark").update(version=F("version") + 1)
    counted_up_to = rows("TallyMark").get(pk=1).reached
    rows("TallyMark").update(reached=PAST_EVERY_PLAYER)
    rows("Tally").update(house_rules="mixed")

    not_reached = rows("Player").filter(seat=0, pk__gt=counted_up_to).values("game")
    awaited = rows("AwaitedGame").values("game")
    owed = {
        "count-game": Q(kind_key__in=["casual", "ranked"]) & (Q(pk__in=not_reached) | Q(pk__in=awaited)),
        "record-daily-attempt": Q(pk__in=rows("DailyAttempt").filter(outcome="").values("game")),
    }
    # One statement marks what has ended, so that a game which ends just now is in or out as a whole.
    games.exclude(status="live").exclude(kind_key="").update(ending_posted=True)
    outbox = rows("OutboxItem")
    for task, is_owed in owed.items():
        ids = games.filter(is_owed, ending_posted=True).values_list("pk", flat=True)
        outbox.bulk_create(
            (outbox.model(task=task, details={"game_id": game_id}, due_at=0) for game_id in ids), 500
        )
    rows("AwaitedGame").all().delete()
    name_kinds(games)  # the live ones last, since their moves wait from then until the commit


class Migration(migrations.Migration):
    dependencies = [("games", "0002_kinds_and_outbox")]
    operations = [migrations.RunPython(fill)]
