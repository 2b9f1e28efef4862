from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.models import Game
from games.operations.verification import problems


class Command(BaseCommand):
    help = "Replay stored games against their snapshots, results and ratings. Changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", nargs="*", type=str.strip, help="by default, every game")

    def handle(self, *args: Any, ids: list[str], **options: Any) -> None:
        for game_id in ids:
            if not game_id.isascii() or not Game.objects.filter(pk=game_id).exists():
                raise CommandError(f"There is no game {game_id!r}.")
        total, found = len(ids) or Game.objects.count(), 0
        # None shows the bar only on a terminal.
        with tqdm(total=total, unit="game", disable=None, leave=False) as bar:
            for problem in problems(ids, bar.update):
                bar.clear()
                self.stdout.write(problem)
                found += 1
        if found:
            raise CommandError(f"Problems found: {found:,}. Games checked: {total:,}.")
        self.stdout.write(f"Everything agrees. Games checked: {total:,}.")
