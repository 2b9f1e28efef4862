from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from tqdm import tqdm

from accounts.models import User
from games.models import Game
from games.operations import backups, locks, startup


class Command(BaseCommand):
    help = "Fill the database from a backup, or from a stopped site's SQLite file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even though the database has users already"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with startup.explaining_failures(), locks.alone():
            if not replace and _has_users():
                raise CommandError("The database has users already. To erase it, add --replace.")
            try:
                with tqdm(unit="row", disable=None, leave=False) as bar:
                    backups.restore(file, bar.update)
            except backups.Unusable as error:
                raise CommandError(error) from None
        self.stdout.write(
            f"Restored. Users: {User.objects.count():,}. Games: {Game.objects.count():,}."
        )


def _has_users() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()
